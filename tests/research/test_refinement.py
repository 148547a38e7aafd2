import numpy as np

from redraft.research.levt.placing import Placing
from redraft.research.levt.refinement import OutputPiece, Refinement

# Piece 3 continues a word.
BOUNDARY = np.array([True, True, True, False, True])


class Rules:
    """By 1 nat it deletes each 0, and puts a 3, or failing that a 4, between a 1 and a 2."""

    def deletions(self, pieces):
        return np.array([[0, 1] if piece == 0 else [1, 0] for piece in pieces]).reshape(-1, 2)

    def insertions(self, pieces):
        return np.array([[0.0, 1] if gap == (1, 2) else [2, 0] for gap in zip((9, *pieces), (*pieces, 9), strict=True)])

    def fillings(self, pieces):
        return np.array([[0, 0, 0, 2, 1.0]] * pieces.count(None))

    def likelihood(self, pieces):
        return len(pieces) - 9 * pieces.count(0)


def refined(output, bonus=0, longest=10):
    return Refinement(bonus, BOUNDARY).run(Rules(), output, longest)


def test_it_deletes_then_inserts_and_fills():
    assert refined([OutputPiece(1), OutputPiece(0), OutputPiece(2)]) == (1, 3, 2)
    assert refined([]) == ()


def test_a_bonus_holds_it_back_and_a_long_output_is_given_up():
    assert refined([OutputPiece(0), OutputPiece(1), OutputPiece(2)], bonus=1.5) == (0, 1, 2)
    assert refined([OutputPiece(1), OutputPiece(2)], longest=2) is None


def test_a_protected_term_is_neither_deleted_nor_split_nor_lengthened():
    assert refined([OutputPiece(0, term=0), OutputPiece(1, term=0), OutputPiece(2, term=0)]) == (0, 1, 2)
    assert refined([OutputPiece(1, term=0), OutputPiece(2, term=1)]) == (1, 4, 2)


def test_a_gap_is_filled_although_no_one_number_of_pieces_is_likelier_than_none():
    class Unsure(Rules):
        def insertions(self, pieces):
            return np.log([[0.4, 0.25, 0.35] if not pieces else [1, 1e-9, 1e-9]] * (len(pieces) + 1))

    assert Refinement(0, BOUNDARY).run(Unsure(), [], 10) == (3, 3)


def copied(draft, terms, *affinities, marks=()):
    placing = Placing(BOUNDARY, np.isin(range(len(BOUNDARY)), marks))
    output = placing.placed(draft, terms, placing.places(draft, terms, [np.array(row) for row in affinities]))
    return [piece if term is None else (piece, term) for piece, term in output]


def test_a_term_replaces_the_whole_word_that_it_is_drawn_to():
    assert copied((0, 1, 3, 2), [(4,)], [0, 2, 1, 1]) == [0, (4, 0), 2]


def test_a_term_that_is_drawn_to_a_space_or_a_comma_goes_before_both():
    for affinities in ([0, 9, 0], [0, 0, 9]):
        assert copied((0, 1, 2), [(4,)], affinities, marks=(1, 2)) == [0, (4, 0), 1, 2]


def test_a_term_stays_where_the_draft_has_it_as_a_whole_word():
    assert copied((1, 3, 2, 1), [(4,), (1,)], [0, 0, 1, 9], [9, 9, 0, 0]) == [1, 3, (4, 0), (1, 1)]


def test_terms_that_find_no_word_go_last_in_their_order():
    assert copied((2,), [(4,), (1,), (0,)], [0], [0], [0]) == [(4, 0), (1, 1), (0, 2)]


def test_from_left_to_right_a_deleted_piece_takes_the_rest_of_its_word_along():
    start = [OutputPiece(piece) for piece in (0, 3, 3, 4, 3)]
    assert Refinement(0, BOUNDARY, left_to_right=True).run(Rules(), start, 10) == (4, 3)
    assert refined(start) == (3, 3, 4, 3)


def test_from_left_to_right_each_piece_of_a_gap_follows_from_the_one_before():
    class Counting(Rules):
        def insertions(self, pieces):
            return np.array([[0.0, 0, 0, 9] if not pieces else [9, 0, 0, 0]] * (len(pieces) + 1))

        def fillings(self, pieces):
            before = [left for left, piece in zip((None, *pieces), pieces, strict=False) if piece is None]
            return np.eye(5)[[1 if piece is None else piece + 1 for piece in before]]

    assert Refinement(0, BOUNDARY, left_to_right=True).run(Counting(), [], 10) == (1, 2, 3)
    assert Refinement(0, BOUNDARY).run(Counting(), [], 10) == (1, 1, 1)


def test_from_left_to_right_the_likeliest_round_counts_and_not_the_last():
    class Greedy(Rules):
        def deletions(self, pieces):
            return np.array([[0, 1] if at == 0 else [1, 0] for at in range(len(pieces))]).reshape(-1, 2)

    start = [OutputPiece(piece) for piece in (0, 4, 4)]
    assert Refinement(0, BOUNDARY, left_to_right=True).run(Greedy(), start, 10) == (4, 4)
    assert Refinement(0, BOUNDARY).run(Greedy(), start, 10) == ()


def test_from_left_to_right_a_gap_is_filled_although_it_is_rather_thought_to_be_none():
    class Doubtful(Rules):
        def insertions(self, pieces):
            return np.log([[0.7, 0.3] if not pieces else [1, 1e-9]] * (len(pieces) + 1))

    assert Refinement(0, BOUNDARY, left_to_right=True).run(Doubtful(), [], 10) == (3,)
    assert Refinement(0, BOUNDARY).run(Doubtful(), [], 10) == ()
