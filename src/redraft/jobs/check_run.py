"""Checking files and folders."""

from functools import partial

from redraft.core.errors import RedraftError
from redraft.formats.language_choice import Wanted
from redraft.jobs.file_job import CheckSegments, FileJob, Watch
from redraft.jobs.glossaries import Glossaries
from redraft.jobs.inputs import RunFiles
from redraft.jobs.run import Run
from redraft.jobs.warning_log import collecting_warnings


def check_files(run: Run, files: RunFiles, wanted: Wanted, check_segments: CheckSegments, watch: Watch) -> None:
    inputs = files.find_inputs("check")
    files.prepare_report(inputs)
    run.glossaries += (path.as_posix() for path in files.glossaries)
    with collecting_warnings(run.warnings):
        glossaries = Glossaries.open(files.glossaries, files.options, wanted.target)
    glossary_for = partial(glossaries.of, domain=files.options.domain)
    job = FileJob(run, wanted, glossary_for, check_segments, watch, options=files.options)
    for item in inputs:
        with run.carrying_on(item.name):
            job.do_file(item)
    # A check against nothing would pass, and hide the mistake.
    if run.files and not files.glossaries and not run.summary.terms:
        raise RedraftError("there is nothing to check against: name a glossary with -g")
