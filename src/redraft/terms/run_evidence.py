"""What speaks for a run of a draft's words being a term's translation. Each field has a weight."""

from typing import NamedTuple


class LinkEvidence(NamedTuple):
    """How a run's words are linked to the source."""

    # The share of the term that went into the run, and how much of the run or the term, whichever is less, is paired.
    coverage: float
    paired: float
    # Of the run as a whole to the term as a whole.
    affinity: float
    # Of the run's parts: the most that one means the term, and the least affinity to it.
    most_meant: float
    least_affinity: float
    # How much of other source words went into the run, and its best affinity to one.
    needed_elsewhere: float
    rival_affinity: float
    distance: float


class ShapeEvidence(NamedTuple):
    """How a run compares with the term, and how it sits in the draft's tree."""

    other_class: float
    # In logarithms, after allowing for the lengths of the two texts.
    shorter: float
    longer: float
    extra_words: float
    missing_words: float
    # As far as a word beside the run is left over, and could be the missing one.
    missing_beside: float
    loose_words: float
    extra_adjectives: float
    # A language that writes compounds as one word seldom needs more words than the term has.
    extra_words_despite_compounds: float


class EdgeEvidence(NamedTuple):
    """What a run leaves beside it that no other source word accounts for."""

    # The start of a word that it cuts.
    stray_start: float
    # Whether it is the first part of a word, where the term modifies another word and where it does not.
    opens_like_term: float
    opens_unlike_term: float
    # Whether a cut leaves a very short piece.
    short_cut: float
    # The next word or part on either side, and how related that is to the term or the target out of context.
    stray_neighbour: float
    related_neighbour: float


class RoughEvidence(NamedTuple):
    """From words out of context, which their neighbours cannot colour."""

    rough_to_term: float
    rough_to_target: float
    # The target has all the run's words, so the draft most likely has more too.
    is_part_of_target: float
