"""How numerals govern their nouns.

A counted phrase is a plural in the case that its place asks for. If that is the nominative or accusative, the numeral
may put the noun in the genitive, and the feature `Counted` then says which number that genitive has.
"""

from abc import ABC, abstractmethod
from enum import Enum, auto

from redraft.core.stand_ins import PLACEHOLDER
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, INHERENT
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.words import Word

COUNTED = "Counted"
DIRECT_CASES = ("Nom", "Acc")


class Size(Enum):
    ONE = auto()
    FEW = auto()
    MANY = auto()
    UNKNOWN = auto()


def in_genitive(features: Features, number: str = "Plur") -> Features:
    return {**only(features, INHERENT), "Case": "Gen", "Number": number}


class Counting(ABC):
    @abstractmethod
    def genitives(self, sentence: Sentence, numeral: Word, features: Features) -> list[str | None]:
        """The values that `Counted` may have in a direct case, the usual one first. With None the noun just agrees."""

    @abstractmethod
    def of_attribute(self, features: Features, after_numeral: bool) -> list[Features]:
        """What an adjective of the phrase may have, the usual first."""

    @abstractmethod
    def of_numeral(self, features: Features) -> Features: ...

    def of_predicate(self, features: Features, form: Form) -> Features:
        return {**only(features, ("Number", *INHERENT)), "Person": "3"}

    def of_noun(self, features: Features) -> Features:
        return in_genitive(features, features[COUNTED]) if COUNTED in features else only(features, AGREEING)

    def size(self, sentence: Sentence, numeral: Word) -> Size:
        if numeral.text == PLACEHOLDER:
            return Size.UNKNOWN
        if not numeral.text[0].isdigit():
            return Size.FEW if numeral.is_in("few") else Size.MANY
        if not numeral.text.isdecimal():
            return Size.UNKNOWN
        tens, units = divmod(int(numeral.text[-2:]), 10)
        if tens == 1 or units not in (1, 2, 3, 4):
            return Size.MANY
        return Size.ONE if units == 1 else Size.FEW

    def is_simple(self, sentence: Sentence, numeral: Word) -> bool:
        """One word, unlike "22" and "двадцать два"."""
        return numeral.text.isalpha() and not sentence.before(numeral).is_numeral

    def recounted(self, sentence: Sentence, noun: Word, old: Features, new: Features) -> Features:
        """The new features, with what the noun's numeral makes of them."""
        new = only(new, AGREEING)
        numeral = sentence.numeral(noun)
        if not numeral or new["Number"] != "Plur" or new["Case"] not in DIRECT_CASES:
            return new
        if self.size(sentence, numeral) is Size.UNKNOWN:
            genitives = [old.get(COUNTED)]
        else:
            genitives = self.genitives(sentence, numeral, new)
        is_as_before = only(old, INHERENT) == only(new, INHERENT) and old.get(COUNTED) in genitives
        genitive = old.get(COUNTED) if is_as_before else genitives[0]
        return {**new, COUNTED: genitive} if genitive else new
