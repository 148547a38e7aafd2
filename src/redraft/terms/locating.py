"""Which words of a draft translate a term of the source."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Flags, Floats, softmax
from redraft.core.ports import WordAligner
from redraft.core.spans import Span
from redraft.core.words import fold
from redraft.terms.compound_parts import part_that_suffices
from redraft.terms.excerpts import Excerpt, Use
from redraft.terms.links import Links
from redraft.terms.reading import Reader
from redraft.terms.runs import Run, Runs

# Reading a run by itself costs two passes of the encoder, so only doubt among a few calls for it.
_SURE = 0.9
_MOST_PLACES = 3
_LEAST_CHANCE = 0.02
# Unless its places have this chance together, the draft has no word for an occurrence.
_LEAST_TOGETHER = 0.25
# The affinity by which a place must fit its term better than any other word, or else a specialist chooses.
_CLEAR_LEAD = 0.05
# What the specialist's whole affinity adds to a run's score.
_SPECIALIST_NATS = 15.0
_FIRST_PART_WEIGHT = 0.2

_CAPITALISED_BEFORE = re.compile(r"\b(?:[A-Z](?:\w{3,}|[A-Z]+) )+$")
_CAPITALISED_AFTER = re.compile(r"(?: [A-Z](?:\w{3,}|[A-Z]+\b))+")


class Place(NamedTuple):
    """`chance` is that of the span being the term's translation."""

    span: Span
    chance: float


class SecondEvidence(NamedTuple):
    """A place's first chance, and how like the term its words are when read by themselves."""

    first_log_chance: float
    likeness_to_term: float


class Settled(NamedTuple):
    """The stretches of each side that are known to translate something else."""

    in_source: Sequence[Span] = ()
    in_draft: Sequence[Span] = ()


def places(reader: Reader, excerpt: Excerpt, use: Use, settled: Settled) -> list[Place]:
    """The likeliest first. What their chances leave over is that of the draft having no word for the term.

    If that is very likely, there are none.
    """
    runs = runs_for(reader, excerpt, use, settled)
    found = first_places(reader, runs)
    # A second look adds no chance, so it could not make up for a lack.
    if _is_enough(found):
        found = _on_second_look(reader, excerpt, use, runs, found)
    return found if _is_enough(found) else []


def _is_enough(found: Sequence[Place]) -> bool:
    return sum(place.chance for place in found) >= _LEAST_TOGETHER


def _on_second_look(reader: Reader, excerpt: Excerpt, use: Use, runs: Sequence[Run], found: list[Place]) -> list[Place]:
    if len(found) > 1 and reader.specialist and not _is_clear(found[0], runs):
        scores = _first_scores(reader, runs) + _SPECIALIST_NATS * _attention(reader.specialist, excerpt, use, runs)
        found = _shared_anew(found, [run.span for run in runs], scores)
    if is_in_doubt(found):
        evidence = (second_evidence(reader, excerpt, use, place) for place in found)
        scores = np.array([reader.weights.score("doubtful place", one) for one in evidence], np.float32)
        found = _shared_anew(found, [place.span for place in found], scores)
    if found and (rival := part_that_suffices(reader, excerpt, use, found[0].span, runs)):
        return _shared_with_part(found, *rival)
    return found


def _shared_with_part(found: Sequence[Place], part: Span, share: float) -> list[Place]:
    """The likeliest place and a part of it divide their chances anew."""
    chances = {place.span: place.chance for place in found}
    both = found[0].chance + chances.get(part, 0)
    chances |= {found[0].span: both * (1 - share), part: both * share}
    return _likeliest(list(chances), np.array(list(chances.values())))


def _shared_anew(found: Sequence[Place], spans: Sequence[Span], scores: Floats) -> list[Place]:
    """A second look moves chance among the runs, and adds none."""
    return _likeliest(spans, softmax(scores, axis=0) * sum(place.chance for place in found))


def _attention(specialist: WordAligner, excerpt: Excerpt, use: Use, runs: Sequence[Run]) -> Floats:
    """It would take a modifier into the term. So only a run's last word counts, and where it starts hardly."""
    ends = [run.span.end for run in runs]
    words = [Span(end - len(excerpt.draft[:end].split()[-1]), end) for end in ends]
    parts = [Span(max(word.start, run.span.start), word.end) for word, run in zip(words, runs, strict=True)]
    of_word, of_part = (specialist.affinities(excerpt.source, [use.span], excerpt.draft, one) for one in (words, parts))
    return (1 - _FIRST_PART_WEIGHT) * of_word[:, 0] + _FIRST_PART_WEIGHT * of_part[:, 0]


def first_places(reader: Reader, runs: Sequence[Run]) -> list[Place]:
    with_no_word = np.append(_first_scores(reader, runs), np.float32(0))
    return _likeliest([run.span for run in runs], softmax(with_no_word, axis=0)[:-1])


def _first_scores(reader: Reader, runs: Sequence[Run]) -> Floats:
    return np.array([reader.weights.score("place", *run.evidence) for run in runs], np.float32)


def _likeliest(spans: Sequence[Span], chances: Floats) -> list[Place]:
    found = (place for place in map(Place, spans, chances.tolist()) if place.chance > _LEAST_CHANCE)
    return sorted(found, key=lambda place: -place.chance)[:_MOST_PLACES]


def is_in_doubt(found: Sequence[Place]) -> bool:
    return len(found) > 1 and found[0].chance < _SURE


def _is_clear(place: Place, runs: Sequence[Run]) -> bool:
    links = next(run.evidence[0] for run in runs if run.span == place.span)
    return place.chance >= _SURE and links.affinity - links.rival_affinity > _CLEAR_LEAD


def second_evidence(reader: Reader, excerpt: Excerpt, use: Use, place: Place) -> SecondEvidence:
    to_term = reader.aligner.likeness(place.span.of(excerpt.draft), use.span.of(excerpt.source))
    return SecondEvidence(math.log(place.chance), to_term)


def runs_for(reader: Reader, excerpt: Excerpt, use: Use, settled: Settled) -> list[Run]:
    links = reader.links(excerpt.source, excerpt.draft)
    if not (links and links.columns(use.span).any()):
        return []
    rows = ~_any_of(map(links.rows, settled.in_draft), len(links.parts))
    columns = ~_any_of(map(links.columns, settled.in_source), len(links.source_parts))
    repeats = [other for other in excerpt.uses if other.term == use.term and other.span not in settled.in_source]
    if others := [links.columns(other.span) for other in repeats if other != use]:
        own, theirs = links.columns(use.span), _any_of(others, len(columns))
        rows &= ~_claimed(links, rows, columns, own, theirs)
        columns &= ~theirs
    return list(Runs(reader, excerpt, use, links, rows, columns))


def _claimed(links: Links, rows: Flags, columns: Flags, own: Flags, theirs: Flags) -> Flags:
    """The words that fall to a term's other occurrences, when each takes one and the best pairs choose first."""
    term = own | theirs
    means_term = links.shares(rows, columns, term).meant[:, term].sum(axis=1) > 0.5
    scores = np.where((rows & links.is_content & means_term)[:, None] & term, links.scores, -np.inf)
    claimed = np.zeros_like(rows)
    while np.isfinite(scores).any():
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        claimed[row] = theirs[column]
        scores[row] = scores[:, column] = -np.inf
    return claimed


def _any_of(flags: Iterable[Flags], length: int) -> Flags:
    in_any: Flags = np.logical_or.reduce([np.zeros(length, bool), *flags])
    return in_any


def copied_run(source: str, term: Span, draft: str, place: Span) -> Span | None:
    """If the draft has the source's own word for a term: that, with the capitalised neighbours that it copies too."""
    if fold(term.of(source)) != fold(place.of(draft)):
        return None
    before = _CAPITALISED_BEFORE.search(draft, 0, place.start)
    after = _CAPITALISED_AFTER.match(draft, place.end)
    left, right = before[0] if before else "", after[0] if after else ""
    while not fold(source).endswith(fold(left), 0, term.start):
        left = left.partition(" ")[2]
    while not fold(source).startswith(fold(right), term.end):
        right = right.rpartition(" ")[0]
    return Span(place.start - len(left), place.end + len(right))
