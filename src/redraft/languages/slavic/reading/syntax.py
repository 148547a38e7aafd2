"""Where the languages differ in how words depend on each other, and the degrees of doubt that the rules share."""

from typing import NamedTuple

from redraft.languages.slavic.lexicon.frames import Frames
from redraft.languages.slavic.reading.counting import Counting

# In nats.
IMPOSSIBLE, UNLIKELY, UNUSUAL, LESS_USUAL = 7.0, 3.5, 1.7, 0.7


class Syntax(NamedTuple):
    counting: Counting
    frames: Frames
    # Whether a negated verb must have its object in the genitive.
    genitive_of_negation: bool
    # Whether an adjective may follow its noun without a comma.
    postposes: bool
    # How usual it is for a clause to leave its subject out, from 0 to 1.
    subject_dropping: float
