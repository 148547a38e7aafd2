"""Triplets without a post-editor: a human text is taken for the post-edit of a machine translation."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from redraft.formats.bilingual.jsonl import Example
from redraft.jobs.journal import Journal
from redraft.jobs.workers import Workers
from redraft.learning.corpus.texts import plain
from redraft.learning.corpus.translators import Translator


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
