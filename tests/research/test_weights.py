import numpy as np
import pytest

from redraft.models.seq2seq.scoring import log_probabilities
from redraft.models.seq2seq.scoring_model import Penalised
from redraft.research.combining.mert import Mert, Option, line_search
from redraft.research.combining.model import LogLinear

TRUE_WEIGHTS = np.array([0.8, 0.2, -0.5])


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


def tuned(start, tunes_all):
    features = np.random.default_rng(0).normal(size=(60, 8, 3))

    def decode(weights):
        for rows in features:
            yield [Option(str(at), tuple(rows[at])) for at in np.argsort(-rows @ weights)[:3]]

    def errors(number, text):
        return int(int(text) != (features[number] @ TRUE_WEIGHTS).argmax())

    return Mert(decode, errors, 2, tunes_all).run(np.array(start, float), 6)


def test_mert_finds_the_weights_that_chose_the_references():
    assert tuned([1, 1, 1], tunes_all=True) == pytest.approx(TRUE_WEIGHTS, abs=0.06)


def test_mert_can_leave_all_but_the_models_weights_alone():
    first, second, rest = tuned([1, 1, 0], tunes_all=False)
    assert first > 2 * second
    assert rest == 0
