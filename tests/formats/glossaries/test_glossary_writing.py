import csv
import io

import openpyxl
import pytest
from lxml import etree

from redraft import Entry, Glossary, RedraftError
from redraft.core.entries import Gender, PartOfSpeech
from redraft.core.language_tags import DEFAULT_PAIR, Languages
from redraft.formats.glossaries.reading import GlossaryFile
from redraft.formats.glossaries.writing import GlossaryRow, glossary_bytes, write_glossary
from redraft.formats.language_choice import ANY_PAIR
from redraft.jobs.glossaries import Glossaries

NOUN, VERB = PartOfSpeech.NOUN, PartOfSpeech.VERB
HOSE = GlossaryRow(
    DEFAULT_PAIR,
    "hose",
    "Leitung",
    NOUN,
    Gender.FEMININE,
    count=12,
    others=["Rohr", "Zuleitung"],
    forbidden=["Schlauch", "Tülle"],
    example=('Clean the "hose";\nthen\x01 dry it.', "Leitung <b>reinigen</b> & trocknen."),
)
AWKWARD = ["=SUM(A1)", "--force", "+ key", "@home", "# sign", "a|b", "on; off", "Ein / Aus", "rot, blau", "a\\,b"]
AWKWARD += ["TCP/IP", "C:\\temp", "'-f'", "<r>x</r>", "_x0041_", "1,5 V", "falsch", "nein"]


@pytest.fixture(params=[".csv", ".xlsx", ".tbx"])
def path(request, tmp_path):
    return tmp_path / f"terms{request.param}"


@pytest.fixture
def loaded(path, caplog):
    """The entries that `-g` gets from these rows, of which it must not warn."""

    def loaded(rows, pair=DEFAULT_PAIR):
        write_glossary(path, rows)
        entries = list(Glossaries.open([path]).of(pair))
        assert not caplog.messages
        return entries

    return loaded


def test_only_the_terms_and_their_grammar_load(loaded):
    assert loaded([HOSE, GlossaryRow(DEFAULT_PAIR, "Git", "Git")]) == [
        Entry("hose", "Leitung", "noun", "f"),
        Entry("hose", "Schlauch", "noun", forbidden=True),
        Entry("hose", "Tülle", "noun", forbidden=True),
        Entry("Git", "Git"),
    ]


@pytest.mark.parametrize("text", AWKWARD)
def test_any_term_loads_as_it_was(loaded, text):
    rows = [GlossaryRow(DEFAULT_PAIR, text, "Wort"), GlossaryRow(DEFAULT_PAIR, "word", text)]
    assert loaded([*rows, GlossaryRow(DEFAULT_PAIR, "lid", "Deckel", forbidden=[text])]) == [
        Entry(text, "Wort"),
        Entry("word", text),
        Entry("lid", "Deckel"),
        Entry("lid", text, forbidden=True),
    ]


def test_rows_that_contradict_each_other_give_no_conflict(loaded):
    second = GlossaryRow(DEFAULT_PAIR, "hose", "Schlauch", NOUN, forbidden=["Leitung", "n/a"])
    entries = loaded([HOSE, second, HOSE, GlossaryRow(DEFAULT_PAIR, "hose", "abspritzen", VERB)])
    assert entries[0].target == "Leitung"
    assert {entry.target for entry in entries if not entry.forbidden} == {"Leitung", "Schlauch", "abspritzen"}
    assert [entry.target for entry in entries if entry.forbidden] == ["Tülle"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("nl", [Entry("screen", "monitor", gender="c")]),
        ("pt-PT", [Entry("screen", "ecrã"), Entry("file", "arquivo")]),
        ("pt-BR", [Entry("screen", "tela"), Entry("file", "arquivo")]),
        ("zh-TW", [Entry("screen", "螢幕")]),
    ],
)
def test_each_pair_of_a_file_loads_by_itself(loaded, language, expected):
    screens = {"pt-BR": "tela", "pt-PT": "ecrã", "zh-CN": "屏幕", "zh-TW": "螢幕"}
    rows = [HOSE, GlossaryRow(Languages("en", "nl"), "screen", "monitor", gender=Gender.COMMON)]
    rows += [GlossaryRow(Languages("en", tag), "screen", target) for tag, target in screens.items()]
    rows += [GlossaryRow(Languages("en", tag), "file", it) for tag, it in [("pt-BR", "arquivo"), ("zh-CN", "文件")]]
    assert loaded(rows, Languages("en", language)) == expected


@pytest.mark.parametrize("count", [1, 3])
def test_a_file_says_its_languages(path, count):
    pair = Languages("de", "en")
    write_glossary(path, [GlossaryRow(pair, f"Typ {number}", f"type {number}") for number in range(count)])
    assert len(Glossary.read(path, source_lang="de", target_lang="en")) == count
    write_glossary(path, [GlossaryRow(Languages("en", "fr"), f"type {number}", "genre") for number in range(count)])
    assert GlossaryFile(path).read(ANY_PAIR).languages == ("en", "fr")
    with pytest.raises(RedraftError, match="no glossary has terms for en to de"):
        Glossaries.open([path]).of(DEFAULT_PAIR)


def test_a_table_shows_the_evidence_and_computes_nothing():
    rows = [HOSE, GlossaryRow(DEFAULT_PAIR, "=1+1", "-x", example=("=A1", "@B1"))]
    hose, formula = csv.DictReader(io.StringIO(glossary_bytes(rows, ".csv").decode("utf-8-sig")))
    assert list(hose.values())[:7] == ["hose", "Leitung", "noun", "f", "Schlauch|Tülle", "12", "Rohr; Zuleitung"]
    assert hose["example source"] == 'Clean the "hose"; then dry it.'
    assert [formula[name] for name in ("source", "target", "example target")] == ["'=1+1", "'-x", "'@B1"]
    sheet = openpyxl.load_workbook(io.BytesIO(glossary_bytes(rows, ".xlsx"))).active
    assert [cell.value for cell in sheet[1]] == list(hose)
    assert (sheet["A3"].value, sheet["A3"].data_type, sheet["F2"].value) == ("=1+1", "s", 12)


def test_a_termbase_has_the_structure_and_the_values_of_tbx_basic():
    root = etree.fromstring(glossary_bytes([HOSE, GlossaryRow(Languages("en", "fr"), "hose", "tuyau", NOUN)], ".tbx"))
    assert root.xpath("/martif[@type='TBX-Basic']/martifHeader/fileDesc/sourceDesc/p")
    assert root.xpath("text/body/termEntry[@id='c1']/langSet/@xml:lang") == ["en", "de", "fr"]
    leitung, schlauch, _ = root.xpath("//langSet[2]/tig")
    assert [(child.get("type", child.tag), child.text.split("\n")[0]) for child in leitung] == [
        ("term", "Leitung"),
        ("partOfSpeech", "noun"),
        ("administrativeStatus", "preferredTerm-admn-sts"),
        ("grammaticalGender", "feminine"),
        ("note", "Count: 12"),
    ]
    assert "Leitung <b>reinigen</b> & trocknen." in leitung.findtext("note")
    assert schlauch[-1].text == "deprecatedTerm-admn-sts"


def test_nothing_is_written_that_cannot_be_valid(tmp_path):
    with pytest.raises(RedraftError, match=r"must end in \.csv, \.tbx or \.xlsx"):
        write_glossary(tmp_path / "terms.txt", [HOSE])
    with pytest.raises(RedraftError, match="there are no entries"):
        write_glossary(tmp_path / "terms.tbx", [])
    assert not list(tmp_path.iterdir())


def test_a_row_that_is_added_by_hand_needs_no_languages(write):
    written = glossary_bytes([GlossaryRow(Languages("en", "fr"), "lid", "capot")], ".csv")
    listings = GlossaryFile(write("terms.csv", written + b"door,porte\r\n")).read(ANY_PAIR).listings
    assert [listing.entry.target for listing in listings] == ["capot", "porte"]
