"""The clauses of a text, as far as punctuation and verbs show them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from redraft.languages.slavic.reading.phrases import Phrases
from redraft.languages.slavic.reading.words import SENTENCE_ENDS, Word

# The parts of a usage line are as unrelated as sentences.
_BARRIERS = SENTENCE_ENDS | frozenset("<>[]")
_CLAUSE_ENDS = _BARRIERS | frozenset(",;:()—–-")
# A clause's conjunction or relative pronoun is among its first words: ", в имени которого".
_OPENING = 3


class Sentence(Phrases):
    def clause(self, word: Word) -> list[Word]:
        return self._clauses[self._clause_numbers[word.index]]

    def clauses_between(self, earlier: Word, later: Word) -> int:
        """0 within one clause, and negative if the two are the other way round."""
        return self._clause_numbers[later.index] - self._clause_numbers[earlier.index]

    def sentences_between(self, one: Word, other: Word) -> int:
        return abs(self._sentence_numbers[one.index] - self._sentence_numbers[other.index])

    def earlier(self, word: Word) -> list[Word]:
        """The words of its sentence that come before it."""
        return [other for other in self.words[: word.index] if not self.sentences_between(other, word)]

    def later(self, word: Word) -> list[Word]:
        return [other for other in self.words[word.index + 1 :] if not self.sentences_between(other, word)]

    def predicates(self, words: Sequence[Word]) -> list[Word]:
        """Not the verb in "нажмите кнопку Создать", which is a name."""
        return [word for word in words if word.is_predicate and not self.is_label(word)]

    def predicates_of(self, word: Word) -> list[Word]:
        """Those of its clause, which may go on after another: "файл, который вы открыли, пуст"."""
        if own := self.predicates(self.clause(word)):
            return own
        if not self._is_interrupted(self.clause(word)) or self.predicates(self.earlier(word)):
            return []
        later = (clause for clause in self._clauses if not self.sentences_between(word, clause[0]))
        resumed = (clause for clause in later if self.clauses_between(word, clause[0]) > 1)
        return next(filter(None, (self.predicates(one) for one in resumed if not self.is_subordinate(one))), [])

    def is_subordinate(self, clause: Sequence[Word]) -> bool:
        return any(self.is_relative(word) or word.is_in("subordinators") for word in clause[:_OPENING])

    def verb_before(self, word: Word) -> Word | None:
        """The nearest verb or active participle of its clause, which may have it for an object."""
        # In "открывает ли программа файлы" the subject comes first.
        before = self.before_phrase(word)
        if before.is_in("question_particles") and self.before(before).has("Mood", "Ind"):
            return None
        for other in reversed(self.clause(word)):
            is_governor = other.is_verb or (other.has("Voice", "Act") and other not in self.modifiers(word))
            # A verb that is a name governs only the phrase right after it: "кнопка Изменить цвет".
            if other.index < word.index and is_governor and (other is before or not self.is_label(other)):
                return other
        return None

    def is_negated(self, verb: Word) -> bool:
        """By its own particle, or by that of a verb on which it depends."""
        verbs = (word for word in self.clause(verb) if word is verb or (word.index < verb.index and word.is_verb))
        return any(self.before(word).is_in("negations") for word in verbs)

    def _is_interrupted(self, clause: Sequence[Word]) -> bool:
        following = self.after(clause[-1])
        if clause[-1].text == "," and following.text:
            return following.is_attribute or self.is_subordinate(self.clause(following))
        return clause[-1].text == "("

    @cached_property
    def _sentence_numbers(self) -> list[int]:
        return list(accumulate((self._ends_sentence(word) for word in self.words), initial=0))

    def _ends_sentence(self, word: Word) -> bool:
        """The stop of an abbreviation does not."""
        is_abbreviation = word.text == "." and self.before(word).is_in("abbreviations")
        return word.text in _BARRIERS and not is_abbreviation

    @cached_property
    def _clause_numbers(self) -> list[int]:
        return [number for number, clause in enumerate(self._clauses) for _ in clause]

    @cached_property
    def _clauses(self) -> list[list[Word]]:
        """The runs of words between punctuation, and between two predicates that "and" joins."""
        runs: list[list[Word]] = [[]]
        for word in self.words:
            runs[-1].append(word)
            if word.text in _CLAUSE_ENDS and not (word.text == "," and self.modified(word)):
                runs.append([])
        return [clause for run in runs if run for clause in self._coordinated(run)]

    def _coordinated(self, run: list[Word]) -> Iterator[list[Word]]:
        start = 0
        for one, other in pairwise(map(run.index, self.predicates(run))):
            if joints := [at for at in range(one, other) if run[at].is_coordinator]:
                yield run[start : joints[-1]]
                start = joints[-1]
        yield run[start:]
