"""Terms that are rendered in several ways, and renderings that several terms share."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from redraft.core.entries import PartOfSpeech
from redraft.core.words import fold
from redraft.terms.discovery.kinship import are_akin
from redraft.terms.discovery.ledger import Ledger
from redraft.terms.discovery.results import Inconsistency, SharedTarget
from redraft.terms.discovery.rivalry import Rivalry
from redraft.terms.discovery.tallies import Tally, Way
from redraft.terms.discovery.termhood import Termhood

# What a rival needs to be listed: its chance of being one, and the summed certainty of its links.
_LEAST_CHANCE, _LEAST_WEIGHT = 0.12, 0.1
# A doubtful finding ranks below a sure one, even if it concerns many more segments.
_CAUTION = 3
# Beside a sure rival, a doubtful one is only noise.
_SHARE_OF_BEST, _MOST_RIVALS = 0.45, 6
_OF_FURTHER_RIVAL, _OF_VERB, _OF_EXPLAINED = 0.2, 0.6, 0.5
# A term shares its rendering only if it has that so surely, and in this share of its uses.
_LEAST_SHARED, _LEAST_SHARE = 1.5, 0.4

_Sharing = list[tuple[Tally, Way]]


def inconsistencies(
    tallies: Sequence[Tally], ledger: Ledger, termhood: Termhood, rivalry: Rivalry, top: int | None
) -> Iterator[Inconsistency]:
    """The worst first: those whose rival is the surest, and the most used."""
    terms = filter(termhood.freedom, tallies)
    pairs = [(one, way) for one in terms for way in one.ways[1 : 1 + _MOST_RIVALS] if way.weight >= _LEAST_WEIGHT]
    likely = (item for item in zip(pairs, rivalry.chances(pairs), strict=True) if item[1] >= _LEAST_CHANCE)
    by_term = groupby(likely, key=lambda item: item[0][0])
    found = [(tally, [(way, chance) for (_, way), chance in own]) for tally, own in by_term]
    single_words = {tally.source for tally, _ in found if " " not in tally.source}

    def harm(tally: Tally, rivals: list[tuple[Way, float]]) -> float:
        harms = (chance**_CAUTION * math.sqrt(1 + math.log(way.count)) for way, chance in rivals)
        worst, *rest = sorted(harms, reverse=True)
        words = tally.source.split()
        # That "data provider" varies is little news beside "provider".
        is_explained = len(words) > 1 and not single_words.isdisjoint(words)
        factor = (_OF_EXPLAINED if is_explained else 1) * (_OF_VERB if tally.pos is PartOfSpeech.VERB else 1)
        factor *= termhood.cohesion(tally) * math.sqrt(math.log(1 + tally.count))
        return float((worst + _OF_FURTHER_RIVAL * sum(rest)) * factor)

    for tally, rivals in sorted(found, key=lambda item: -harm(*item))[:top]:
        least = _SHARE_OF_BEST * max(chance for _, chance in rivals)
        ways = sorted([tally.ways[0], *(way for way, chance in rivals if chance >= least)], key=lambda way: -way.count)
        yield Inconsistency(tally.source, tally.pos, tuple(tally.rendering(way, ledger) for way in ways))


def shared_targets(
    tallies: Sequence[Tally], ledger: Ledger, termhood: Termhood, top: int | None
) -> Iterator[SharedTarget]:
    """Those first whose second source is the most of a term."""
    by_target: dict[tuple[str, PartOfSpeech], _Sharing] = {}
    for tally in filter(termhood.freedom, tallies):
        for way in tally.ways:
            if way.weight >= _LEAST_SHARED and way.count >= _LEAST_SHARE * tally.count:
                by_target.setdefault((fold(way.target), tally.pos), []).append((tally, way))
    found = [distinct for sharing in by_target.values() if len(distinct := _distinct(sharing)) > 1]
    for sharing in sorted(found, key=lambda sharing: -termhood.of(sharing[1][0]))[:top]:
        renderings = tuple(tally.rendering(way, ledger) for tally, way in sharing)
        yield SharedTarget(renderings[0].target, renderings[0].pos, renderings)


def _distinct(sharing: _Sharing) -> _Sharing:
    """Without a term that is only a form, a part or a short spelling of a commoner one."""
    kept: _Sharing = []
    for tally, way in sorted(sharing, key=lambda item: -item[1].count):
        if not any(are_akin(fold(tally.source).split(), fold(one.source).split()) for one, _ in kept):
            kept.append((tally, way))
    return kept
