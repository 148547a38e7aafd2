"""Editing files and folders."""

from collections.abc import Container
from dataclasses import dataclass
from functools import partial

from redraft.core.options import Device, Scope, Settings
from redraft.core.segments import Protection
from redraft.editing.surveying import surveyed
from redraft.formats.language_choice import Wanted
from redraft.jobs.batch_editing import BatchEditor, batch_checker
from redraft.jobs.decisions import Decisions
from redraft.jobs.file_job import Editing, FileJob, Watch
from redraft.jobs.glossaries import Glossaries
from redraft.jobs.inputs import RunFiles
from redraft.jobs.outputs import Outputs
from redraft.jobs.pipelines import Pipelines
from redraft.jobs.reviewing import Reviewing
from redraft.jobs.run import Run
from redraft.jobs.warning_log import collecting_warnings
from redraft.jobs.workers import CORES_FOR_DECODING, CORES_FOR_TERMS, workers_of


@dataclass(frozen=True)
class EditOptions:
    """`offers_choices` is for a review page. The fields between are the command-line options of their names."""

    settings: Settings
    model: str | None
    device: Device
    cluster: str | None
    include: Container[Protection]
    fuzzy: bool
    offers_choices: bool = False

    @property
    def cores_each(self) -> int | None:
        """For each local process. A GPU serves only one."""
        if self.device is not Device.CPU:
            return None
        return CORES_FOR_DECODING if self.settings.scope == Scope.FULL else CORES_FOR_TERMS


def edit_files(run: Run, files: RunFiles, wanted: Wanted, options: EditOptions, watch: Watch) -> None:
    inputs = files.find_inputs("edit")
    outputs = Outputs(run, files, inputs)
    files.prepare_report(inputs)
    decisions = Decisions((item.name for item in inputs), files.review, files.reject)
    run.glossaries += (path.as_posix() for path in files.glossaries)
    with collecting_warnings(run.warnings):
        with workers_of(options.cluster, options.cores_each) as workers, outputs.finishing():
            pipelines = Pipelines(options.model, wanted, options.device, on_cluster=bool(options.cluster))
            glossaries = Glossaries.open(files.glossaries, files.options, pipelines.wanted.target)
            editor = BatchEditor(pipelines, options.settings, workers, outputs.journal_for)
            checker = batch_checker(pipelines, options.settings, workers)
            require_pair = partial(pipelines.require, options.settings)
            reviewing = Reviewing(decisions, pipelines.of, options.settings, options.offers_choices)
            editing = Editing(editor, require_pair, reviewing.settle, options.include, options.fuzzy)
            glossary_for = partial(glossaries.of, domain=files.options.domain)
            job = FileJob(run, pipelines.wanted, glossary_for, checker, watch, editing, files.options, surveyed)
            for item in inputs:
                with run.carrying_on(item.name):
                    job.do_file(item, outputs.writer_for(item))
        if run.files:
            decisions.warn_of_unused()
