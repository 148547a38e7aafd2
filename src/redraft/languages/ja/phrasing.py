"""Japanese terms in dictionary form."""

from collections.abc import Sequence

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Analyser
from redraft.core.trees import Token
from redraft.languages.ja.lexicon import Tag, tags_of
from redraft.languages.ja.paradigms import SURU
from redraft.languages.ja.segmenting import verb_readings, words_of
from redraft.languages.phrasing import NOUN, OTHER, VERB, Headword, Tagged
from redraft.languages.unspaced.lattice import Kind, Piece
from redraft.languages.unspaced.phrasing import UnspacedPhrasing
from redraft.languages.unspaced.scripts import is_hiragana


class JapanesePhrasing(UnspacedPhrasing):
    def verb(self, tagged: Tagged, first: int, last: int) -> Headword | None:
        last = next((index for index in range(first, last) if tagged.words[index].kind == VERB), last)
        word, span = tagged.words[last], tagged.spans[last]
        if word.kind != VERB and Tag.SURU not in tags_of(word.text):
            return None
        whole = (one.verb.lemma for one in verb_readings(tagged.text, span.start) if one.inflected.end == span.end)
        if word.kind == VERB and is_hiragana(word.text[-1]) and (lemma := next(whole, None)):
            return Headword(lemma, (lemma,), PartOfSpeech.VERB)
        noun = "".join(word.text for word in tagged.words[first : last + 1])
        is_noun = all(word.kind == NOUN for word in tagged.words[first:last])
        return Headword(noun + SURU.lemma, (noun,), PartOfSpeech.VERB) if is_noun else None

    def _pieces(self, text: str, analyser: Analyser) -> Sequence[Piece]:
        return words_of(text)

    def _kind(self, text: str, piece: Piece, token: Token) -> str:
        word = piece.span.of(text)
        if piece.kind is Kind.VERB or (piece.kind is Kind.WORD and any(SURU.read(text, piece.span.end))):
            return VERB
        is_noun = piece.kind is Kind.WORD and not is_hiragana(word) and token.pos not in ("ADV", "PRON", "NUM")
        return NOUN if is_noun else OTHER
