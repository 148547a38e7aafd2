"""Which source word a word of the draft translates, by fast_align's model (Dyer et al. 2013)."""

from collections.abc import Iterable, Iterator

import numpy as np

from redraft.core.arrays import Floats
from redraft.learning.statistical.tokens import Tokens

_ITERATIONS, _LEAST_PROBABILITY = 5, 1e-3
_UNSEEN, _TENSION = 1e-4, 4.0
# A doubtful link would only make a word rarer.
_SURE = 0.8


class Lexicon:
    """The probability of a draft's word given a source word, in lower case."""

    def __init__(self, probabilities: dict[tuple[str, str], float]) -> None:
        self._probabilities = probabilities

    @classmethod
    def learnt(cls, pairs: Iterable[tuple[Tokens, Tokens]]) -> "Lexicon":
        """From sources and their drafts. Only this needs Thot."""
        from thot.alignment import FastAlignModel

        model = FastAlignModel()
        for source, draft in pairs:
            model.add_sentence_pair(_lower(source), _lower(draft))
        model.start_training()
        for _ in range(_ITERATIONS):
            model.train()
        model.end_training()
        return cls(
            {
                (model.get_src_word(source), model.get_trg_word(word)): probability
                for source in range(model.src_vocab_size)
                for word, probability in model.get_translations(source, _LEAST_PROBABILITY)
            }
        )

    @classmethod
    def from_lines(cls, lines: Iterable[str]) -> "Lexicon":
        return cls({(source, word): float(value) for source, word, value in (line.split("\t") for line in lines)})

    def lines(self) -> Iterator[str]:
        return (f"{source}\t{word}\t{value:.4g}" for (source, word), value in self._probabilities.items())

    def links(self, source: Tokens, draft: Tokens) -> Floats:
        """For each word of the draft, the probability that it translates each source word."""
        sources, known = _lower(source), self._probabilities
        scores = [known.get((one, word), 1 if one == word else _UNSEEN) for word in _lower(draft) for one in sources]
        down, across = ((np.arange(len(side)) + 0.5) / max(len(side), 1) for side in (draft, source))
        joint = np.reshape(scores, (len(draft), len(source))) * np.exp(-_TENSION * np.abs(down[:, None] - across))
        return np.asarray(joint / joint.sum(axis=1, keepdims=True), dtype=np.float32)

    def in_context(self, source: Tokens, draft: Tokens) -> Tokens:
        """The draft as word#source tokens (Béchara et al. 2011)."""
        return tuple(
            f"{word}#{source[row.argmax()].lower()}" if source and row.max() > _SURE else word
            for word, row in zip(draft, self.links(source, draft), strict=True)
        )


def _lower(tokens: Tokens) -> list[str]:
    """Half a surrogate pair has no UTF-8 form, which Thot needs."""
    return [token.lower().encode(errors="replace").decode() for token in tokens]
