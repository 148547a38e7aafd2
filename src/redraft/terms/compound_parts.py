"""Whether a compound in a term's place says more than the term.

In context, all of "Glasflasche" is linked to "bottle", and all of "Kundennummer" to "customer". Read alone, one part
is nearer to the term than the whole, so the other part has to stay.
"""

from collections.abc import Sequence

from redraft.core.entries import PartOfSpeech
from redraft.core.spans import Span
from redraft.core.words import cased_like
from redraft.terms.excerpts import Excerpt, Use
from redraft.terms.reading import Reader
from redraft.terms.runs import Run

# A part that is this like the term is its plain translation. A first part needs a lead too, for words like "Zeitpunkt".
_TRANSLATION_LIKENESS = 0.9
# A part that is only nearer than the whole leaves doubt: "Planstelle" is a word of its own for "position".
_RELATED_LIKENESS, _LIKENESS_LEAD = 0.65, 0.1
_RELATED_AFFINITY, _AFFINITY_LEAD = 0.2, 0.05
# A doubtful part's share of the chance. A first part wins, since to drop the last changes what the sentence speaks of.
_FIRST_PART_IN_DOUBT, _LAST_PART_IN_DOUBT = 0.51, 0.49


def part_that_suffices(
    reader: Reader, excerpt: Excerpt, use: Use, word: Span, runs: Sequence[Run]
) -> tuple[Span, float] | None:
    """A first or last part of the word that may be the term's place, and its share of the two's chance."""
    term, whole = use.span.of(excerpt.source), word.of(excerpt.draft)
    at_an_end = (run.span for run in runs if (run.span.start == word.start) != (run.span.end == word.end))
    parts = {span: cased_like(whole, span.of(excerpt.draft)) for span in at_an_end if word.contains(span)}
    is_noun = reader.target_language.part_of_speech(use.term.preferred) in (PartOfSpeech.NOUN, None)
    if not (parts and is_noun and whole.isalpha() and term.isalpha()):
        return None
    aligner = reader.aligner
    likeness, part = max((aligner.likeness(text, term), span) for span, text in parts.items())
    lead = likeness - aligner.likeness(whole, term)
    affinity, of_whole = aligner.rough_affinities([term], [parts[part], whole])[:, 0].tolist()
    is_first = part.start == word.start
    if likeness > _TRANSLATION_LIKENESS and lead > (_LIKENESS_LEAD if is_first else 0):
        return part, 1.0
    is_nearer = likeness > _RELATED_LIKENESS and lead > _LIKENESS_LEAD
    if is_nearer or (affinity > _RELATED_AFFINITY and affinity - of_whole > _AFFINITY_LEAD):
        return part, _FIRST_PART_IN_DOUBT if is_first else _LAST_PART_IN_DOUBT
    return None
