"""An n-gram model with interpolated Kneser-Ney smoothing, stored in the ARPA format."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from redraft.learning.statistical.tokens import Tokens

START, END, UNKNOWN = "<s>", "</s>", "<unk>"

_TO_NATS = math.log(10)
_IMPOSSIBLE = -99 * _TO_NATS


class LanguageModel:
    """Natural logarithms: of each n-gram's last word given the others, and of each history's weight for backing off."""

    def __init__(self, log_probs: dict[Tokens, float], backoffs: dict[Tokens, float]) -> None:
        self._log_probs, self._backoffs, self.order = log_probs, backoffs, max(map(len, log_probs))

    @classmethod
    def learnt(cls, sentences: Iterable[Tokens], order: int) -> "LanguageModel":
        counts = [Counter[Tokens]() for _ in range(order + 1)]
        for sentence in sentences:
            words = (START, *sentence, END)
            for stop in range(2, len(words) + 1):
                counts[min(stop, order)][words[max(stop - order, 0) : stop]] += 1
        # A shorter n-gram counts once for each word that it follows.
        for length in range(order, 1, -1):
            counts[length - 1].update(gram[1:] for gram in counts[length])
        counts[1].setdefault((UNKNOWN,), 0)
        log_probs: dict[Tokens, float] = {(): -math.log(len(counts[1]))}
        backoffs: dict[Tokens, float] = {}
        for grams in counts[1:]:
            kinds, totals, followers = Counter(grams.values()), Counter[Tokens](), Counter[Tokens]()
            discount = (kinds[1] + 1) / (kinds[1] + 2 * kinds[2] + 2)
            for gram, count in grams.items():
                totals[gram[:-1]] += count
                followers[gram[:-1]] += count > 0
            backoffs |= {history: math.log(discount * followers[history] / totals[history]) for history in totals}
            for gram, count in grams.items():
                shorter = math.exp(backoffs[gram[:-1]] + log_probs[gram[1:]])
                log_probs[gram] = math.log(max(count - discount, 0) / totals[gram[:-1]] + shorter)
        del log_probs[()], backoffs[()]
        return cls(log_probs | {(START,): _IMPOSSIBLE}, backoffs)

    @classmethod
    def from_lines(cls, lines: Iterable[str]) -> "LanguageModel":
        log_probs, backoffs = {}, {}
        for line in filter(lambda line: "\t" in line, lines):
            log_prob, words, *backoff = line.split("\t")
            log_probs[gram := tuple(words.split(" "))] = float(log_prob) * _TO_NATS
            if backoff:
                backoffs[gram] = float(backoff[0]) * _TO_NATS
        if (UNKNOWN,) not in log_probs:
            raise ValueError(f"it lacks the word {UNKNOWN}")
        return cls(log_probs, backoffs)

    def lines(self) -> Iterator[str]:
        sizes = sorted(Counter(map(len, self._log_probs)).items())
        yield from ("\\data\\", *(f"ngram {length}={size}" for length, size in sizes))
        for length, _ in sizes:
            yield from ("", f"\\{length}-grams:")
            for gram in (gram for gram in self._log_probs if len(gram) == length):
                backoff = f"\t{self._backoffs[gram] / _TO_NATS:.4f}" if gram in self._backoffs else ""
                yield f"{self._log_probs[gram] / _TO_NATS:.4f}\t{' '.join(gram)}{backoff}"
        yield from ("", "\\end\\")

    def log_prob(self, history: Tokens, words: Tokens) -> float:
        """Of the words, one after the other."""
        total, known = 0.0, history + words
        for stop in range(len(history) + 1, len(known) + 1):
            gram = known[max(stop - self.order, 0) : stop]
            while gram not in self._log_probs:
                total += self._backoffs.get(gram[:-1], 0.0)
                gram = gram[1:] or (UNKNOWN,)
            total += self._log_probs[gram]
        return total

    def cross_entropy(self, sentence: Tokens) -> float:
        """In nats for each word, the end included."""
        return -self.log_prob((START,), (*sentence, END)) / (len(sentence) + 1)
