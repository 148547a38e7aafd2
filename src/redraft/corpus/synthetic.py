"""Triplets without a post-editor: a human text is taken for the post-edit of a machine translation."""

from collections.abc import Iterable, Iterator
from itertools import tee

from redraft.corpus.texts import plain
from redraft.corpus.translators import Translator
from redraft.formats.journal import Journal, batched
from redraft.formats.jsonl import Example
from redraft.jobs.workers import Workers


def one_way(
    translations: Iterable[Example], forward: Translator, workers: Workers, journal: Journal
) -> Iterator[Example]:
    """Each source gets a draft (as in eSCAPE, Negri et al. 2018)."""
    pairs, ahead = tee(filter(all, ((plain(example.source), plain(example.reference)) for example in translations)))
    drafted = _translated((source for source, _ in ahead), forward, workers, journal)
    for (_, reference), (source, output) in zip(pairs, drafted, strict=True):
        if draft := plain(output):
            yield Example(source=source, draft=draft, reference=reference)


def round_trip(
    texts: Iterable[str], back: Translator, forward: Translator, workers: Workers, journal: Journal
) -> Iterator[Example]:
    """Each text in the target language gets a source too (Junczys-Dowmunt and Grundkiewicz 2016)."""
    sourced = _translated(texts, back, workers, journal)
    return one_way((Example(source=source, reference=text) for text, source in sourced), forward, workers, journal)


def _translated(
    texts: Iterable[str], translator: Translator, workers: Workers, journal: Journal
) -> Iterator[tuple[str, str]]:
    for batch, outputs in workers.results(translator, batched(texts, translator.batch_size), journal):
        yield from zip(batch, outputs, strict=True)
