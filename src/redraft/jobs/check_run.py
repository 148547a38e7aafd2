"""Checking files and folders."""

from redraft.core.errors import RedraftError
from redraft.formats.language_choice import Wanted
from redraft.jobs.file_job import FileJob, Watch
from redraft.jobs.inputs import Glossaries, RunFiles
from redraft.jobs.parallel_checking import check_segments
from redraft.jobs.run import Run


def check_files(run: Run, files: RunFiles, wanted: Wanted, watch: Watch) -> None:
    inputs = files.find_inputs("check")
    files.prepare_report(inputs)
    glossaries = Glossaries(files.glossaries, files.options)
    job = FileJob(run, wanted, glossaries.of, check_segments, watch, options=files.options)
    for item in inputs:
        with run.carrying_on(item.name):
            job.do_file(item)
    # A check against nothing would pass, and hide the mistake.
    if run.files and not files.glossaries and not run.summary.terms:
        raise RedraftError("there is nothing to check against: name a glossary with -g")
