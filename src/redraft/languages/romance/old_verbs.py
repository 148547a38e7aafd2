"""The verb that a term is to replace, and what belongs to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.clitics import Clitics
from redraft.languages.romance.moods import Clause
from redraft.languages.romance.sentence import Sentence


@dataclass(frozen=True)
class OldVerb:
    """`phrase` has the indices of its words, the verb's first. `clitics` are written onto the verb."""

    sentence: Sentence
    phrase: Sequence[int]
    form: Form
    clitics: Clitics
    clause: Clause

    @property
    def head(self) -> int:
        return self.phrase[0]

    @property
    def is_participle(self) -> bool:
        return self.form.features["VerbForm"] == "Part"

    @cached_property
    def interruptions(self) -> list[int]:
        """The adverbs between the verb and the rest of its phrase."""
        return list(range(self.head + 1, min(self.sentence.after(self.head), self.phrase[-1])))

    @property
    def lemma(self) -> str:
        rest = (self.sentence.lower(at) for at in self.phrase[1:] if at not in self.interruptions)
        return " ".join([self.form.lemma, *rest]).replace("' ", "'")

    @cached_property
    def auxiliary(self) -> int | None:
        return self.sentence.auxiliary_of(self.head) if self.is_participle else None

    @cached_property
    def pronouns_before(self) -> list[int]:
        """Before the verb or its auxiliary, from right to left. A French subject is none of them."""
        sentence, found = self.sentence, []
        index = (self.head if self.auxiliary is None else self.auxiliary) - 1
        while sentence.is_in(index, "clitics") and sentence.chance(index, "ADP", "SCONJ") < 0.5:
            found.append(index)
            index -= 1
        is_finite = self.is_participle or self.form.features["VerbForm"] == "Fin"
        has_subject = (
            sentence.is_in(index, "negations") or sentence.is_noun(index) or sentence.chance(index, "PRON") > 0.5
        )
        if found and sentence.lower(found[-1]) in ("nous", "vous") and is_finite and not has_subject:
            found.pop()
        return found

    @property
    def has_object_pronoun(self) -> bool:
        words = [*self.clitics, *map(self.sentence.lower, self.pronouns_before)]
        return any(map(self.sentence.is_object_pronoun, words))

    @property
    def has_object_before(self) -> bool:
        """A pronoun, or the noun of a relative clause."""
        children = self.sentence.tree.children(self.sentence.tree.tokens[self.head])
        is_relative = any(one.relation == "obj" and self.sentence.is_in(one.index, "relatives") for one in children)
        return is_relative or self.has_object_pronoun

    @cached_property
    def is_passive(self) -> bool:
        """Also true of a participle beside its noun."""
        sentence = self.sentence
        if not self.is_participle or sentence.is_perfect_with_have(self.head) or self.pronouns_before:
            return False
        return self.form.lemma not in sentence.words("perfect with be") | sentence.words("perfect with either")
