"""What all uses of a term add up to: its dictionary form, and the ways in which it is rendered."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from redraft.core.entries import Gender, PartOfSpeech
from redraft.core.words import fold, has_inner_capital
from redraft.terms.discovery.kinship import are_akin
from redraft.terms.discovery.ledger import Ledger, Use
from redraft.terms.discovery.results import Example, Rendering

MOST_PLACES, MOST_EXAMPLES = 1000, 3
# A link that is less certain than this does not even count as a vote.
_LEAST_CERTAINTY = 0.1
_MOSTLY, _OF_NESTED = 0.7, 0.4
_MOST_WAYS = 12
_MOST_COMPANY = 50
# The length of a good example, in characters up to the term.
_GOOD_LEAD = 15


@dataclass(frozen=True, slots=True)
class Way:
    """One rendering, with its inflections, compounds and derivations.

    `weight` adds up the certainty of its segments. `company` counts the words that the source's term goes with,
    and `phrases` the longer ones that it is a part of.
    """

    target: str
    parts: tuple[str, ...]
    gender: Gender | None
    count: int
    weight: float
    company: dict[str, int]
    phrases: dict[str, int]
    segments: tuple[int, ...]
    examples: tuple[Use, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Tally:
    """`count` is of segments. `bound` of them have the term inside one and the same longer phrase.

    `replaced` has the renderings of the MT that reviewers mostly changed, each with how often they did.
    """

    key: str
    source: str
    pos: PartOfSpeech
    count: int
    bound: int
    attribute: str
    ways: tuple[Way, ...]
    replaced: tuple[tuple[Way, int], ...]

    def rendering(self, way: Way, ledger: Ledger) -> Rendering:
        places = tuple(ledger.segment(number)[0] for number in way.segments)
        examples = tuple(example_of(use, ledger) for use in way.examples)
        return Rendering(self.source, way.target, self.pos, way.gender, way.count, places, examples)


def example_of(use: Use, ledger: Ledger) -> Example:
    place, source, target = ledger.segment(use.segment)
    return Example(source, target, use.seen.source_span, use.seen.target_span, place)


def tallies(ledger: Ledger) -> Iterator[Tally]:
    """Of each term that has a rendering. One that occurs once counts only if a reviewer changed it."""
    usual_sources = ledger.usual_sources()
    for everything in ledger.terms():
        uses, drafted = ([use for use in everything if use.is_draft == wanted] for wanted in (False, True))
        count = len({use.segment for use in uses})
        if count < 2 and not drafted:
            continue
        groups = _without_strays(_grouped(uses), usual_sources, ledger)
        if not groups:
            continue
        replaced = tuple(_replaced(_grouped(drafted), groups))
        within = Counter(key for key, _ in {(use.seen.within, use.segment) for use in uses if use.seen.within})
        seen, ways = uses[0].seen, tuple(map(_way, groups))
        name = ways[0].target if has_inner_capital(ways[0].target) else ""
        source = _usual_form([(use.seen.source, use.seen.source_plural) for use in _telling(groups[0])], name)
        bound = max(within.values(), default=0)
        yield Tally(seen.key, source, PartOfSpeech(seen.pos), count, bound, seen.attribute, ways, replaced)


def _grouped(uses: Sequence[Use]) -> list[list[Use]]:
    """The uses with a rendering, by choice of word and the commonest first. Each begins with its commonest form."""
    by_parts: dict[str, list[Use]] = {}
    for use in uses:
        if use.seen.target and use.seen.certainty >= _LEAST_CERTAINTY:
            by_parts.setdefault(use.seen.target_parts, []).append(use)
    groups: list[list[Use]] = []
    for parts, own in sorted(by_parts.items(), key=lambda item: -_weight(item[1])):
        kin = (group for group in groups if are_akin(group[0].seen.target_parts.split(), parts.split()))
        if group := next(kin, None):
            group += own
        elif len(groups) < _MOST_WAYS:
            groups.append(own)
    return sorted(groups, key=lambda group: -_weight(group))


def _without_strays(groups: list[list[Use]], usual: dict[str, tuple[str, int]], ledger: Ledger) -> list[list[Use]]:
    """A link has gone astray if the usual rendering is there too, or if the word renders another one of the source."""

    def is_stray(use: Use, count: int) -> bool:
        _, source, target = ledger.segment(use.segment)
        seen = use.seen
        elsewhere = fold(target[: seen.target_start] + " " + target[seen.target_end :])
        rest = fold(source[: seen.source_start] + " " + source[seen.source_end :])
        stems = [_stem(part) for part in groups[0][0].seen.target_parts.split()]
        if all(stem in elsewhere for stem in stems) and _stem(seen.key) not in rest.replace(" ", ""):
            return True
        other, its_count = usual.get(seen.target_parts, (seen.key, 0))
        return other != seen.key and its_count > count and _stem(other) in rest and _stem(seen.target) not in elsewhere

    kept = ([use for use in group if not is_stray(use, len(group))] for group in groups[1:])
    return sorted(filter(None, [*groups[:1], *kept]), key=lambda group: -_weight(group))


def _replaced(drafted: Sequence[list[Use]], reviewed: Sequence[list[Use]]) -> Iterator[tuple[Way, int]]:
    final = {(use.segment, use.seen.source_start): group[0].seen.target_parts for group in reviewed for use in group}
    for group in drafted:
        parts = group[0].seen.target_parts.split()
        outcomes = (final.get((use.segment, use.seen.source_start)) for use in group)
        changed = sum(not are_akin(parts, outcome.split()) for outcome in outcomes if outcome)
        kept = sum(len(other) for other in reviewed if are_akin(parts, other[0].seen.target_parts.split()))
        if changed > kept and not are_akin(parts, reviewed[0][0].seen.target_parts.split()):
            yield _way(group), changed


def _way(uses: Sequence[Use]) -> Way:
    weights: dict[str, float] = {}
    for use in uses:
        seen = use.seen
        weights[seen.target_parts] = weights.get(seen.target_parts, 0) + seen.certainty * (
            _OF_NESTED if seen.within else 1
        )
    parts = max(weights, key=weights.__getitem__)
    same = [use for use in uses if use.seen.target_parts == parts]
    name = same[0].seen.target if has_inner_capital(same[0].seen.target) else ""
    target = _usual_form([(use.seen.target, use.seen.target_plural) for use in _telling(same)], name)
    gender = _commonest([use.seen.gender for use in same])
    segments = sorted({use.segment for use in uses})
    company = Counter(filter(None, (use.seen.within or use.seen.company for use in uses)))
    best = sorted(same, key=lambda use: (-round(use.seen.certainty, 1), bool(use.seen.within), _awkwardness(use)))
    examples = {use.segment: use for use in reversed(best[: 4 * MOST_EXAMPLES])}
    return Way(
        target,
        tuple(parts.split()),
        Gender(gender) if gender else None,
        len(segments),
        _weight(uses),
        dict(company.most_common(_MOST_COMPANY)),
        dict(Counter(use.seen.within for use in uses if use.seen.within).most_common(_MOST_COMPANY)),
        tuple(segments[:MOST_PLACES]),
        tuple(use for use in best if examples.get(use.segment) is use)[:MOST_EXAMPLES],
    )


def _awkwardness(use: Use) -> int:
    return abs(use.seen.source_start - _GOOD_LEAD)


def _weight(uses: Iterable[Use]) -> float:
    best: dict[int, float] = {}
    for segment, _, seen in uses:
        best[segment] = max(best.get(segment, 0.0), seen.certainty)
    return sum(best.values())


def _telling(uses: Sequence[Use]) -> Sequence[Use]:
    """A word inside a longer phrase says little about its number, and the first of a segment about its capital."""
    free = [use for use in uses if not use.seen.within] or uses
    return [use for use in free if use.seen.source_start] or free


def _commonest(values: Sequence[str | None]) -> str | None:
    return Counter(values).most_common(1)[0][0]


def _usual_form(forms: Sequence[tuple[str, str]], name: str = "") -> str:
    """Of singulars and telling plurals. A capital may be that of a heading, so lower case wins unless it is rare.

    It does not for the `name`.
    """
    plurals = [plural for _, plural in forms if plural]
    counts = Counter(plurals if len(plurals) > _MOSTLY * len(forms) else [singular for singular, _ in forms])
    [(usual, count)] = counts.most_common(1)
    return fold(usual) if fold(usual) != fold(name) and 4 * counts[fold(usual)] >= count else usual


def _stem(word: str) -> str:
    return fold(word)[: max(len(word) - 2, 4)]
