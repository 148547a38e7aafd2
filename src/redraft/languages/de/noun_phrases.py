"""The determiner and the adjectives of a German noun: what they say about it, and declining them anew."""

from collections.abc import Sequence
from dataclasses import dataclass

from redraft.core.spans import Change, Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.languages.de.clauses import clause_at, is_subordinate
from redraft.languages.de.declension import (
    CONTRACTIONS,
    DETERMINERS,
    PREPOSITIONS,
    SLOTS,
    Case,
    CaseForm,
    Determiner,
    adjective_ending,
    split_ending,
)
from redraft.languages.de.paradigms import Noun
from redraft.languages.de.sentence import Sentence

COUNTS = ("beide", "mehrere", "viele")
_SHORT_FORMS = {long: short for short, long in CONTRACTIONS.items()}


def is_number(sentence: Sentence, index: int) -> bool:
    word = sentence.word(index)
    return (word[:1].isdigit() and "-" not in word) or (sentence.tag(index) == "CARD" and word.isalpha())


@dataclass(frozen=True, slots=True)
class NounPhrase:
    """The words that agree with a noun, by index. `first` is the leftmost of them, or the noun's own start.

    The second noun of "der Name und Typ" has the determiner of the first: that is `shared`.
    """

    sentence: Sentence
    first: int
    adjectives: tuple[int, ...] = ()
    has_determiner: bool = False
    penalty: float = 0.0
    shared: int | None = None

    @property
    def start(self) -> int:
        return self.first if self.shared is None else self.shared

    @property
    def article(self) -> str:
        word = self.sentence.lower(self.start)
        return CONTRACTIONS[word][1] if word in CONTRACTIONS else word

    @property
    def determiner(self) -> Determiner | None:
        return DETERMINERS[self.article] if self.has_determiner else None

    @property
    def preposition(self) -> str | None:
        sentence = self.sentence
        if self.has_determiner and sentence.lower(self.start) in CONTRACTIONS:
            return CONTRACTIONS[sentence.lower(self.start)][0]
        index = self.start - 1
        # A quotation mark shields a label from the preposition, and an asterisk does not.
        while sentence.word(index) == "*" or (not self.has_determiner and self._is_filler(index)):
            index -= 1
        word = sentence.lower(index)
        # "bis zu drei Listen" has the case that "drei Listen" would have.
        if word == "zu" and sentence.lower(index - 1) == "bis" and self._is_count(index + 1):
            word = sentence.lower(index - 2)
        return word if word in PREPOSITIONS and not self._is_conjunction(index) else None

    def _is_conjunction(self, index: int) -> bool:
        sentence, word = self.sentence, self.sentence.lower(index)
        if word in ("statt", "anstatt"):
            return clause_at(sentence, index).has_zu_infinitive
        return word in ("bis", "seit", "während") and sentence.opens_clause(index) and is_subordinate(sentence, index)

    def _is_filler(self, index: int) -> bool:
        is_adverb = bool(self.adjectives) and self.sentence.tag(index) in ("ADV", "ADJ(D)", "PTKNEG")
        return is_adverb or self.sentence.lower(index) in ("dessen", "deren") or self._is_count(index)

    def _is_count(self, index: int) -> bool:
        return is_number(self.sentence, index) or self.sentence.word(index) == PLACEHOLDER

    def slots(self, head: str, readings: Sequence[Noun], own_endings: Sequence[str] = ()) -> list[CaseForm]:
        """The cases, genders and numbers that all the words allow. Without readings the noun allows any."""
        endings = {split_ending(self.sentence.lower(index))[1] for index in self.adjectives} | set(own_endings)
        determiner = self.determiner

        def fits(slot: CaseForm) -> bool:
            ending = adjective_ending(determiner, slot)
            # After "beide" and in the dative a second adjective may be weak.
            if endings and not (ending in endings and endings <= {ending, "en"}):
                return False
            if determiner and determiner.form(slot) != self.article:
                return False
            if not determiner and not endings:
                if slot.case is Case.GENITIVE:
                    return False
                if slot.gender and any(noun.lemma == head and noun.gender is slot.gender for noun in readings):
                    return True
            return not readings or any(head in noun.forms(slot, ending) for noun in readings)

        slots = list(filter(fits, SLOTS))
        return [slot for slot in slots if slot.case in PREPOSITIONS.get(self.preposition or "", Case)] or slots

    @property
    def is_counted(self) -> bool:
        sentence = self.sentence
        words = range(self.first - 1, max(self.adjectives, default=self.first) + 2)
        return any(is_number(sentence, index) or sentence.lower(index).startswith(COUNTS) for index in words)

    def decline(self, slot: CaseForm, contract: bool = True) -> list[Change] | None:
        """The changes that make the determiner and the adjectives fit another slot. None if they cannot."""
        sentence, ending = self.sentence, adjective_ending(self.determiner, slot)
        changes = [sentence.with_ending(index, ending) for index in self.adjectives]
        if self.determiner and (article := self.determiner.form(slot)) != self.article:
            if not article and self.adjectives and sentence.word(self.first).istitle():
                return None
            changes += self._new_determiner(article, contract)
        return [change for change in changes if change.span.of(sentence.text) != change.text]

    def written_determiner(self, article: str) -> str:
        """The article, with the preposition if the draft has the two as one word."""
        if self.sentence.lower(self.start) not in CONTRACTIONS:
            return article
        preposition = self.preposition or ""
        return _SHORT_FORMS.get((preposition, article), f"{preposition} {article}")

    def _new_determiner(self, article: str, contract: bool) -> list[Change]:
        sentence, preposition = self.sentence, self.preposition or ""
        if self.shared is not None:
            start = sentence.words[self.first].span.start
            return [Change(Span(start, start), f"{self.written_determiner(article)} ".lstrip())]
        if sentence.lower(self.first) in CONTRACTIONS:
            return [sentence.rewrite(self.first, self.written_determiner(article))]
        short = _SHORT_FORMS.get((preposition, article))
        if contract and short and article != "das" and sentence.lower(self.first - 1) == preposition:
            return [sentence.rewrite(self.first - 1, short), sentence.remove(self.first)]
        return [sentence.rewrite(self.first, article) if article else sentence.remove(self.first)]
