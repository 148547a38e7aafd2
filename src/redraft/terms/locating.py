"""Which words of a draft translate a term of the source."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import softmax
from redraft.core.ports import Aligner
from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.words import fold
from redraft.terms.excerpts import Excerpt, Use
from redraft.terms.links import Links
from redraft.terms.weights import weights

_LONGEST_RENDERING = 8
_MOST_CANDIDATES = 6
# A part of the draft belongs to no candidate unless it means this much of the term, or has this much of it.
_LEAST_SHARE = 0.08
_LEAST_CHANCE = 0.03

_CAPITALISED_BEFORE = re.compile(r"\b(?:[A-Z](?:\w{3,}|[A-Z]+) )+$")
_CAPITALISED_AFTER = re.compile(r"(?: [A-Z](?:\w{3,}|[A-Z]+\b))+")


class PlaceEvidence(NamedTuple):
    """What speaks for a run of the draft being the term's translation, all of it and nothing else."""

    constant: float
    # The share of the term's words that went into the run.
    coverage: float
    # Of the run's parts, the least that one means the term, and the best cosine to it.
    least_meant: float
    affinity: float
    # How much of other source words went into the run.
    needed_elsewhere: float
    extra_words: float
    function_words: float
    # The rest of a compound that the run cuts, as far as no other source word accounts for it.
    stray_cut: float
    # Of the run by itself, to the source's words and to the glossary's target.
    likeness_to_source: float = 0.0
    likeness_to_target: float = 0.0


class Place(NamedTuple):
    """`chance` is that of the span being the term's translation."""

    span: Span
    chance: float
    evidence: PlaceEvidence


def places(excerpt: Excerpt, use: Use, links: Links, taken: Sequence[Span], aligner: Aligner) -> list[Place]:
    """The likeliest first. What their chances leave over is that of the draft having no word for the term."""
    found = candidates(excerpt, use, links, taken, aligner)
    scores = [weights("place").score(evidence) for _, evidence in found]
    chances = softmax(np.array([*scores, 0.0], np.float32), axis=0).tolist()
    likely = (Place(span, chance, evidence) for (span, evidence), chance in zip(found, chances, strict=False))
    return sorted((place for place in likely if place.chance > _LEAST_CHANCE), key=lambda place: -place.chance)


def candidates(
    excerpt: Excerpt, use: Use, links: Links, taken: Sequence[Span], aligner: Aligner
) -> list[tuple[Span, PlaceEvidence]]:
    runs = sorted(_runs(excerpt, use, links, taken), key=lambda run: -_promise(run[1]))[:_MOST_CANDIDATES]
    source, target = use.span.of(excerpt.source), use.term.preferred.target
    return [
        (
            span,
            evidence._replace(
                likeness_to_source=aligner.likeness(span.of(excerpt.draft), source),
                likeness_to_target=aligner.likeness(span.of(excerpt.draft), target),
            ),
        )
        for span, evidence in runs
    ]


def _promise(evidence: PlaceEvidence) -> float:
    return evidence.coverage + evidence.least_meant - evidence.needed_elsewhere - evidence.extra_words / 4


def _runs(excerpt: Excerpt, use: Use, links: Links, taken: Sequence[Span]) -> Iterator[tuple[Span, PlaceEvidence]]:
    """Each run of parts that could be the term. It begins and ends with content."""
    text, parts, term = excerpt.draft, links.parts, links.columns(use.span)
    if not term.any():
        return
    meant, coverage = links.meant[:, term].sum(axis=1).tolist(), links.rendered[:, term].mean(axis=1).tolist()
    needed = links.mutual[:, links.is_source_content & ~term].sum(axis=1).tolist()
    affinity, term_words = links.affinities[:, term].max(axis=1).tolist(), len(use.span.of(excerpt.source).split())

    def is_free(index: int) -> bool:
        span = parts[index].span
        if _is_barrier(span.of(text)) or any(map(span.overlaps, taken)) or not excerpt.own.contains(span):
            return False
        return not parts[index].is_content or max(meant[index], coverage[index]) > _LEAST_SHARE

    def stray_cut(inside: int, outside: int) -> float:
        if not (0 <= outside < len(parts) and parts[outside].is_content):
            return 0.0
        left, right = sorted((parts[inside].span, parts[outside].span))
        return max(1 - 2 * needed[outside], 0.0) if left.end == right.start else 0.0

    for first in (index for index, part in enumerate(parts) if part.is_content):
        for last in range(first, min(first + _LONGEST_RENDERING, len(parts))):
            if not is_free(last):
                break
            if parts[last].is_content:
                content = [index for index in range(first, last + 1) if parts[index].is_content]
                span = Span(parts[first].span.start, parts[last].span.end)
                function_words = last + 1 - first - len(content)
                yield (
                    span,
                    PlaceEvidence(
                        constant=1.0,
                        coverage=sum(coverage[first : last + 1]),
                        least_meant=min(meant[index] for index in content),
                        affinity=max(affinity[index] for index in content),
                        needed_elsewhere=sum(needed[index] for index in content),
                        extra_words=max(len(span.of(text).split()) - function_words - term_words, 0),
                        function_words=function_words,
                        stray_cut=stray_cut(first, first - 1) + stray_cut(last, last + 1),
                    ),
                )


def _is_barrier(part: str) -> bool:
    return part in (PLACEHOLDER, BLOCK_BREAK) or not (part[0].isalnum() or part in "-/&'’")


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
