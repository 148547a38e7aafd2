"""Stack decoding from left to right. Words change their order only inside a phrase."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from redraft.learning.statistical.language_model import END, START, LanguageModel
from redraft.learning.statistical.tokens import Tokens, join
from redraft.research.combining.mert import Option
from redraft.research.phrase_based.phrases import Phrase, PhraseTable

# With the weights that tuning starts from. The length bonus, the penalty and the keep bonus come after these.
FEATURES = {"language_model": 0.2, "direct": 0.4, "inverse": 0.1, "rarity": 0.2, "phrases": 0.1}


class KeyedWord(NamedTuple):
    """A word of the draft, and its key in the table. One without a key must stay."""

    word: str
    key: str | None


class _Step(NamedTuple):
    """A way to cover the draft up to `stop`, with all features but the language model's."""

    stop: int
    target: Tokens
    features: tuple[float, ...]


class _Hypothesis(NamedTuple):
    score: float
    words: Tokens
    steps: tuple[_Step, ...]


@dataclass(frozen=True, slots=True)
class PhraseDecoder:
    table: PhraseTable
    language_model: LanguageModel
    weights: Sequence[float]
    beam: int

    def run(self, keyed: Sequence[KeyedWord]) -> list[Option]:
        """The outputs that reach the end, the best first. A stack has the best way to each output of so many words."""
        stacks: list[dict[Tokens, _Hypothesis]] = [{} for _ in range(len(keyed) + 2)]
        stacks[0][START,] = _Hypothesis(0.0, (START,), ())
        for start, stack in enumerate(stacks[:-1]):
            best = sorted(stack.values(), reverse=True)[: self.beam]
            for step in self._steps(keyed, start):
                own = float(np.dot(self.weights[1:], step.features))
                fluency: dict[Tokens, float] = {}
                for old in best:
                    if (history := old.words[-self.language_model.order :]) not in fluency:
                        fluency[history] = self.weights[0] * self.language_model.log_prob(history, step.target)
                    new = _Hypothesis(old.score + own + fluency[history], old.words + step.target, (*old.steps, step))
                    stacks[step.stop][new.words] = max(new, stacks[step.stop].get(new.words, new))
            stack.clear()
        return [self._option(one) for one in sorted(stacks[-1].values(), reverse=True)]

    def _steps(self, keyed: Sequence[KeyedWord], start: int) -> Iterator[_Step]:
        if start == len(keyed):
            yield _Step(start + 1, (END,), (0.0,) * (len(self.weights) - 1))
        given = {word for word, _ in keyed}
        for stop in range(start + 1, min(start + self.table.longest, len(keyed)) + 1):
            words, keys = zip(*keyed[start:stop], strict=True)
            phrases = self.table.phrases.get(keys, [])
            # A word can always stay, as an unknown one does.
            if len(words) == 1 and all(phrase.target != words for phrase in phrases):
                rest = float(np.log(max(1 - sum(np.exp([phrase.direct for phrase in phrases])), 0.01)))
                phrases = [*phrases, Phrase(words, rest, 0.0, 1)]
            for target, direct, inverse, frequency in phrases:
                new = sum(word not in given for word in target)
                yield _Step(stop, target, (direct, inverse, -1 / frequency, -1, len(target), -new, -(target != words)))

    def _option(self, finished: _Hypothesis) -> Option:
        fluency = self.language_model.log_prob(finished.words[:1], finished.words[1:])
        others = np.sum([step.features for step in finished.steps], axis=0).tolist()
        return Option(join(finished.words[1:-1]), (fluency, *others))
