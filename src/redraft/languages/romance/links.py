"""The chance that a word agrees with a noun: the parser's links, counted only where gender and number allow them."""

from collections.abc import Iterable

from redraft.languages.agreement.paradigms import Features
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.sentence import Sentence

# The weight of being in the same sentence at all, beside the parser's probabilities.
_ANYWHERE, _NEGLIGIBLE = 0.004, 0.001
# What remains of a link to a word that cannot agree, and of no link for a word that must agree with something.
_IMPOSSIBLE, _UNLINKED = 0.01, {"Masc": 0.2, "Fem": 0.02}


class Links:
    """To the noun at `head`, whose phrase runs from `first` to `last`.

    `group` has the words that stand for the noun or agree with it, each with the chance that it does. A link to one
    of them is a link to the noun.
    """

    def __init__(self, sentence: Sentence, head: int, phrase: Iterable[int], features: Features) -> None:
        self.sentence, self.head, self.features = sentence, head, features
        self.group = dict.fromkeys(phrase, 1.0)
        self.first, self.last = min(self.group), max(self.group)
        # The masculine singular is also the form of a word that agrees with nothing.
        self.is_unmarked = features == CELLS[0]
        has_preposition = bool(sentence.preposition(self.first)) and not sentence.opens_bare_phrase(self.first)
        self.is_complement = has_preposition or sentence.is_in(self.first - 1, "prepositions")

    def share(self, index: int) -> float:
        return self.group.get(index, 0.0)

    def by_parser(self, index: int) -> float:
        chances = self.sentence.tree.tokens[index].agreement_chances
        return sum(chances[at] * share for at, share in self.group.items())

    def chance(self, index: int, weight: float = 0.0, against: float = 0.0, auxiliary: int | None = None) -> float:
        """`weight` and `against` are what the word's place says. Its `auxiliary` has the same subject."""
        sentence, chances = self.sentence, self.sentence.tree.tokens[index].agreement_chances
        own = weight + _ANYWHERE * (not sentence.stops_between(*sorted((index, self.head))))
        unlinked = max(1 - sum(chances), 0.0) * (1.0 if self.is_unmarked else _UNLINKED[self.features["Gender"]])
        others = against + unlinked + _NEGLIGIBLE
        if auxiliary is not None:
            chances = list(map(max, chances, sentence.tree.tokens[auxiliary].agreement_chances))
        for at, chance in enumerate(chances):
            if chance > _NEGLIGIBLE:
                own += chance * self.share(at)
                others += chance * (1 - self.share(at)) * (1.0 if sentence.may_have(at, self.features) else _IMPOSSIBLE)
        return own / (own + others)

    def has_rival_above(self) -> bool:
        """Whether the noun completes another that fits too, as "seguridad" does in "la copia de seguridad antigua"."""
        sentence, index = self.sentence, self.first - 1
        if not (self.is_complement or sentence.is_noun(index)):
            return False
        while not (sentence.is_noun(index) and sentence.may_have(index, self.features)):
            is_nominal = sentence.is_noun(index) or sentence.determiners(index) or sentence.adjectives(index)
            if not (is_nominal or sentence.preposition(index)):
                return False
            index -= 1
        return True
