import json

from redraft import Entry
from redraft.languages.lookup import language_for
from redraft.learning.corpus.dictionaries import read_dictionary
from redraft.learning.corpus.sources import from_libreoffice_help

DING = """\
# a comment
Lampe {f}; Strahler {m} [techn.] | Lampen {pl} :: lamp | lamps
etw. (gründlich) reinigen {vt} | reinigend :: to clean sth. | cleaning
Guten Tag! :: Hello!
"""


def test_dictionaries(write):
    assert read_dictionary(write("ding", DING)) == [
        Entry("lamp", "Lampe", "noun"),
        Entry("lamp", "Strahler", "noun"),
        Entry("clean", "reinigen", "verb"),
    ]
    assert read_dictionary(write("words.tsv", "red\trot\tadj\t\n")) == [Entry("red", "rot", "adjective")]


def test_help_pages_are_joined_by_paragraph_id(tmp_path):
    pages = {"en": '<p id="a">A <b>lamp</b></p><p id="b">Same</p>', "de": '<p id="b">Same</p><p id="a">Eine Lampe</p>'}
    for language, page in pages.items():
        (tmp_path / language).mkdir()
        (tmp_path / language / "page.html").write_text(f"<html><body>{page}</body></html>")
    pairs = from_libreoffice_help(tmp_path / "en", tmp_path / "de")
    assert [(pair.source, pair.reference) for pair in pairs] == [("A lamp", "Eine Lampe")]


def test_examples_have_their_terms_and_links_in_the_reference(redraft, write, tmp_path):
    write("a.en", "We clean with the new lamp .\n" * 60)
    write("a.de", "Wir reinigen mit der neuen Lampe .\n" * 60)
    write("ding", DING)
    redraft("data", "lines", "--source", "a.en", "--reference", "a.de", "--detokenise", "-o", "pairs.jsonl")
    for name in ("one.jsonl", "two.jsonl"):
        redraft("data", "terms", "pairs.jsonl", "--dictionary", "ding", "-o", name)
    text = (tmp_path / "one.jsonl").read_text(encoding="utf-8")
    assert text == (tmp_path / "two.jsonl").read_text(encoding="utf-8")
    examples = [json.loads(line) for line in text.splitlines()]
    assert "Wir reinigen mit dem neuen Strahler." in {example["reference"] for example in examples}
    assert any(example.get("draft") not in (None, example["reference"]) for example in examples)
    for example in examples:
        for entry in example.get("glossary", []):
            assert language_for("de").find(Entry(**entry), example["reference"])
        *_, start, end = example["links"][-1]
        assert end == len(example["reference"]) - 1
        assert example["reference"][start - 1] == " "
