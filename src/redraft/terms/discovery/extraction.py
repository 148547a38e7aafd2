"""A glossary from the tallies of a text."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from redraft.terms.discovery.ledger import Ledger
from redraft.terms.discovery.results import ExtractedTerm
from redraft.terms.discovery.tallies import Tally, example_of
from redraft.terms.discovery.termhood import Termhood

# The summed certainty that a rendering needs, to be a term's target and to be named beside that.
_LEAST_WEIGHT, _LEAST_OF_OTHER = 0.9, 0.6
_LEAST_OF_CHANGE = 0.5
_MOST_OTHERS = 5


def extracted_terms(
    tallies: Iterable[Tally], ledger: Ledger, termhood: Termhood, is_known: Callable[[Tally], bool], top: int | None
) -> Iterator[ExtractedTerm]:
    """The best first. Of a reviewed text, only the terms that the reviewers changed."""
    if ledger.is_reviewed:
        scored = [(_worth_of_change(tally, termhood), tally) for tally in tallies if tally.replaced]
        words = {tally.source for score, tally in scored if score and " " not in tally.source}
        # A single change in a phrase is that of its word.
        scored = [(score, one) for score, one in scored if one.count > 1 or not _has_any(one.source, words)]
    else:
        scored = [(termhood.of(tally), tally) for tally in tallies if tally.ways[0].weight >= _LEAST_WEIGHT]
    ranked = (tally for score, tally in sorted(scored, key=lambda item: -item[0]) if score and not is_known(tally))
    for tally in islice(ranked, top):
        usual, *rest = tally.ways
        forbidden = tuple(way.target for way, _ in tally.replaced if way.weight >= _LEAST_OF_CHANGE)
        others = [way.target for way in rest if way.weight >= _LEAST_OF_OTHER and way.target not in forbidden]
        example = example_of(usual.examples[0], ledger)
        entry = tally.source, usual.target, tally.pos, usual.gender
        yield ExtractedTerm(*entry, tally.count, tuple(others[:_MOST_OTHERS]), forbidden, example)


def _worth_of_change(tally: Tally, termhood: Termhood) -> float:
    sure = [changed * way.weight / way.count for way, changed in tally.replaced if way.weight >= _LEAST_OF_CHANGE]
    if tally.ways[0].weight < _LEAST_OF_CHANGE:
        return 0.0
    return math.log1p(sum(sure)) * termhood.specificity(tally) * termhood.cohesion(tally) * termhood.freedom(tally)


def _has_any(phrase: str, words: set[str]) -> bool:
    return " " in phrase and not words.isdisjoint(phrase.split())
