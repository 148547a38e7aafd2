import pytest

from redraft.languages.de.thesaurus import are_synonyms


@pytest.mark.parametrize(
    ("one", "other", "answer"),
    [
        ("Krawatten", "Schlips", True),
        ("Seidenkrawatte", "Schlips", True),
        ("begonnen", "anfangen", True),
        ("Kranich", "Krawatte", False),
        ("Xyzzy", "Schlips", False),
        (";", "\n", False),
    ],
)
def test_synonyms(one, other, answer):
    assert are_synonyms(one, other) is answer
    assert are_synonyms(other, one) is answer
