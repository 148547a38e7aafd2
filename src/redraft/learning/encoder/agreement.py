"""Which word each word of a treebank's sentence agrees with. The parser learns this beside the tree.

Agreement reaches over several links, as from "sent" by way of its subject "which" to "the file". One link that the
parser predicts directly is surer than such a chain.
"""

from collections.abc import Sequence
from dataclasses import dataclass

# Beside these, a participle does not agree with the subject.
_HAVE = frozenset("haber avoir avere ter haver hebben haben have".split())
_RELATIVES = frozenset("который który který jenž jaki lequel cual quale qual cujo cuyo".split())
# Their gender is that of a plural which they pick from: "una de las carpetas".
_PICKING = frozenset(["NUM", "PRON", "DET"])
_OF = frozenset("de di из z van".split())


@dataclass(frozen=True, slots=True)
class GoldWord:
    """`head` is an index, or None for the root."""

    lemma: str
    pos: str
    features: dict[str, str]
    head: int | None
    relation: str

    @property
    def role(self) -> str:
        return self.relation.partition(":")[0]


class GoldTree:
    def __init__(self, words: Sequence[GoldWord], language: str) -> None:
        self.words, self._language = words, language

    def agrees_with(self, index: int) -> int | None:
        other = self._controller(index)
        if other is None or other == index:
            return None
        genders = [set(self.words[at].features.get("Gender", "").split(",")) - {""} for at in (index, other)]
        return None if all(genders) and genders[0].isdisjoint(genders[1]) else other

    def children(self, index: int, *roles: str) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.head == index and (not roles or word.role in roles)]

    def _controller(self, index: int) -> int | None:
        word = self.words[index]
        if (antecedent := self._antecedent(index)) is not None:
            return antecedent
        if word.role in ("det", "amod", "nummod") or (word.relation == "nmod:poss" and word.pos in ("PRON", "DET")):
            return word.head
        if word.role in ("aux", "cop") and word.head is not None:
            is_fixed = word.features.get("VerbForm") in ("Inf", "Ger")
            is_fixed |= word.features.get("VerbForm") == "Part" and self._language not in ("it", "cs")
            return None if is_fixed else self._subject(word.head)
        if word.pos in _PICKING:
            return self._picked_from(index)
        if word.pos not in ("ADJ", "VERB", "AUX") or word.features.get("VerbForm") in ("Inf", "Ger", "Conv"):
            return None
        if word.features.get("VerbForm") == "Part" and self._is_perfect_with_have(index):
            # French: "les fichiers que vous avez choisis".
            objects = map(self._antecedent, self.children(index, "obj"))
            return next(objects, None) if self._language == "fr" else None
        return self._subject(index)

    def _subject(self, index: int) -> int | None:
        """The noun of which a verb or an adjective is said."""
        word = self.words[index]
        if subjects := self.children(index, "nsubj"):
            antecedent = self._antecedent(subjects[0])
            return subjects[0] if antecedent is None else antecedent
        if word.head is None or self.children(index, "csubj"):
            return None
        is_attribute = word.pos == "ADJ" or word.features.get("VerbForm") == "Part"
        is_attribute &= not self.children(index, "aux", "cop", "mark")
        if word.role == "amod" or (word.role == "acl" and is_attribute):
            return word.head
        if word.role == "xcomp" and is_attribute and (objects := self.children(word.head, "obj")):
            return objects[0]
        if word.role in ("conj", "xcomp") or (word.role == "advcl" and is_attribute):
            return self._subject(word.head)
        return None

    def _antecedent(self, index: int) -> int | None:
        """The noun that a relative pronoun stands for."""
        word = self.words[index]
        is_relative = "Rel" in word.features.get("PronType", "") or word.lemma in _RELATIVES
        if word.pos not in ("PRON", "DET") or not (is_relative or word.lemma in ("que", "qui", "che", "die", "dat")):
            return None
        if word.role == "det":
            return None
        while word.head is not None:
            word = self.words[word.head]
            if word.role == "acl":
                return word.head
        return None

    def _is_perfect_with_have(self, index: int) -> bool:
        word = self.words[index]
        auxiliaries = [self.words[at].lemma for at in self.children(index, "aux", "cop")]
        if not auxiliaries and word.role == "conj" and word.head is not None:
            return self._is_perfect_with_have(word.head)
        return bool(auxiliaries) and _HAVE.issuperset(auxiliaries)

    def _picked_from(self, index: int) -> int | None:
        for other in self.children(index, "nmod"):
            is_plural = self.words[other].features.get("Number") == "Plur"
            if is_plural and any(self.words[at].lemma in _OF for at in self.children(other, "case")):
                return other
        return None
