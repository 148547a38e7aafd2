"""The changes that one repair gathers, in a language whose repairs add and move words."""

from collections.abc import Iterable

from redraft.core.ports import Repair
from redraft.core.spans import Change, Span
from redraft.core.trees import Token, Tree
from redraft.core.words import capitalise, has_inner_capital


class Draft:
    """Words change one by one, so that the tags between them stay where they are."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.guessed, self.doubt = tree, list[str](), 0.0
        self._texts: dict[Span, str] = {}
        self._capitals: set[int] = set()

    def capitalised(self, text: str) -> str:
        return capitalise(text)

    def has_own_capitals(self, word: str) -> bool:
        return has_inner_capital(word)

    def cased_like(self, model: str, text: str) -> str:
        return self.capitalised(text) if model[:1].isupper() else text

    def put(self, span: Span, text: str) -> None:
        """With the old word's capital, unless that was an acronym's."""
        old = span.of(self.tree.text)
        before = self.tree.text[: span.start].rstrip(" ")
        is_own_capital = self.has_own_capitals(old.split()[0]) and before[-1:].isalnum()
        keeps_spelling = is_own_capital or self.has_own_capitals(text.split()[0])
        self._texts[span] = text if keeps_spelling else self.cased_like(old, text)

    def replace(self, span: Span, text: str) -> None:
        self._texts[span] = text

    def rewrite(self, token: Token, text: str) -> None:
        if text != token.lower:
            self._texts[token.span] = self.cased_like(token.text, text)

    def remove(self, token: Token) -> None:
        """The word goes with one of its spaces. If it had a capital, the next word gets that."""
        start, end = token.span
        if self.tree.text[start - 1 : start] == " " and not token.text[0].isupper():
            self._texts[Span(start - 1, end)] = ""
        else:
            end += self.tree.text[end : end + 1] == " "
            self._texts[Span(start, end)] = ""
            self._capitals.update([end] * token.text[0].isupper())

    def insert_after(self, token: Token, text: str) -> None:
        self._insert(token.span.end, " " + text)

    def insert_before(self, token: Token, text: str) -> None:
        self._insert(token.span.start, text + " ")

    def _insert(self, at: int, text: str) -> None:
        self._texts[Span(at, at)] = self._texts.get(Span(at, at), "") + text

    def repair(self, doubt: float, choices: Iterable[tuple[Repair, ...]] = ()) -> Repair:
        texts = dict(self._texts)
        for at in self._capitals:
            span = next((span for span in texts if span.start == at), Span(at, at + 2))
            texts[span] = self.capitalised(texts.get(span, span.of(self.tree.text)))
        changes = tuple(Change(span, text) for span, text in texts.items() if text != span.of(self.tree.text))
        return Repair(changes, self.doubt + doubt, tuple(choices), tuple(self.guessed))
