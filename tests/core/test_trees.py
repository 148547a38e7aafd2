import pytest

from redraft.core.trees import split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("L'eau d’ici", "L' eau d’ ici"),
        ("dell'area, un'ora", "dell' area , un' ora"),
        ("Twee foto's van 1,5 MB.", "Twee foto's van 1,5 MB ."),
        ("guardá-lo (USB-кабель)", "guardá-lo ( USB-кабель )"),
        ("PDFを開く", "PDF を 開 く"),
    ],
)
def test_words_are_split_as_the_parser_learnt_them(text, words):
    assert [word.text for word in split_words(text)] == words.split()
