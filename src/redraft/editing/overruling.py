"""When the glossary is about a literal, which then is ordinary text."""

import re

from redraft.core.spans import Span
from redraft.core.words import fold, has_inner_capital, token_key
from redraft.editing.parts import Part
from redraft.markup.literals.pairs import Certainty, Literal
from redraft.terms.matching import Term


class Overruling:
    def __init__(self, part: Part, draft: str) -> None:
        self._source, self._draft = part.source, draft
        self._entries = [entry for term in part.terms for entry in term.entries]
        self._targets = [entry.target for entry in self._entries if not entry.forbidden]
        occurrences = ((one.span, term) for term in part.binding for one in term.occurrences)
        self._by_offset = {offset: (span, term) for span, term in occurrences for offset in range(*span)}

    def overrules(self, literal: Literal) -> bool:
        if not literal.in_source:
            code = literal.in_draft[0].of(self._draft)
            return not _is_plain(code) and any(code in entry.source or code in entry.target for entry in self._entries)
        first = literal.in_source[0]
        text, touching = first.of(self._source), self._touching(literal)
        match literal.certainty:
            case Certainty.CODE:
                is_in_a_target = not _is_plain(text) and any(text in target for target in self._targets)
                return is_in_a_target or any(_spells_out(term, text) for term in touching.values())
            case Certainty.PHRASE:
                fills_it = any(span.length >= first.length or not self._is_inside(span, literal) for span in touching)
                return fills_it or any(_spaced(text) in _spaced(target) for target in self._targets)
            case Certainty.NOT_A_NOUN:
                whole = (term for span, term in touching.items() if span.length == first.length)
                return not any(_is_another_noun(term.preferred.target, text) for term in whole)
            case Certainty.WORD:
                is_in_the_way = touching or any(fold(text) in token_key(entry.target) for entry in self._entries)
                return not is_in_the_way or self._has_the_word(text)

    def _touching(self, literal: Literal) -> dict[Span, Term]:
        offsets = (offset for span in literal.in_source for offset in range(*span))
        return dict(filter(None, map(self._by_offset.get, offsets)))

    @staticmethod
    def _is_inside(occurrence: Span, literal: Literal) -> bool:
        return any(span.contains(occurrence) for span in literal.in_source)

    def _has_the_word(self, word: str) -> bool:
        """Whether an entry spells it so, as one for an acronym does."""
        is_in_a_target = word.isupper() and any(word in re.split(r"\W", target) for target in self._targets)
        return is_in_a_target or any(word in entry.source for entry in self._entries)


def _is_another_noun(target: str, word: str) -> bool:
    """An entry may be there just to give the word its capital."""
    return target[0].isupper() and "".join(token_key(target)) != word


def _is_plain(code: str) -> bool:
    """Whether only its context made a literal of it."""
    return code.replace(" ", "").isalpha() and not has_inner_capital(code)


def _spells_out(term: Term, code: str) -> bool:
    """Whether the entry is for this very code. For plain words, only one that keeps them shows that."""
    entry = term.preferred
    if _is_plain(code):
        return entry.source == entry.target == code
    # The entry "end user" is for "end-user" too.
    if all(word.isalpha() for word in code.split("-")):
        return _spaced(code).removesuffix("s") in _spaced(entry.source)
    return fold(code).removesuffix("s") in fold(entry.source)


def _spaced(text: str) -> str:
    return " ".join(token_key(text))
