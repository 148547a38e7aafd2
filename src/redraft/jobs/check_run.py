"""Checking files and folders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from redraft.core.errors import InputError, RedraftError
from redraft.formats.language_choice import Wanted
from redraft.formats.writing import check_writable, make_folder, protect_inputs
from redraft.jobs.baseline import Baseline
from redraft.jobs.file_job import CheckSegments, FileJob, Survey, Watch
from redraft.jobs.glossaries import Glossaries
from redraft.jobs.inputs import Input, RunFiles
from redraft.jobs.places import real
from redraft.jobs.run import Run
from redraft.jobs.warning_log import collecting_warnings

# Gives the languages to ask of the files, and the way to check. It may load models, so it waits until there is work.
Checker = Callable[[], tuple[Wanted, CheckSegments, Survey | None]]


@dataclass(frozen=True)
class CiOptions:
    """Each field is the command-line option of its name."""

    baseline: Path | None = None
    write_baseline: Path | None = None
    gitlab: Path | None = None
    changed: bool = False

    @property
    def baselines(self) -> list[Path]:
        return [path for path in (self.baseline, self.write_baseline) if path]

    def prepare(self, files: RunFiles, inputs: Sequence[Input]) -> Baseline | None:
        """Find the faults of these files before the work, not after it."""
        outputs = [path for path in (self.write_baseline, self.gitlab, files.report) if path]
        if len(set(map(real, outputs))) < len(outputs):
            raise InputError(outputs[1], "is named for two outputs")
        if self.gitlab:
            read = (path for item in inputs for path in (item.path, *item.source_files))
            protect_inputs(self.gitlab, [*files.also_read, *read])
        for path in filter(None, (self.write_baseline, self.gitlab)):
            check_writable(path)
            make_folder(path.parent)
        if self.write_baseline:
            return Baseline.to_be_written(self.write_baseline)
        return Baseline.read(self.baseline) if self.baseline else None


def check_files(run: Run, files: RunFiles, checker: Checker, watch: Watch, ci: CiOptions) -> None:
    inputs = files.find_inputs("check")
    files.prepare_report(inputs)
    baseline = ci.prepare(files, inputs)
    run.glossaries += (path.as_posix() for path in files.glossaries)
    if inputs:
        _check_each(run, files, inputs, checker, watch)
    if not (run.files or run.errors or ci.changed):
        raise RedraftError("no file is in a language that the run asks for and the glossaries have terms for")
    if baseline and ci.write_baseline and not run.errors:
        baseline = baseline.rewritten(run)
    if baseline:
        baseline.apply(run)


def _check_each(run: Run, files: RunFiles, inputs: Sequence[Input], checker: Checker, watch: Watch) -> None:
    wanted, check_segments, survey = checker()
    with collecting_warnings(run.warnings):
        glossaries = Glossaries.open(files.glossaries, files.options, wanted.target)
    glossary_for = partial(glossaries.of, domain=files.options.domain)
    job = FileJob(run, wanted, glossary_for, check_segments, watch, options=files.options, survey=survey)
    for item in inputs:
        with run.carrying_on(item.name):
            job.do_file(item)
    # A check against nothing would pass, and hide the mistake.
    if run.files and not files.glossaries and not run.summary.terms:
        raise RedraftError("there is nothing to check against: name a glossary with -g")
