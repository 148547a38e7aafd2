"""Chinese terms. Every word is its own dictionary form."""

from collections.abc import Sequence

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Analyser
from redraft.core.trees import Token
from redraft.languages.phrasing import ADJECTIVE, NOUN, OTHER, VERB, Headword, Tagged
from redraft.languages.unspaced.lattice import Piece
from redraft.languages.unspaced.phrasing import UnspacedPhrasing
from redraft.languages.zh.segmenting import words_of

_CLASSES = {"NOUN": NOUN, "PROPN": NOUN, "X": NOUN, "PART": NOUN, "ADJ": ADJECTIVE, "VERB": VERB}


class ChinesePhrasing(UnspacedPhrasing):
    def verb(self, tagged: Tagged, first: int, last: int) -> Headword | None:
        words = tagged.words[first : last + 1]
        text = "".join(word.text for word in words)
        is_verb = len(words) < 3 and any(word.kind == VERB for word in words) and not text.isascii()
        return Headword(text, (text,), PartOfSpeech.VERB) if is_verb else None

    def _pieces(self, text: str, analyser: Analyser) -> Sequence[Piece]:
        return words_of(text, analyser)

    def _kind(self, text: str, piece: Piece, token: Token) -> str:
        kind = _CLASSES.get(token.pos, OTHER)
        return ADJECTIVE if kind == VERB and self._is_attribute(token) else kind
