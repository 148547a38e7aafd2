import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.terms.passages import passages

texts = st.lists(
    st.sampled_from(["word ", "longer words here ", "end. Next ", "x" * 300]), min_size=1, max_size=150
).map("".join)


def test_sentences_pair_up():
    source, draft = "One two three. " * 50, "Eins zwei drei vier. " * 50
    found = {(part.source.of(source), part.draft.of(draft)) for part in passages(source, draft)}
    assert found == {("One two three. ", "Eins zwei drei vier. ")}


@given(texts, texts)
def test_passages_are_short_and_leave_out_none_of_the_source(source, draft):
    found = passages(source, draft)
    assert all(part.source.length <= 500 and 0 <= part.draft.length <= 900 for part in found)
    covered = {offset for part in found for offset in range(*part.source)}
    assert all(offset in covered for offset, letter in enumerate(source) if letter not in " x" and "x" not in source)


@pytest.mark.parametrize("count", [12, 40, 300])
def test_a_list_of_words_is_cut_by_its_items_however_short(count):
    source, draft = (", ".join(f"{word}{number}" for number in range(count)) for word in ("nut", "Mutter"))
    found = [(part.source.of(source), part.draft.of(draft)) for part in passages(source, draft)]
    assert len(found) >= count / 3
    assert all(in_source.replace("nut", "Mutter") == in_draft for in_source, in_draft in found)


def test_a_sentence_with_a_short_list_stays_whole():
    assert len(passages("Pack a tent, a map, a torch and food.", "Packe Zelt, Karte, Lampe und Essen ein.")) == 1
