import json
from collections import Counter

import pytest

from redraft import RedraftError
from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.models.folder import BUNDLED
from redraft.models.scheduling import side_by_side
from redraft.models.seq2seq.onnx_model import OnnxModel
from redraft.models.seq2seq.shortlist import SHORTLIST_FILE, shortlist_files

SOURCE, FLAWED, MENDED = "Open the old door.", "Öffnen Sie das alte Tür.", "Öffnen Sie die alte Tür."


@pytest.fixture(scope="module")
def whole():
    return OnnxModel(BUNDLED)


@pytest.fixture
def with_shortlist(tmp_path):
    def load(content):
        for path in BUNDLED.iterdir():
            (tmp_path / path.name).symlink_to(path)
        (tmp_path / SHORTLIST_FILE).write_text(json.dumps(content))
        return OnnxModel(tmp_path)

    return load


def edited(model, draft, hints=()):
    return model.post_editor(model.config.changed(keep_bonus=0)).post_edit(SOURCE, hints, draft)


def test_a_shortlist_with_the_right_pieces_changes_nothing(whole, with_shortlist):
    model = with_shortlist([*whole.pieces(FLAWED), *whole.pieces(MENDED), *range(100)])
    assert edited(model, FLAWED) == edited(whole, FLAWED) == MENDED


def test_only_a_segment_like_the_training_data_is_held_to_the_shortlist(whole, with_shortlist):
    model, other = with_shortlist(whole.pieces(FLAWED)), "Öffnen Sie der alte Tür."
    alone = [edited(model, draft) for draft in (FLAWED, other)]
    assert set(model.pieces(alone[0])) <= set(whole.pieces(FLAWED))
    assert alone[1] == edited(whole, other) != other
    # Both kinds may share one call of the decoder.
    assert list(side_by_side(lambda draft: edited(model, draft), [FLAWED, other] * 8)) == alone * 8


def test_a_term_beyond_the_shortlist_opens_all_pieces(whole, with_shortlist):
    draft, hints = "Öffnen Sie der alte Tür.", [Hint(Span(13, 17), "Pforte")]
    model = with_shortlist(whole.pieces(draft))
    assert edited(model, draft) == draft
    assert edited(model, draft, hints) == edited(whole, draft, hints) != draft


@pytest.mark.parametrize(
    ("content", "cause"), [({"a": 1}, "is not a list"), ([-1], "is not a list"), ([10**6], "only")]
)
def test_a_damaged_shortlist_is_named(with_shortlist, content, cause):
    with pytest.raises(RedraftError, match=f"{SHORTLIST_FILE}.*{cause}"):
        with_shortlist(content)


def test_only_data_that_shows_which_pieces_are_needed_gets_a_shortlist():
    plenty = Counter(dict.fromkeys(range(1000), 200))
    assert json.loads(shortlist_files(plenty, 32000)[SHORTLIST_FILE]) == list(range(1000))
    assert not shortlist_files(Counter(dict.fromkeys(range(1000), 20)), 32000)
    assert not shortlist_files(plenty + Counter(range(1000, 3000)), 32000)
    assert not shortlist_files(plenty, 1500)
