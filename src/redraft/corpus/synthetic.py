"""Triplets without a post-editor: a human text is taken for the post-edit of a machine translation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from redraft.corpus.texts import plain
from redraft.corpus.translators import Translate, Translator
from redraft.formats.journal import Journal
from redraft.formats.jsonl import Example
from redraft.jobs.workers import Workers


@dataclass(frozen=True, slots=True)
class _Backward:
    settings: str
    translate: Translate

    def __call__(self, texts: Sequence[str]) -> list[str]:
        return self.translate(texts)


@dataclass(frozen=True, slots=True)
class _Forward:
    settings: str
    translate: Translate

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[str]:
        return self.translate([source for source, _ in pairs])


def one_way(
    translations: Iterable[Example], forward: Translator, workers: Workers, journal: Journal
) -> Iterator[Example]:
    """Each source gets a draft (as in eSCAPE, Negri et al. 2018)."""
    pairs = filter(all, ((plain(example.source), plain(example.reference)) for example in translations))
    task = _Forward(f"forward {forward.name}", forward.translate)
    for (source, reference), output in workers.mapped(task, pairs, forward.batch_size, journal):
        if draft := plain(output):
            yield Example(source=source, draft=draft, reference=reference)


def round_trip(
    texts: Iterable[str], back: Translator, forward: Translator, workers: Workers, journal: Journal
) -> Iterator[Example]:
    """Each text in the target language gets a source too (Junczys-Dowmunt and Grundkiewicz 2016)."""
    sourced = workers.mapped(_Backward(f"back {back.name}", back.translate), texts, back.batch_size, journal)
    return one_way((Example(source=source, reference=text) for text, source in sourced), forward, workers, journal)
