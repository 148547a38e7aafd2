"""A repair's changes, with English headings in title case and the article that a word's sound asks for."""

import re

from redraft.core.spans import Span
from redraft.core.words import capitalise, has_inner_capital
from redraft.languages import drafts
from redraft.languages.en.articles import follow_sound
from redraft.languages.en.tables import words

_SMALL_WORDS = words("prepositions") | {"a", "an", "the", "and", "or"}


class Draft(drafts.Draft):
    def put_term(self, span: Span, text: str, follows_sound: bool = True) -> None:
        first = self.tree.within(span)[0]
        if first.span.start < span.start and span.of(self.tree.text).islower():
            self.replace(span, text)
            return
        self.put(span, in_title_case(text) if self.is_title(span) else text)
        if follows_sound and first.span.start == span.start:
            follow_sound(self, first, text)

    def is_title(self, span: Span) -> bool:
        """Whether the words there have capitals that the start of a sentence does not explain."""
        inside = [
            token for token in self.tree.within(span) if token.lower not in _SMALL_WORDS and token.text[0].isalpha()
        ]
        if not inside or not all(token.text[0].isupper() for token in inside):
            return False
        plain = [token for token in inside if not has_inner_capital(token.text)]
        if any(
            self.tree.lower(token.index - 1).isalnum() or self.tree.lower(token.index - 1) == "," for token in plain
        ):
            return True
        others = [token for token in self.tree if token.text.isalpha() and token.lower not in _SMALL_WORDS]
        return len(others) > len(inside) and all(token.text[0].isupper() for token in others)


def in_title_case(text: str) -> str:
    def titled(match: re.Match[str]) -> str:
        is_small = match[0] in _SMALL_WORDS and match.start() > 0 and match.end() < len(text)
        return match[0] if is_small or has_inner_capital(match[0]) else capitalise(match[0])

    return re.sub(r"[\w'’]+", titled, text)
