"""Sequence-level distillation (Kim and Rush 2016): a strong model's outputs become the post-edits for a weaker one."""

from collections.abc import Iterable, Iterator, Sequence

from redraft.formats.bilingual.jsonl import Example
from redraft.jobs.journal import Journal
from redraft.jobs.models import NamedModel
from redraft.jobs.workers import Workers
from redraft.learning.corpus.own_writer import CPU_BATCH, GPU_BATCH, Write, load_writer, runs_on_gpu
from redraft.learning.corpus.texts import plain
from redraft.models.config import CONFIG_FILE, ModelConfig
from redraft.models.folder import find_folder


class Teacher:
    """A `Task`. The model is loaded where it first writes. Only on the CPU it `may_run_twice` on a machine."""

    def __init__(self, name: str) -> None:
        folder = find_folder(name)
        self.languages, self.may_run_twice = ModelConfig.read(folder).languages, not runs_on_gpu(folder)
        self.settings = f"teacher {folder.resolve()} {(folder / CONFIG_FILE).stat().st_mtime}"
        self._model = NamedModel(_load, name)

    def __call__(self, segments: Sequence[tuple[str, str]]) -> list[str]:
        return self._model.loaded(segments)


def _load(name: str) -> Write:
    return load_writer(find_folder(name))


def distilled(examples: Iterable[Example], teacher: Teacher, workers: Workers, journal: Journal) -> Iterator[Example]:
    """Terms and links are dropped, since they belong to the old post-edit."""
    segments = ((plain(example.source), plain(example.draft or "")) for example in examples)
    batch_size = CPU_BATCH if teacher.may_run_twice else GPU_BATCH
    for (source, draft), output in workers.mapped(teacher, segments, batch_size, journal):
        if output.strip():
            yield Example(source=source, draft=draft, reference=output)
