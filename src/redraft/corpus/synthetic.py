"""Triplets without a post-editor: a human text is taken for the post-edit of a machine translation."""

from collections.abc import Iterable, Iterator

from redraft.corpus.texts import plain
from redraft.corpus.translators import Translator
from redraft.formats.journal import Journal
from redraft.formats.jsonl import Example


def one_way(translations: Iterable[Example], forward: Translator, journal: Journal) -> Iterator[Example]:
    """Each source gets a draft (as in eSCAPE, Negri et al. 2018)."""
    pairs = filter(all, ((plain(example.source), plain(example.reference)) for example in translations))
    drafted = journal.mapped(
        f"forward {forward.name}",
        pairs,
        lambda batch: forward.translate([pair[0] for pair in batch]),
        forward.batch_size,
    )
    for (source, reference), output in drafted:
        if draft := plain(output):
            yield Example(source=source, draft=draft, reference=reference)


def round_trip(texts: Iterable[str], back: Translator, forward: Translator, journal: Journal) -> Iterator[Example]:
    """Each text in the target language gets a source too (Junczys-Dowmunt and Grundkiewicz 2016)."""
    sourced = journal.mapped(f"back {back.name}", texts, back.translate, back.batch_size)
    return one_way((Example(source=source, reference=text) for text, source in sourced), forward, journal)
