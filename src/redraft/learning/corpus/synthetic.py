"""Synthetic triplets: a human text is taken for the post-edit of a machine translation, by a command or a model."""

import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from redraft.core.errors import InputError, RedraftError
from redraft.core.language_tags import Languages
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.json_files import read_object
from redraft.jobs.journal import Journal
from redraft.jobs.models import NamedModel
from redraft.jobs.workers import Workers
from redraft.learning.corpus.own_writer import CPU_BATCH, GPU_BATCH, load_writer, runs_on_gpu
from redraft.learning.corpus.texts import plain
from redraft.models.config import CONFIG_FILE, ModelConfig
from redraft.models.folder import find_folder

Translate = Callable[[Sequence[str]], list[str]]

# A command may take long to start.
_COMMAND_BATCH = 1000


@dataclass(frozen=True, slots=True)
class Translator:
    """A `Task`, whose `settings` tell it from all others. A text that it cannot translate becomes empty.

    Only redraft's own models on the CPU `may_run_twice`. A command or PyTorch may use all cores, or the GPU.
    """

    settings: str
    translate: Translate
    batch_size: int
    may_run_twice: bool = False

    def __call__(self, items: Sequence[str | tuple[str, str]]) -> list[str]:
        """An item is a text, or a source with its reference."""
        return self.translate([item if isinstance(item, str) else item[0] for item in items])

    @classmethod
    def of_command(cls, command: str) -> "Translator":
        return cls(f"command {command}", partial(_run, command), _COMMAND_BATCH)

    @classmethod
    def of_model(cls, name: str, languages: Languages) -> "Translator":
        """The model is loaded where it first translates."""
        folder, model = find_folder(name), NamedModel(load_translator, name, languages)
        version = (folder / CONFIG_FILE).stat().st_mtime
        settings = f"model {folder.resolve()} {version} {languages}"
        if _is_own(folder) and runs_on_gpu(folder):
            return cls(settings, partial(_translate, model), GPU_BATCH)
        return cls(settings, partial(_translate, model), CPU_BATCH, may_run_twice=_is_own(folder))


def _is_own(folder: Path) -> bool:
    return "format_version" in read_object(folder / CONFIG_FILE)


def load_translator(name: str, languages: Languages) -> Translate:
    folder = find_folder(name)
    if not _is_own(folder):
        from redraft.learning.corpus.pretrained_mt import PretrainedMt

        return PretrainedMt(name, folder, languages)
    config = ModelConfig.read(folder)
    if config.languages.codes != languages.codes:
        raise InputError(name, f"covers {config.languages}, not {languages}")
    if config.kind not in ("transformer", "gru") or config.preparation.draft != "none":
        raise InputError(name, "is a post-editor; the recipe `mt` trains a model that translates")
    write = load_writer(folder)
    return lambda texts: write([(text, "") for text in texts])


def _translate(model: NamedModel[Translate], texts: Sequence[str]) -> list[str]:
    return model.loaded(texts)


def _run(command: str, texts: Sequence[str]) -> list[str]:
    lines = "".join(f"{text}\n" for text in texts).encode(errors="replace")
    done = subprocess.run(command, shell=True, input=lines, capture_output=True, check=False)
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RedraftError(f"the command '{command}' ended with status {done.returncode}: {last_words or 'no message'}")
    try:
        outputs = [line.decode() for line in done.stdout.removesuffix(b"\n").split(b"\n") if done.stdout]
    except UnicodeDecodeError as error:
        raise RedraftError(f"the command '{command}' must write UTF-8") from error
    if len(outputs) != len(texts):
        raise RedraftError(
            f"the command '{command}' wrote {len(outputs)} lines for {len(texts)}; it must write one each"
        )
    return outputs


def one_way(
    translations: Iterable[Example], forward: Translator, workers: Workers, journal: Journal
) -> Iterator[Example]:
    """Each source gets a draft (as in eSCAPE, Negri et al. 2018)."""
    pairs = filter(all, ((plain(example.source), plain(example.reference)) for example in translations))
    task = replace(forward, settings=f"forward {forward.settings}")
    for (source, reference), output in workers.mapped(task, pairs, forward.batch_size, journal):
        if draft := plain(output):
            yield Example(source=source, draft=draft, reference=reference)


def round_trip(
    texts: Iterable[str], back: Translator, forward: Translator, workers: Workers, journal: Journal
) -> Iterator[Example]:
    """Each text in the target language gets a source too (Junczys-Dowmunt and Grundkiewicz 2016)."""
    sourced = workers.mapped(replace(back, settings=f"back {back.settings}"), texts, back.batch_size, journal)
    return one_way((Example(source=source, reference=text) for text, source in sourced), forward, workers, journal)
