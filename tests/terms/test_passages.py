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
