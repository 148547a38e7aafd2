import numpy as np

from redraft.decoding.refinement import Refinement, Slot

# Piece 3 continues a word.
BOUNDARY = np.array([True, True, True, False, True])


class Rules:
    """By 1 nat it deletes each 0, and puts a 3, or failing that a 4, between a 1 and a 2."""

    def deletions(self, pieces):
        return np.array([[0, 1] if piece == 0 else [1, 0] for piece in pieces]).reshape(-1, 2)

    def insertions(self, pieces):
        return np.array([[0.0, 1] if gap == (1, 2) else [1, 0] for gap in zip((9, *pieces), (*pieces, 9), strict=True)])

    def fillings(self, pieces):
        return np.array([[0, 0, 0, 2, 1.0]] * pieces.count(None))


def refined(slots, bonus=0, longest=10):
    return Refinement(bonus, BOUNDARY).run(Rules(), slots, longest)


def test_it_deletes_then_inserts_and_fills():
    assert refined([Slot(1), Slot(0), Slot(2)]) == (1, 3, 2)
    assert refined([]) == ()


def test_a_bonus_holds_it_back_and_a_long_output_is_given_up():
    assert refined([Slot(0), Slot(1), Slot(2)], bonus=1.5) == (0, 1, 2)
    assert refined([Slot(1), Slot(2)], longest=2) is None


def test_a_protected_term_is_neither_deleted_nor_split_nor_lengthened():
    assert refined([Slot(0, term=0), Slot(1, term=0), Slot(2, term=0)]) == (0, 1, 2)
    assert refined([Slot(1, term=0), Slot(2, term=1)]) == (1, 4, 2)
