"""Editing files and folders."""

from collections.abc import Container
from dataclasses import dataclass

from redraft.core.options import Device, Scope, Settings
from redraft.core.segments import Protection
from redraft.formats.language_choice import Wanted
from redraft.jobs.batch_editing import BatchEditor
from redraft.jobs.file_job import Editing, FileJob, Watch
from redraft.jobs.inputs import Glossaries, RunFiles
from redraft.jobs.outputs import Outputs
from redraft.jobs.parallel_checking import check_segments
from redraft.jobs.pipelines import Pipelines
from redraft.jobs.rejections import Rejections
from redraft.jobs.run import Run
from redraft.jobs.warning_log import collecting_warnings
from redraft.jobs.workers import workers_of


@dataclass(frozen=True)
class EditOptions:
    """Each field is the command-line option of its name."""

    scope: Scope
    model: str | None
    device: Device
    cluster: str | None
    include: Container[Protection]
    fuzzy: bool


def edit_files(run: Run, files: RunFiles, wanted: Wanted, options: EditOptions, watch: Watch) -> None:
    inputs = files.find_inputs("edit")
    outputs = Outputs(run, files, inputs)
    files.prepare_report(inputs)
    glossaries = Glossaries(files.glossaries, files.options)
    rejections = Rejections(files.reject, [item.name for item in inputs])
    with collecting_warnings(run.warnings):
        with workers_of(options.cluster) as workers, outputs.finishing():
            pipelines = Pipelines(options.model, wanted, options.device, on_cluster=bool(options.cluster))
            editor = BatchEditor(pipelines, Settings(options.scope), workers, outputs.journal_for)
            editing = Editing(editor, options.include, rejections.covers, options.fuzzy)
            job = FileJob(run, pipelines.wanted, glossaries.of, check_segments, watch, editing, files.options)
            for item in inputs:
                with run.carrying_on(item.name):
                    job.do_file(item, outputs.writer_for(item))
        if run.files:
            rejections.warn_of_unused()
