import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from redraft.learning.networks.transformer import PADDING
from redraft.models.scheduling import side_by_side
from redraft.models.seq2seq.prompts import Prompt
from redraft.research.gru.model import _Reader, _Tree
from redraft.research.gru.network import STEP, Gru, GruConfig
from redraft.research.gru.training import with_steps


def network(attention):
    torch.manual_seed(0)
    gru = Gru(GruConfig(9, 6, True, True, attention)).eval().requires_grad_(False)
    gru.written[:] = True
    return gru


def test_a_step_is_equation_6_with_hard_attention():
    gru, draft, source = network("both"), torch.tensor([[3, 4, 1]]), torch.tensor([[5, 1]])
    contexts, first = gru.encode(draft, source)
    mt, src = (context.states[0] for context in contexts)
    torch.testing.assert_close(first[0], gru.initial(torch.cat([mt.mean(0), src.mean(0)])).tanh())

    between = gru.first_cell(torch.cat([gru.embedding.weight[7], mt[1]]), first[0])
    attended = [
        attention.energy((encoder.key(states) + attention.query(between)).tanh())[:, 0].softmax(0) @ states
        for attention, encoder, states in zip(gru.attentions, gru.encoders, (mt, src), strict=True)
    ]
    _, state = gru(torch.tensor([[7]]), torch.tensor([[1]]), contexts, first)
    torch.testing.assert_close(state[0], gru.second_cell(torch.cat(attended), between))


def test_padding_changes_nothing():
    gru, symbols, positions = network("both"), torch.tensor([[0, 3, STEP]]), torch.tensor([[0, 0, 1]])
    alone, padded = (
        gru(symbols, positions, *gru.encode(torch.tensor([[3, 4, 1, *more]]), torch.tensor([[5, 1, *more]])))[0]
        for more in ([], [PADDING] * 2)
    )
    torch.testing.assert_close(alone, padded)


def test_steps_pass_over_what_is_deleted_after_what_replaces_it():
    assert with_steps((8, 3, 4, 5, 1), (0, 3, 7, 5, 1)) == [0, 3, STEP, 7, STEP, 5, STEP, 1]


inner = st.lists(st.integers(2, 5), max_size=8)


@given(inner, inner)
def test_the_steps_spell_the_output_and_end_at_the_drafts_end(draft, output):
    symbols = with_steps((8, *draft, 1), (0, *output, 1))
    assert [symbol for symbol in symbols if symbol != STEP] == [0, *output, 1]
    assert symbols.count(STEP) == len(draft)


@pytest.mark.parametrize("attention", ["soft", "hard", "both"])
def test_the_scorer_gives_probabilities_of_pieces_alone_in_any_order(attention):
    def tree():
        return _Tree(_Reader(network(attention)), Prompt((5, 1), (), (), (8, 3, 4, 1)), [1], 0)

    prefixes = [(3, 4), (), (3, 7, 7), (3,)]
    rows = tree().next_log_probs(prefixes)
    assert np.exp(rows).sum(axis=1) == pytest.approx(1, abs=0.01)
    assert rows == pytest.approx(np.concatenate([tree().next_log_probs([one]) for one in prefixes]), abs=1e-4)


@pytest.mark.parametrize("attention", ["soft", "hard", "both"])
def test_segments_that_share_a_batch_score_as_they_do_alone(attention):
    gru = network(attention)
    gru.written[6:] = False
    reader = _Reader(gru)

    def rows(length):
        prompt = Prompt((*[5] * (7 - length), 1), (), (), (8, *[3] * length, 1))
        return _Tree(reader, prompt, [7], 0).next_log_probs([(3, 7), (4, 4, 3)])

    lengths = list(range(7)) * 3
    assert np.stack(list(side_by_side(rows, lengths))) == pytest.approx(np.stack(list(map(rows, lengths))), abs=1e-4)
