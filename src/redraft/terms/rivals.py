"""Whether a form of a term in the draft renders the occurrence, or stands there for another word of the source."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from redraft.core.spans import Span
from redraft.core.trees import Tree
from redraft.core.words import tokenize
from redraft.terms.excerpts import Excerpt
from redraft.terms.links import Links
from redraft.terms.reading import Reader
from redraft.terms.surroundings import surrounding_evidence, surroundings

# In characters: a form that is this near the occurrence's place in the sentence is in its place.
_NEAR = 10
# Words out of context that have this affinity are related.
_RELATED = 0.25
# Two pairs of words are alike if, crossed, each has this affinity and together they lose no more than this.
_LEAST_AFFINITY = 0.14
_MOST_LOSS = 0.45


class Pair(NamedTuple):
    """A stretch of the source, and one of the draft."""

    source: Span
    draft: Span


class CrossingEvidence(NamedTuple):
    """How much better two pairs of words are the other way round."""

    by_meaning: float
    linked_before: float
    linked_after: float
    linked_head: float
    linked_dependants: float
    other_role: float


class Crossing(NamedTuple):
    """The form stands for `rival.source`, and `rival.draft` for the occurrence."""

    rival: Pair
    chance: float


def is_plain(reader: Reader, excerpt: Excerpt, pair: Pair, other_terms: Iterable[Pair]) -> bool:
    """Whether its place or its bare meaning shows that the form renders the occurrence. That needs no encoding."""
    source, draft = excerpt.source, excerpt.draft
    expected = pair.source.start * len(draft) / len(source), pair.source.end * len(draft) / len(source)
    if min(abs(expected[0] - pair.draft.start), abs(expected[1] - pair.draft.end)) <= _NEAR:
        return True
    if any((other.source < pair.source) != (other.draft < pair.draft) for other in other_terms):
        return False
    own = [use.span for use in excerpt.uses if use.span == pair.source or _is_repeat(excerpt, use.span, pair.source)]
    others = [word.text for word in tokenize(source) if len(word.text) > 3 and not any(map(word.span.overlaps, own))]
    to_term, *to_others = reader.aligner.rough_affinities([pair.source.of(source), *others], [pair.draft.of(draft)])[0]
    return bool(to_term > _RELATED > max(to_others, default=0))


def _is_repeat(excerpt: Excerpt, one: Span, other: Span) -> bool:
    return len({use.term for use in excerpt.uses if use.span in (one, other)}) == 1


def crossing(reader: Reader, excerpt: Excerpt, pair: Pair, forms: Sequence[Span]) -> Crossing | None:
    """The likeliest other reading, if there is one. `forms` are all that the draft has of the term."""
    links = reader.links(excerpt.source, excerpt.draft)
    if not (links and (rival := rival_of(excerpt, links, pair, forms))):
        return None
    # The passive voice turns a subject and an object round, and leaves each word its meaning.
    in_source = _relations(reader.source_tree(excerpt.source), pair.source, rival.source)
    in_draft = _relations(reader.draft_tree(excerpt.draft), pair.draft, rival.draft)
    if any("nsubj:pass" in one and "obj" in other for one, other in permutations([in_source, in_draft])):
        return None
    return Crossing(rival, reader.weights.chance("crossing", crossing_evidence(reader, excerpt, links, pair, rival)))


def _relations(tree: Tree, *spans: Span) -> set[str]:
    return {token.relation for span in spans for token in tree.within(span)}


def rival_of(excerpt: Excerpt, links: Links, pair: Pair, forms: Sequence[Span]) -> Pair | None:
    """Another source word that the form could render, and another draft word that could render the occurrence."""
    rows, columns = links.rows(pair.draft), links.columns(pair.source)
    if not (rows.any() and columns.any()):
        return None
    repeats = [use.span for use in excerpt.uses if _is_repeat(excerpt, use.span, pair.source)]
    is_other = [part.is_content and not any(map(part.span.overlaps, forms)) for part in links.parts]
    is_other_source = [part.is_content and not any(map(part.span.overlaps, repeats)) for part in links.source_parts]
    for_form, for_occurrence = links.scores[rows].mean(axis=0), links.scores[:, columns].mean(axis=1)
    # The words of one phrase come in another order in many languages.
    for index in np.flatnonzero(columns).tolist():
        for neighbour in {max(index - 1, 0), min(index + 1, len(columns) - 1)}:
            is_other_source[neighbour] = False
    column = int(np.where(is_other_source, for_form, -1).argmax())
    row = int(np.where(is_other, for_occurrence, -1).argmax())
    if not (is_other[row] and is_other_source[column]) or min(for_form[column], for_occurrence[row]) < _LEAST_AFFINITY:
        return None
    loss = for_form[columns].mean() + links.scores[row, column] - for_form[column] - for_occurrence[row]
    return Pair(links.source_parts[column].span, links.parts[row].span) if loss < _MOST_LOSS else None


def crossing_evidence(reader: Reader, excerpt: Excerpt, links: Links, pair: Pair, rival: Pair) -> CrossingEvidence:
    source, draft = excerpt.source, excerpt.draft
    in_source, in_draft = (pair.source, rival.source), (pair.draft, rival.draft)
    affinities = reader.aligner.affinities(source, in_source, draft, in_draft)
    columns = [surroundings(reader.source_tree(source), links.source_parts, span) for span in in_source]
    rows = [surroundings(reader.draft_tree(draft), links.parts, span) for span in in_draft]
    around = np.array([[surrounding_evidence(links, column, row) for column in columns] for row in rows])
    tables = np.dstack([affinities, around])
    gains = tables[0, 1] + tables[1, 0] - tables[0, 0] - tables[1, 1]
    return CrossingEvidence(*gains.tolist())
