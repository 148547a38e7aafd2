"""Terms in a language whose nouns have one form, and whose words have no spaces between them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from redraft.core.ports import Analyser
from redraft.core.spans import Span
from redraft.core.trees import Token
from redraft.core.words import fold
from redraft.languages.phrasing import OTHER, Headword, Phrasing, Tagged, Word
from redraft.languages.unspaced.lattice import Kind, Piece

_HYPHENATED = re.compile(r"\w+(?:-\w+)+", re.ASCII)
_SPACE_BESIDE_IDEOGRAPH = re.compile("(?<![ -ɏ]) | (?![ -ɏ])")


class UnspacedPhrasing(Phrasing, ABC):
    @abstractmethod
    def _pieces(self, text: str, analyser: Analyser) -> Sequence[Piece]: ...

    @abstractmethod
    def _kind(self, text: str, piece: Piece, token: Token) -> str:
        """Of a content word. The token is that of its first character."""

    def tagged(self, text: str, analyser: Analyser) -> Tagged:
        tree = analyser.parse(text, self.code)
        pieces: list[Piece] = []
        for piece in self._pieces(text, analyser):
            if piece.kind is Kind.SPACE or not tree.within(piece.span):
                continue
            if pieces and _HYPHENATED.fullmatch(text, pieces[-1].span.start, piece.span.end):
                pieces[-1] = pieces[-1]._replace(span=Span(pieces[-1].span.start, piece.span.end))
            else:
                pieces.append(piece)
        tokens = [tree.within(piece.span)[0] for piece in pieces]
        words = []
        for piece, token in zip(pieces, tokens, strict=True):
            word = piece.span.of(text)
            is_content = piece.is_content and word[0].isalpha() and not (word.isascii() and len(word) == 1)
            words.append(Word(word, self._kind(text, piece, token) if is_content else OTHER))
        return Tagged(text, words, [piece.span for piece in pieces], tokens)

    def _kinds(self, word: str) -> str:
        return ""

    def _noun(self, words: Sequence[Word], head: int, plural: bool) -> Headword | None:
        text = _SPACE_BESIDE_IDEOGRAPH.sub("", " ".join(word.text for word in words))
        return Headword(text, tuple(fold(word.text) for word in words))
