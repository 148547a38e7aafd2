from hypothesis import example, given, settings
from hypothesis import strategies as st

from redraft import Entry, Glossary

GLOSSARY = Glossary(
    [
        Entry("lamp", "Strahler"),
        Entry("cable", "Leitung"),
        Entry("check", "abnehmen"),
        Entry("old", "gebraucht"),
        Entry("table lamp", "kleines Tischlicht"),
        Entry("Sun Spot", "Sun Spot"),
    ]
)
CODES = [
    "{0}",
    "%s",
    "%1$d",
    "{{name}}",
    '<x id="1"/>',
    "<br/>",
    "https://a.example/lamp",
    "`lamp`",
    "📦",
    "👩‍🔧",
    "&nbsp;",
]
ODD_TEXT = ["Öl", "Ä<Ö", "m²", "…", "ﬁ", "漢字", "e\u0301", "\n", "\t", "\u00a0", "  ", "„", "&", "}"]
PAIRS = [
    ("Check the old lamp.", "Prüfen Sie die alte Lampe."),
    ("The cable of the table lamp is too short.", "Das Kabel der Tischlampe ist zu kurz."),
    ("Sun Spot needs no cables.", "Sonnenfleck braucht keine Kabel."),
    ("Check the lamp and the cable that feeds it.", "Prüfen Sie die Lampe und das Kabel, das sie versorgt."),
]
FLAWED = "ein neue Datei."
WORDS = sorted({word for pair in PAIRS for text in pair for word in text.split()})

padding = st.lists(st.sampled_from(CODES + ODD_TEXT), max_size=4).map(" ".join)
soup = st.lists(st.sampled_from(WORDS + CODES + ODD_TEXT + ["<b>", "</b>", "-"]) | st.text(max_size=3), max_size=12)


@st.composite
def marked_up_pairs(draw):
    """A sentence pair with codes between its words, and a pair of tags around some of them."""
    source, draft = (text.split() for text in draw(st.sampled_from(PAIRS)))
    first, last = sorted(draw(st.tuples(*[st.integers(0, len(draft) - 1)] * 2)))
    draft[first] = "<i>" + draft[first]
    draft[last] += "</i>"
    codes = draw(st.lists(st.sampled_from(CODES), max_size=3, unique=True))
    for code in codes:
        source.insert(draw(st.integers(0, len(source))), code)
        draft.insert(draw(st.integers(0, len(draft))), code)
    return " ".join(source), " ".join(draft), ["<i>", "</i>", *codes]


def assert_in_order(codes, draft, output):
    assert [output.count(code) for code in codes] == [1] * len(codes)
    assert sorted(codes, key=output.index) == sorted(codes, key=draft.index)


@settings(max_examples=40)
@given(marked_up_pairs())
def test_markup_survives_in_order(editor, pair):
    source, draft, codes = pair
    assert_in_order(codes, draft, editor.edit(source, draft, GLOSSARY).output)


@settings(max_examples=30)
@given(st.lists(st.integers(0, len(FLAWED)), min_size=3, max_size=3).map(sorted), st.sampled_from(CODES))
@example([0, 2, 3], "{0}")
def test_markup_survives_corrections_and_does_not_hold_up_others(eager, places, code):
    """Two styles meet anywhere, even inside a word that the model would change."""
    start, middle, end = places
    styled = f"{FLAWED[:start]}<b>{FLAWED[start:middle]}</b><i>{FLAWED[middle:end]}</i>{FLAWED[end:]}"
    draft = f"Öffnen Sie eine neue Dokument und {styled} {code}"
    output = eager.edit(f"Open a new document and a new file. {code}", draft, scope="full").output
    assert output.startswith("Öffnen Sie ein neues Dokument und ")
    assert_in_order(["<b>", "</b>", "<i>", "</i>", code], draft, output)


@settings(max_examples=60)
@given(padding, padding)
def test_no_character_outside_the_edit_changes(editor, before, after):
    result = editor.edit(f"{before} We need the lamp. {after}", f"{before} Wir brauchen die Lampe. {after}", GLOSSARY)
    assert result.output == f"{before} Wir brauchen den Strahler. {after}"


@settings(max_examples=100)
@given(marked_up_pairs().map(lambda pair: pair[:2]) | st.tuples(soup.map(" ".join), soup.map(" ".join)))
def test_editing_the_output_changes_nothing(editor, pair):
    source, draft = pair
    output = editor.edit(source, draft, GLOSSARY).output
    assert editor.edit(source, output, GLOSSARY).output == output
