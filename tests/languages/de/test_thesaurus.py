import pytest

from redraft.languages.de.thesaurus import are_synonyms


@pytest.mark.parametrize(
    ("one", "other", "answer"),
    [
        ("Krawatten", "Schlips", True),
        ("Seidenkrawatte", "Schlips", True),
        ("begonnen", "anfangen", True),
        ("Kranich", "Krawatte", False),
        ("Link", "Verweis", None),
        ("Xyzzy", "Schlips", None),
        (";", "\n", None),
    ],
)
def test_synonyms(one, other, answer):
    assert are_synonyms(one, other) is answer
    assert are_synonyms(other, one) is answer
