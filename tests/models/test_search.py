import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from redraft.models.seq2seq.beam import BeamSearch
from redraft.models.seq2seq.guided import guided_greedy
from redraft.models.seq2seq.protocols import ScorerState
from redraft.models.seq2seq.scoring import log_probabilities, score_alternatives

END = 0
outputs = st.lists(st.integers(1, 5), max_size=12).map(lambda pieces: (*pieces, END))


class Wanting(ScorerState):
    """A model that prefers one output by 2 nats a piece, and is otherwise random."""

    def __init__(self, wanted):
        self.wanted, self.calls = wanted, 0

    def next_log_probs(self, prefixes):
        self.calls += 1
        rows = np.array([np.random.default_rng([1, *prefix]).uniform(-4, -3, 6) for prefix in prefixes])
        for row, prefix in zip(rows, prefixes, strict=True):
            row[self.wanted[min(len(prefix), len(self.wanted) - 1)]] = -1
        return rows


@given(outputs, outputs, st.sampled_from([0.0, 2.5]))
def test_the_stride_does_not_change_the_result(wanted, draft, bonus):
    assert guided_greedy(Wanting(wanted), draft, bonus) == guided_greedy(Wanting(wanted), draft, bonus, stride=1)


def test_without_a_bonus_the_model_decides_and_with_a_large_one_the_draft():
    wanted, draft = (1, 2, 5, 3, 4, END), (1, 2, 3, 4, END)
    assert guided_greedy(Wanting(wanted), draft, 0) == wanted
    assert guided_greedy(Wanting(wanted), draft, 10) == draft


@pytest.mark.parametrize(("wanted", "calls"), [((1, 2, 3, 4, 5), 1), ((1, 2, 4, 5), 2), ((4, 5, 1, 2, 3), 3)])
def test_a_stretch_of_the_draft_takes_one_call_even_if_it_has_moved(wanted, calls):
    model = Wanting((*wanted, END))
    assert guided_greedy(model, (1, 2, 3, 4, 5, END), 0) == model.wanted
    assert model.calls == calls


def test_a_loop_gives_no_output():
    assert guided_greedy(Wanting((1,)), (2, END), 0) is None


@given(st.lists(outputs, min_size=2, max_size=4))
def test_alternatives_differ_as_their_whole_log_probabilities_do(alternatives):
    model = Wanting((1, 2, END))
    whole = np.array(
        [sum(model.next_log_probs([one[:at]])[0, one[at]] for at in range(len(one))) for one in alternatives]
    )
    scores = score_alternatives(model, alternatives, lookahead=20)
    assert scores - scores[0] == pytest.approx(whole - whole[0], abs=1e-3)


BOUNDARY = np.array([True, True, True, True, True, False])


def best_of(search, model, draft, longest, forced=(), free=()):
    return search.ranked(model, draft, longest, forced, free)[0].output


@given(outputs, outputs)
def test_a_beam_of_one_is_at_least_as_good_as_greedy(wanted, draft):
    found = best_of(BeamSearch(1, 0, BOUNDARY), Wanting(wanted), draft, 40)
    greedy = guided_greedy(Wanting(wanted), draft, 0)
    # The beam also remembers an earlier end that scored better.
    assert greedy is None or found[:-1] == greedy[: len(found) - 1]


@given(outputs, outputs, st.sampled_from([0.5, 2.5]))
def test_the_bonus_is_lost_for_each_edit_and_no_output_scores_below_the_draft(wanted, draft, bonus):
    model = Wanting(wanted)
    best = BeamSearch(2, bonus, BOUNDARY).ranked(model, draft, 40, (), ())[0]
    own, drafts = log_probabilities(model, [best.output, draft])
    assert best.score == pytest.approx(own - bonus * Levenshtein.distance(best.output, draft), abs=1e-4)
    assert best.score >= drafts - 1e-4


class Table:
    """Its likeliest first piece leads nowhere good."""

    def next_log_probs(self, prefixes):
        rows = {(): [0.01, 0.55, 0.41, 0.01, 0.01, 0.01], (1,): [0.2, 0.16, 0.16, 0.16, 0.16, 0.16]}
        return np.log([rows.get(prefix, [0.95, 0.01, 0.01, 0.01, 0.01, 0.01]) for prefix in prefixes])


def test_a_wider_beam_finds_the_likelier_output():
    assert [best_of(BeamSearch(width, 0, BOUNDARY), Table(), (END,), 5) for width in (1, 2)] == [(1, END), (2, END)]


@pytest.mark.parametrize("width", [1, 4])
def test_a_long_translation_does_not_lose_to_an_early_end(width):
    class Unfinished(Wanting):
        def next_log_probs(self, prefixes):
            rows = super().next_log_probs(prefixes)
            return np.where(rows < -1, rows - 5, rows)

    wanted = (*(1, 2, 3, 4) * 5, END)
    assert best_of(BeamSearch(width, 0, BOUNDARY), Unfinished(wanted), (END,), 40) == wanted


@given(outputs, st.lists(st.tuples(st.integers(1, 4), st.just(5)), min_size=1, max_size=2))
def test_forced_phrases_are_there_as_whole_words_and_as_often_as_asked(wanted, phrases):
    found = best_of(BeamSearch(3, 0, BOUNDARY), Wanting(wanted), wanted, 40, phrases)
    for phrase in phrases:
        places = [at for at in range(len(found) - 2) if found[at : at + 2] == phrase and BOUNDARY[found[at + 2]]]
        assert len(places) >= phrases.count(phrase)


def test_the_bonus_does_not_hold_back_a_term_that_was_asked_for():
    wanted, draft, search = (1, 4, 5, 3, END), (1, 2, 3, END), BeamSearch(2, 10, BOUNDARY)
    assert best_of(search, Wanting(wanted), draft, 40) == draft
    assert best_of(search, Wanting(wanted), draft, 40, free=[(4, 5)]) == wanted
