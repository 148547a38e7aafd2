"""A first look at a file, for what its drafts usually make of each term."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from redraft.core.language_tags import Languages
from redraft.core.segments import Segment
from redraft.editing.parts import parts_of
from redraft.models.scheduling import in_turn
from redraft.terms.glossary import Glossary
from redraft.terms.habits import Habits
from redraft.terms.matching import matcher_for

# This bounds the time before work starts, and what is sent to a cluster's workers.
_MOST_SEGMENTS = 5000
# A long draft has many words that stand for something else.
_LONGEST_SEGMENT = 500


def surveyed(glossary: Glossary, segments: Iterable[Segment], pair: Languages) -> Glossary:
    """The glossary, with the habits of the first of these segments."""
    matcher = in_turn(partial(matcher_for, pair))
    sightings = (
        (term.preferred.source, segment.draft)
        for segment in islice(segments, _MOST_SEGMENTS)
        if segment.draft.strip() and max(len(segment.source), len(segment.draft)) <= _LONGEST_SEGMENT
        for part in in_turn(partial(parts_of, segment.source, segment.draft, matcher, glossary.indexes_for(segment)))
        for term in part.binding
    )
    return glossary.with_habits(Habits(sightings))
