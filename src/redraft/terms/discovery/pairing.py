"""Which words of a translation belong to which words of its source, for all of them at once."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Floats, softmax
from redraft.core.spans import Span
from redraft.languages.language import WordPart
from redraft.languages.phrasing import ARTICLE, OTHER, PREPOSITION, VERB, Tagged
from redraft.terms.links import Links

# Two words may be partners from the first affinity on, and surely are from the second.
_LEAST_AFFINITY, _SURE_AFFINITY = 0.08, 0.5
_SHARPNESS = 30.0
# What a pair gains if its neighbours are partners, and loses if only one of its words is a verb.
_OF_NEIGHBOURS, _OF_OTHER_CLASS = 0.08, 0.03
_OF_SECOND_CHOICE, _OF_NEIGHBOUR_ALONE = 0.6, 0.25
# A word without a partner joins its neighbour at once if that suits it so much better than any word that is free.
# Later it does so unless some word of the source suits it so much better than the neighbour's.
_CLEARLY_BETTER, _NEARLY_BEST, _HARDLY_WORSE, _LEAST_TO_EXTEND = 0.13, 0.1, 0.02, 0.08
_LEAST_TO_SHARE = 0.3
_NEVER = np.float32(-1)


@dataclass(eq=False, slots=True)
class Bundle:
    """Content words or parts of compounds that render each other, by their indices. The first two are the core."""

    sources: list[int]
    targets: list[int]
    certainty: float


class _Side(NamedTuple):
    """The content parts of a text: their indices among all parts, their spans, and the classes of their words.

    `touches` says of each whether it is in one phrase with the next, with at most a preposition and an article between.
    """

    indices: list[int]
    spans: list[Span]
    kinds: list[str]
    touches: list[bool]

    @classmethod
    def of(cls, parts: Sequence[WordPart], tagged: Tagged) -> "_Side":
        kinds = "".join(word.kind for word in tagged.words)
        words = {index: tagged.indices_at(span)[0] for index, (span, is_content) in enumerate(parts) if is_content}
        # The parser knows more prepositions and articles than the language's list does.
        indices = [index for index, word in words.items() if kinds[word] not in (PREPOSITION, ARTICLE)]
        touches = [
            OTHER not in kinds[words[one] : words[other] + 1] and words[other] - words[one] <= 3
            for one, other in pairwise(indices)
        ]
        return cls(indices, [parts[index].span for index in indices], [kinds[words[one]] for one in indices], touches)

    def neighbours(self, index: int) -> list[int]:
        before = [index - 1] if index and self.touches[index - 1] else []
        return [*before, index + 1] if index < len(self.touches) and self.touches[index] else before


class Pairing:
    def __init__(self, links: Links, source: Tagged, target: Tagged) -> None:
        self._source, self._target = _Side.of(links.source_parts, source), _Side.of(links.parts, target)
        self._of_source: dict[int, Bundle] = {}
        self._of_target: dict[int, Bundle] = {}
        if not (self._source.indices and self._target.indices):
            return
        content = np.ix_(self._target.indices, self._source.indices)
        self._affinities = links.affinities[content]
        # As "interno" is in "all'interno di", for "within".
        function = np.delete(links.affinities[self._target.indices], self._source.indices, axis=1).max(
            axis=1, initial=0
        )
        self._is_function = function > np.maximum(self._affinities.max(axis=1), _SURE_AFFINITY)
        is_verb = [np.array([kind == VERB for kind in side.kinds]) for side in (self._target, self._source)]
        differ = is_verb[0][:, None] != is_verb[1]
        scores = links.scores[content] + _OF_NEIGHBOURS * _support(links.mutual[content]) - _OF_OTHER_CLASS * differ
        scores = np.where(self._affinities > _LEAST_AFFINITY, scores, _NEVER)
        self._pair(scores, 1.0)
        self._extend(is_last_chance=False)
        # Words that are left over on both sides find each other.
        scores[list(self._of_target)] = scores[:, list(self._of_source)] = _NEVER
        self._pair(np.where(differ & (self._affinities < _LEAST_TO_SHARE), _NEVER, scores), _OF_SECOND_CHOICE)
        self._share()
        self._pair_neighbours()
        self._extend(is_last_chance=True)

    def bundles(self, span: Span) -> list[Bundle]:
        """Those of a stretch of the source. None if a word of it has no partner, or shares one with a word outside."""
        inside = [
            index for index, (start, end) in enumerate(self._source.spans) if start < span.end and span.start < end
        ]
        found = [self._of_source[index] for index in inside if index in self._of_source]
        if len(found) < len(inside) or any(index not in inside for bundle in found for index in bundle.sources):
            return []
        return list(dict.fromkeys(found))

    def places(self, bundles: Sequence[Bundle]) -> list[Span]:
        """Where the translation has them, down to just their cores, unless another word's partner is in between."""
        if not bundles:
            return []
        whole, cores = [index for one in bundles for index in one.targets], [one.targets[0] for one in bundles]
        # A word that has joined on one side may not belong, while that on the other does.
        stretches = dict.fromkeys((min(start), max(end)) for start in (whole, cores) for end in (whole, cores))
        spans = (Span(self._target.spans[first].start, self._target.spans[last].end) for first, last in stretches)
        return [span for span in spans if not self.has_others(span, bundles)]

    def has_others(self, span: Span, bundles: Sequence[Bundle]) -> bool:
        spans = self._target.spans
        first = bisect_right(spans, span.start, key=lambda one: one.end)
        inside = range(first, bisect_left(spans, span.end, key=lambda one: one.start))
        return any(self._of_target[index] not in bundles for index in inside if index in self._of_target)

    def _pair(self, scores: Floats, trust: float) -> None:
        """Those that are each other's best."""
        shares = softmax(_SHARPNESS * scores, axis=1) * softmax(_SHARPNESS * scores, axis=0)
        best_targets = scores.argmax(axis=0).tolist()
        for target, source in enumerate(scores.argmax(axis=1).tolist()):
            if best_targets[source] == target and scores[target, source] > _NEVER:
                strength = min(float(self._affinities[target, source]) / _SURE_AFFINITY, 1)
                bundle = Bundle([source], [target], trust * (strength * float(shares[target, source])) ** 0.75)
                self._of_source[source] = self._of_target[target] = bundle

    def _pair_neighbours(self) -> None:
        """Two words without a partner, on either side of one pair, belong together however unlike they are."""
        for bundle in dict.fromkeys(self._of_source.values()):
            sources = [one for one in self._source.neighbours(bundle.sources[0]) if one not in self._of_source]
            targets = [one for one in self._target.neighbours(bundle.targets[0]) if one not in self._of_target]
            if (
                len(sources) == len(targets) == 1
                and VERB not in self._source.kinds[sources[0]] + self._target.kinds[targets[0]]
            ):
                self._of_source[sources[0]] = self._of_target[targets[0]] = Bundle(
                    sources, targets, _OF_NEIGHBOUR_ALONE
                )

    def _extend(self, is_last_chance: bool) -> None:
        """Give "checksum" all of "somme de contrôle"."""
        for target in range(len(self._target.spans)):
            if target in self._of_target or self._is_function[target]:
                continue
            affinities = self._affinities[target].tolist()
            best_free = max((one for source, one in enumerate(affinities) if source not in self._of_source), default=0)
            near = filter(None, map(self._of_target.get, self._target.neighbours(target)))
            claims = {one: affinities[one.sources[0]] for one in near}
            if not claims:
                continue
            bundle = max(claims, key=claims.__getitem__)
            is_wanted = any(one not in self._of_source for one in self._source.neighbours(bundle.sources[0]))
            if is_wanted and not is_last_chance:
                continue
            # A complement follows its noun, whereas a word before it may govern the whole phrase.
            last = best_free - _NEARLY_BEST if target > bundle.targets[0] else max(affinities) - _HARDLY_WORSE
            if claims[bundle] >= max(last if is_last_chance else best_free + _CLEARLY_BETTER, _LEAST_TO_EXTEND):
                bundle.targets.append(target)
                self._of_target[target] = bundle

    def _share(self) -> None:
        """Give "Bestellung" both words of "purchase order"."""
        for source, target in enumerate(self._affinities.argmax(axis=0).tolist()):
            bundle = self._of_target.get(target)
            if not bundle or source in self._of_source or self._affinities[target, source] < _LEAST_TO_SHARE:
                continue
            if not set(self._source.neighbours(source)).isdisjoint(bundle.sources):
                bundle.sources.append(source)
                self._of_source[source] = bundle


def _support(mutual: Floats) -> Floats:
    """For each pair, how surely any of the four diagonal to it is one."""
    padded = np.zeros((mutual.shape[0] + 2, mutual.shape[1] + 2), np.float32)
    padded[1:-1, 1:-1] = mutual
    support: Floats = np.max([padded[:-2, :-2], padded[:-2, 2:], padded[2:, :-2], padded[2:, 2:]], axis=0)
    return support
