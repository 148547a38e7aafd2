"""A translation model as a `Ranker`."""

from collections.abc import Callable, Sequence

from redraft.core.arrays import Floats
from redraft.core.ports import Hint
from redraft.models.seq2seq.protocols import Model
from redraft.models.seq2seq.scoring import score_alternatives

_LOOKAHEAD = 4


class TranslationRanker:
    """The model is not shown the draft: it would copy its stale articles and pronouns."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def scorer(self, source: str, hints: Sequence[Hint]) -> Callable[[Sequence[str]], Floats]:
        state = self._model.start(source, hints)
        return lambda texts: score_alternatives(state, list(map(self._model.pieces, texts)), _LOOKAHEAD)
