"""The encodings of Wan et al. 2020, section 4.1."""

import pytest

from redraft.core.language_tags import DEFAULT_PAIR
from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.models.config import Preparation
from redraft.models.folder import BUNDLED
from redraft.models.seq2seq.moses import Moses, MosesPair
from redraft.models.seq2seq.prompts import build_prompt
from redraft.models.seq2seq.tokenizer import Tokenizer

TOKENIZER = Tokenizer.of_folder(BUNDLED)
SOURCE, HINTS = "the old house burns", [Hint(Span(4, 13), "Altbauwohnung", "die Altbauwohnung")]


@pytest.mark.parametrize(
    ("kind", "words", "factors"),
    [
        ("append", "the old house Altbauwohnung burns", [0, 1, 1, 2, 0]),
        ("replace", "the Altbauwohnung burns", [0, 2, 0]),
        ("plain", SOURCE, [0, 0, 0, 0]),
    ],
)
def test_each_piece_has_the_factor_of_its_word(kind, words, factors):
    prompt = build_prompt(TOKENIZER, Preparation(kind=kind, draft="encoder"), SOURCE, HINTS, "ein Haus")
    expected = [
        (piece, factor) for word, factor in zip(words.split(), factors, strict=True) for piece in TOKENIZER.encode(word)
    ]
    assert len(TOKENIZER.encode("Altbauwohnung")) > 1
    assert list(zip(prompt.pieces, prompt.factors, strict=True)) == [*expected, (TOKENIZER.end, 0)]
    assert TOKENIZER.decode(prompt.draft) == "ein Haus"


def test_a_draft_has_the_factor_3_or_is_not_read():
    inline, unread = (
        build_prompt(TOKENIZER, Preparation(kind="append", draft=draft), "a", draft="Haus")
        for draft in ("inline", "none")
    )
    assert inline.factors[inline.pieces.index(TOKENIZER.encode("Haus")[0])] == 3
    assert (TOKENIZER.decode(unread.pieces), unread.draft) == ("a", ())


def test_moses_preparation_moves_the_hints_and_is_undone_as_the_draft_asks():
    texts = (["Open the door."], ["Sie sieht die Tür.", "Die Tür ist zu."])
    moses = MosesPair(*map(Moses.learnt, DEFAULT_PAIR, texts))
    source, [hint] = moses.prepared_source('The "old door", too.', [Hint(Span(5, 13), "Tor")])
    assert (source, hint.span.of(source)) == ('the " old door " , too .', "old door")
    assert [moses.target.prepared(text) for text in ("Die Tür.", "Tür auf!")] == ["die Tür .", "Tür auf !"]
    assert moses.target.restored("das Tor .", "Die Tür.") == "Das Tor."
    assert moses.target.restored("das Tor .", "die Tür .") == "das Tor ."
