import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from redraft.learning.networks.transformer import PADDING
from redraft.research.levt.word_expert import gaps_to_fill, labels, mended, stretches

# Pieces from 10 on continue a word.
BOUNDARY = np.arange(20) < 10
START, END = 0, 1
TEXTS = st.lists(st.sampled_from([2, 3, 4, 10, 11]), max_size=8).map(lambda pieces: (START, *pieces, END))


def judged(pieces, wanted):
    return stretches((START, *pieces, END), (START, *wanted, END), BOUNDARY)


def flaws(pieces, wanted):
    return [(one.flawed, one.wanted) for one in judged(pieces, wanted) if one.flawed or one.wanted]


def test_a_wrong_ending_goes_alone_but_a_wrong_word_takes_its_ending_along():
    assert flaws((2, 10, 11, 4), (2, 10, 12, 4)) == [((11,), (12,))]
    assert flaws((2, 11, 4), (3, 11, 4)) == [((2, 11), (3, 11))]


def test_labels_delete_at_the_start_of_each_wrong_word_and_insert_only_where_no_flaw_is_left():
    found = labels(judged((2, 11, 3, 4, 5), (6, 4, 7, 12, 5)), BOUNDARY)
    assert found.following == [6, PADDING, PADDING, PADDING, 7, END]
    assert found.deleted == [1, PADDING, 1, 0, 0, 0]
    assert found.missing == [0, 0, 0, 0, 2, 0]


@given(TEXTS, TEXTS)
def test_deleting_the_flaws_and_closing_the_gaps_gives_what_is_wanted(pieces, wanted):
    found, rng = stretches(pieces, wanted, BOUNDARY), random.Random(1)
    assert mended(found, rng, deleted=0, filled=0) == pieces
    assert {len(row) for row in labels(found, BOUNDARY)} == {len(pieces) - 1}
    closed, shown = gaps_to_fill([one._replace(flawed=()) for one in found], rng)
    assert closed == wanted
    assert len(closed) - len(shown) >= sum(bool(one.wanted) for one in found)
