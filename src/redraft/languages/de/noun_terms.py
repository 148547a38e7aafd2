"""A German noun term, and finding it in a draft."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from redraft.core.spans import Span
from redraft.core.words import fold, has_inner_capital, longest_first, rest_of_word
from redraft.languages.de import compounds
from redraft.languages.de.declension import ADJECTIVE_ENDINGS
from redraft.languages.de.nouns import Noun
from redraft.languages.de.tagging import Sentence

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

    def spell(self, form: str, ending: str = "") -> str:
        """The whole term, with the glossary's capitals on a lower-case form of its head."""
        head = "".join(
            letter.upper() if self.head[index : index + 1].isupper() else letter for index, letter in enumerate(form)
        )
        return " ".join([*(stem + ending for stem in self.adjectives), head]) + self.tail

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
        return frozenset(surfaces | {s.replace(" ", "-") for s in surfaces} | {s.replace("ß", "ss") for s in surfaces})

    @cached_property
    def _modifiers(self) -> frozenset[str]:
        """The forms that may stand before the head of a compound."""
        if not self.forms_compounds:
            return frozenset()
        head = fold(self.head).replace(" ", "-")
        return frozenset([head + "s", head + "n", head + "en", *(noun.modifier or head for noun in self.readings)])

    def find(self, sentence: Sentence) -> list[Span]:
        found = [span for span in sentence.places(self._surfaces | self._modifiers) if self._stands_at(sentence, span)]
        return longest_first([*found, *self._in_ellipses(sentence.folded)])

    def _stands_at(self, sentence: Sentence, span: Span) -> bool:
        surface, written = span.of(sentence.folded), span.of(sentence.text)
        left, right = rest_of_word(sentence.folded, span)
        if has_inner_capital(self.head) and not written.isupper() and not has_inner_capital(written):
            return False
        if left and (self.adjectives or not compounds.may_precede(left, surface)):
            return False
        if right:
            return compounds.may_follow(right)
        if surface not in self._surfaces:
            return sentence.folded[span.end : span.end + 1] == "-"
        # "das Leben" is not "wir leben".
        return bool(left) or not written.islower() or self.head.islower() or sentence.text[span.start - 1] == "-"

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
