import numpy as np
import pytest

from redraft.models.seq2seq.scoring import log_probabilities
from redraft.models.seq2seq.scoring_model import Penalised
from redraft.research.combining.mert import Mert, Option, line_search
from redraft.research.combining.model import LogLinear


class Constant:
    def __init__(self, *row):
        self.row = row

    def next_log_probs(self, prefixes):
        return np.array([self.row] * len(prefixes), np.float32)


def test_members_are_weighted_and_new_pieces_penalised():
    both = LogLinear([Constant(-1, -2, -3), Constant(-5, -2, -7)], [0.75, 0.25])
    assert Penalised(both, {0}, 10, 1).next_log_probs([()]).tolist() == [[-1, -11, -13]]
    assert log_probabilities(both, [(2, 0), (1,)]).tolist() == [-6, -2]


@pytest.mark.parametrize("seed", range(10))
def test_the_line_search_is_exact(seed):
    generator = np.random.default_rng(seed)
    scores, slopes, errors = generator.normal(size=(6, 5)), *generator.integers(4, size=(2, 6, 5)).astype(float)

    def errors_at(step):
        return errors[np.arange(6), (scores + step * slopes).argmax(axis=1)].sum()

    least, step = line_search(scores, slopes, errors, -1, 1)
    assert least == errors_at(step) == min(map(errors_at, np.linspace(-1, 1, 2001)))


def test_mert_finds_the_weights_that_chose_the_references():
    features, true = np.random.default_rng(0).normal(size=(60, 8, 3)), np.array([0.8, 0.2, -0.5])

    def decode(weights):
        for rows in features:
            yield [Option(str(at), tuple(rows[at])) for at in np.argsort(-rows @ weights)[:3]]

    found = Mert(decode, lambda number, text: int(int(text) != (features[number] @ true).argmax()), 2).run(
        np.ones(3), 6
    )
    assert found == pytest.approx(true, abs=0.06)
