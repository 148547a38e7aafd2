"""A German noun term, and finding it in a draft."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from string import digits

from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.words import fold, has_inner_capital, longest_first, rest_of_word
from redraft.languages.de import compounds, persons, splitting
from redraft.languages.de.declension import ADJECTIVE_ENDINGS
from redraft.languages.de.paradigms import Noun
from redraft.languages.de.punctuation import FEMININE_ENDING
from redraft.languages.de.sentence import Sentence
from redraft.languages.de.spelling import with_swiss

_OPEN_HYPHEN = re.compile(r"-(?:(?<=\w-)[, ]|(?<= -)\w)")
_SHARED_HEAD = re.compile(r"(\w+)-(?:,| und| oder| bzw\.) (?=(?:\w+-,? (?:und |oder )?)*(\w+))")
_SHARED_MODIFIER = re.compile(r"(\w+)(?:,| und| oder| bzw\.) -(\w+)")


@dataclass(frozen=True)
class NounTerm:
    """Adjective stems, a head noun as the glossary spells it, and a tail that never changes ("Stand der Technik").

    `readings` are the paradigms that the head may have, the likeliest first.
    """

    head: str
    readings: tuple[Noun, ...]
    adjectives: tuple[str, ...] = ()
    tail: str = ""
    gender_is_known: bool = True
    # Whether the glossary writes it in lower case, as the draft then may.
    is_lower_case: bool = False

    def spell(self, form: str, ending: str = "") -> str:
        """The whole term, with the glossary's capitals on a lower-case form of its head."""
        head = "".join(
            letter.upper() if self.head[index : index + 1].isupper() else letter for index, letter in enumerate(form)
        )
        return " ".join([*(stem + ending for stem in self.adjectives), head]) + self.tail

    def guessed(self, noun: Noun, form: str) -> tuple[str, ...]:
        """A form of the head as `Repair.guessed` has it, unless the lexicon or the glossary confirms it."""
        return (replace(self, adjectives=(), tail="").spell(form),) if noun.is_guess and form != fold(self.head) else ()

    @cached_property
    def feminine(self) -> "NounTerm | None":
        """The term for a woman, if this is the one for a man."""
        noun = persons.feminine_of(self.readings[0])
        head = noun and replace(self, adjectives=(), tail="").spell(noun.lemma)
        return replace(self, head=head, readings=(noun,)) if noun and head else None

    @property
    def forms_compounds(self) -> bool:
        return not (self.adjectives or self.tail)

    @property
    def needs_hyphen(self) -> bool:
        """Whether it joins a compound by a hyphen, as acronyms and new loan words do."""
        return not self.head.isalpha() or has_inner_capital(self.head) or not self.readings[0].modifier

    @property
    def modifier(self) -> str:
        """Its usual form before the head of a compound."""
        return self.spell(self.readings[0].modifier or fold(self.head)).replace(" ", "-")

    @cached_property
    def _surfaces(self) -> frozenset[str]:
        forms = {form for noun in self.readings for form in noun.all_forms()} | {fold(self.head)}
        endings = ADJECTIVE_ENDINGS if self.adjectives else ("",)
        surfaces = {fold(self.spell(form, ending)) for form in forms for ending in endings}
        return with_swiss(surfaces | {surface.replace(" ", "-") for surface in surfaces})

    @cached_property
    def _modifiers(self) -> frozenset[str]:
        """The forms that may stand before the head of a compound."""
        if not self.forms_compounds:
            return frozenset()
        head = fold(self.head).replace(" ", "-")
        return with_swiss(
            [
                head.removesuffix("e") if len(head) > 4 else head,
                head + "s",
                head + "n",
                head + "en",
                *(noun.modifier or head for noun in self.readings),
            ]
        )

    def find(self, sentence: Sentence) -> list[Span]:
        found = [span for span in sentence.places(self._surfaces | self._modifiers) if self._stands_at(sentence, span)]
        return longest_first([*found, *self._in_ellipses(sentence.folded), *self._for_women(sentence)])

    def _for_women(self, sentence: Sentence) -> list[Span]:
        """Find "Kunde" in "Kundin" and in "Kund:innen"."""
        if not self.feminine:
            return []
        stems = sentence.places([fold(self.feminine.head).removesuffix("in")])
        marked = [span for span in stems if FEMININE_ENDING.match(sentence.text, span.end)]
        return self.feminine.find(sentence) + marked

    def _stands_at(self, sentence: Sentence, span: Span) -> bool:
        surface, written = span.of(sentence.folded), span.of(sentence.text)
        left, right = rest_of_word(sentence.folded, span)
        if has_inner_capital(self.head) and not written.isupper() and not has_inner_capital(written):
            return False
        if left and (self.adjectives or not compounds.may_precede(left, surface)):
            return False
        word, edges = left + surface + right, [len(left)] * bool(left) + [len(left + surface)] * bool(right)
        if word.isalpha() and not all(splitting.parts_at(word, edge) for edge in edges):
            return False
        if right:
            is_whole = (
                surface.startswith(fold(self.head)) or surface in self._surfaces or surface == self.readings[0].modifier
            )
            return (
                self.forms_compounds and compounds.may_follow(right) and (is_whole or edges[-1] in splitting.cuts(word))
            )
        if surface not in self._surfaces:
            return sentence.folded[span.end : span.end + 1] == "-"
        # "das Leben" is not "wir leben".
        start = span.start - len(left)
        if not sentence.text[start : span.end].islower() or sentence.text[start - 1 : start] == "-":
            return True
        return self.is_lower_case and sentence.word(sentence.index_at(span.start) - 1)[:1] in ("", PLACEHOLDER, *digits)

    def _in_ellipses(self, text: str) -> Iterator[Span]:
        """Find "Eingang" in "Ein- und Ausgang", and "Tischbein" in "Tischplatte und -bein"."""
        if "-" not in text or not _OPEN_HYPHEN.search(text):
            return
        for match in _SHARED_HEAD.finditer(text):
            rests = [surface[len(match[1]) :] for surface in self._surfaces if surface.startswith(match[1])]
            if any(len(rest) > 2 and match[2].endswith(rest) for rest in rests):
                yield Span(*match.span(1))
        for match in _SHARED_MODIFIER.finditer(text):
            rests = [surface[: -len(match[2])] for surface in self._surfaces if surface.endswith(match[2])]
            if any(len(rest) > 2 and match[1].startswith(rest) for rest in rests):
                yield Span(*match.span(2))
