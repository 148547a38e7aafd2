from hypothesis import given
from hypothesis import strategies as st

from redraft.core.spans import Change, apply_changes, right_to_left
from redraft.editing.changes import Step, word_changes


def test_each_change_has_the_term_of_its_step():
    draft = "Stellen Sie die Lampe in die Kiste, falls sie klein ist"
    steps = [
        Step("Stellen Sie die Lampe in den Karton, falls sie klein ist", "box"),
        Step("Stellen Sie den Strahler in den Karton, falls er klein ist", "lamp"),
        Step("Stellen Sie den Strahler in den Karton, falls er klein ist."),
    ]
    assert [(span.of(draft), text, term) for span, text, term in word_changes(draft, steps)] == [
        ("die Lampe", "den Strahler", "lamp"),
        ("die Kiste", "den Karton", "box"),
        ("sie", "er", "lamp"),
        ("", ".", None),
    ]


@given(st.lists(st.text("ab ,-"), min_size=2, max_size=4))
def test_the_changes_lead_from_the_draft_to_the_output(texts):
    found = word_changes(texts[0], [Step(text, text) for text in texts[1:]])
    assert apply_changes(texts[0], right_to_left(Change(span, text) for span, text, _ in found)) == texts[-1]


def test_a_script_without_spaces_has_changes_of_words_and_not_of_clauses():
    draft = "バッテリーを箱に入れます"
    steps = [Step("バッテリーを容器に入れます", "box"), Step("バックアップを容器に入れます", "backup")]
    found = [(span.of(draft), text, term) for span, text, term in word_changes(draft, steps)]
    assert found == [("バッテリー", "バックアップ", "backup"), ("箱", "容器", "box")]
