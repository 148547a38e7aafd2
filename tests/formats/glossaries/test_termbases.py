import pytest

from redraft import Entry, Glossary, RedraftError

TERMS = {
    "en-US": [("lamp", {"partOfSpeech": "noun"})],
    "fr": [("lampe", {})],
    "DE-de": [
        ("Lampe", {"administrativeStatus": "deprecatedTerm-admn-sts"}),
        ("Leuchte", {"administrativeStatus": "admittedTerm-admn-sts"}),
        ("\n Spot ", {"administrativeStatus": "preferredTerm-admn-sts", "grammaticalGender": "masculine"}),
    ],
}
ENTRIES = [
    Entry("lamp", "Spot", "noun", "m"),
    Entry("lamp", "Lampe", "noun", forbidden=True),
    Entry("lamp", "Leuchte", "noun"),
]
NOTE = '<termNote type="{0}">{1}</termNote>'
V2 = "<martif><text><body><termEntry>{}</termEntry></body></text></martif>", '<langSet xml:lang="{}">{}</langSet>'
V3 = (
    '<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min"><text><body>'
    "<conceptEntry>{}</conceptEntry></body></text></tbx>",
    '<langSec xml:lang="{}">{}</langSec>',
    "<termSec><term>{}</term>{}</termSec>",
)
PART = '<termCompList><termCompGrp><termNote type="partOfSpeech">verb</termNote></termCompGrp></termCompList>'
STYLES = {
    "tig": (*V2, "<tig><term>{}</term>{}</tig>", NOTE),
    "ntig": (
        *V2,
        f"<ntig><termGrp><term><hi>{{}}</hi></term>{{}}{PART}</termGrp></ntig>",
        f"<termNoteGrp>{NOTE}</termNoteGrp>",
    ),
    "dca": (*V3, NOTE),
    "dct": (*V3, "<min:{0}>{1}</min:{0}>"),
    "multiterm": (
        "<mtf><conceptGrp><concept>1</concept>{}</conceptGrp></mtf>",
        '<languageGrp><language type="Any" lang="{}"/>{}</languageGrp>',
        "<termGrp><term>{}</term>{}</termGrp>",
        '<descripGrp><descrip type="{0}">{1}</descrip></descripGrp>',
    ),
}


def termbase(terms, style="tig"):
    root, section, holder, note = STYLES[style]

    def term(text, fields):
        return holder.format(text, "".join(note.format(*field) for field in fields.items()))

    return root.format("".join(section.format(tag, "".join(term(*one) for one in many)) for tag, many in terms.items()))


@pytest.fixture
def read(write):
    return lambda text, **languages: list(Glossary.read(write("terms", text.encode("utf-16")), **languages))


@pytest.mark.parametrize("style", STYLES)
def test_every_style_gives_the_same_entries(read, style):
    assert read(termbase(TERMS, style)) == ENTRIES


def test_any_pair_in_either_direction(read):
    entries = read(termbase(TERMS), source_lang="German", target_lang="fr")
    assert [(entry.source, entry.forbidden) for entry in entries] == [
        ("Lampe", False),
        ("Leuchte", False),
        ("Spot", False),
    ]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"normativeAuthorization": "supersededTerm"}, {"forbidden": True}),
        ({"usageStatus": "notRecommended"}, {"forbidden": True}),
        ({"Status": "Do not use"}, {"forbidden": True}),
        ({"Status": "rare|OBSOLETE"}, {"forbidden": True}),
        ({"forbidden": "true", "caseSensitive": "false"}, {"forbidden": True, "case_sensitive": False}),
        ({"Part of Speech": "Substantiv", "Genus": "w"}, {"pos": "noun", "gender": "f"}),
        ({"Grammar": "f|Proper name"}, {"pos": "noun", "gender": "f"}),
        ({"Gender (term)": "f"}, {"gender": "f"}),
        ({"Grammar": "n"}, {"pos": "noun"}),
        ({"Usage": "In manuals only"}, {}),
    ],
)
def test_spellings_of_fields(read, caplog, fields, expected):
    text = termbase({"en": [("a", {})], "de": [("B", fields)]}, "multiterm")
    assert read(text) == [Entry("a", "B", **expected)]
    assert not caplog.text


def test_an_unknown_status_warns_and_comes_last(read, caplog):
    text = termbase({"en": [("a", {})], "de": [("B", {"status": "maybe"}), ("C", {})]})
    assert read(text) == [Entry("a", "C"), Entry("a", "B")]
    assert "line 1: the status 'maybe' is unknown" in caplog.text


def test_the_closest_region_is_taken(read, caplog):
    text = termbase({"en": [("bike", {})], "de-CH": [("Velo", {})], "de-DE": [("Fahrrad", {})]})
    assert read(text, target_lang="de-CH") == [Entry("bike", "Velo")]
    assert not caplog.text
    assert read(text) == [Entry("bike", "Fahrrad")]
    assert "de-DE is taken unless --target-lang names another" in caplog.text


def test_no_usable_pair_is_an_error(read):
    with pytest.raises(RedraftError, match="no entry has terms in both en and it; its languages are en-US, fr, de-DE"):
        read(termbase(TERMS), target_lang="it")
