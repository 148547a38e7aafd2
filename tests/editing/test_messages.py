"""Edits in the message syntaxes of the common frameworks."""

import pytest

from redraft import Entry, Glossary, Segment, Status
from redraft.core.language_tags import Languages
from redraft.editing.parts import parts_of
from redraft.editing.quick_check import check
from redraft.terms.matching import matcher_for

GERMAN = matcher_for(Languages("en", "de"))
PHOTO = [Entry("photo", "Aufnahme")]


@pytest.mark.parametrize(
    "code",
    r"%(photo)r :photo $t(photo) %1$#@photo@ :photo:`x` %{photo} {{photo}} *|PHOTO|* \(photo) %(photo)".split(),
)
def test_a_placeholder_that_spells_the_term_stays(editor, code):
    result = editor.edit(
        f"We need the photo for {code}.", f"Wir brauchen das Bild für {code}.", PHOTO, min_confidence=0
    )
    assert result.output == f"Wir brauchen die Aufnahme für {code}."
    assert [term.status for term in result.terms] == [Status.FIXED]


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("one photo | {n} photos", "ein Bild | {n} Bilder"),
        ("{1} one photo|[2,*] :count photos", "{1} ein Bild|[2,*] :count Bilder"),
        ("one photo |||| %{smart_count} photos", "ein Bild |||| %{smart_count} Bilder"),
        ("one photo;#1 photos", "ein Bild;#1 Bilder"),
        ("{0,choice,1#one photo|1<{0} photos}", "{0,choice,1#ein Bild|1<{0} Bilder}"),
        (
            "{ $n ->\n [one] one photo\n *[other] { $n } photos\n}",
            "{ $n ->\n [one] ein Bild\n *[other] { $n } Bilder\n}",
        ),
    ],
)
def test_each_plural_form_is_edited_and_reported(editor, source, draft):
    result = editor.edit(source, draft, PHOTO, min_confidence=0)
    assert result.output == draft.replace("ein Bild", "eine Aufnahme").replace("Bilder", "Aufnahmen")
    assert [one.draft_span.of(draft) for one in result.terms[0].occurrences] == ["Bild", "Bilder"]


@pytest.mark.parametrize(
    ("source", "draft", "pairs"),
    [
        ("a photo | photos", "a | b | c", [("a photo", "a"), ("photos", "b"), ("photos", "c")]),
        ("a photo | photos", "写真", [("photos", "写真")]),
        ("Photos | Acme", "Bilder | Acme", [("Photos | Acme", "Bilder | Acme")]),
        ("show [photo | photos]", "show [a | b]", [("show [photo | photos]", "show [a | b]")]),
    ],
)
def test_the_draft_may_have_other_plural_forms_and_a_bar_may_mean_none(source, draft, pairs):
    assert [(part.source, part.branch.span.of(draft)) for part in parts_of(source, draft, GERMAN, [])] == pairs


@pytest.mark.parametrize(
    ("source", "draft", "target", "output"),
    [
        ("Photo of %s", "Bild von %s", "100%-Aufnahme", "100%%-Aufnahme von %s"),
        ("<p>Photo</p>", "<p>Bild</p>", "S&W-Aufnahme", "<p>S&amp;W-Aufnahme</p>"),
        ("&Open photo", "Bild &öffnen", "S&W-Aufnahme", "S&&W-Aufnahme &öffnen"),
        ("Press '{' for a photo or '}'", "'{' für ein Bild oder '}'", "Aufnahme", "'{' für eine Aufnahme oder '}'"),
        ("One photo|{n} photos", "Ein Bild|{n} Bilder", "A|B-Aufnahme", "Ein Bild|{n} Bilder"),
    ],
)
def test_a_term_is_escaped_as_its_text_needs(editor, source, draft, target, output):
    assert editor.edit(source, draft, [Entry("photo", target)], min_confidence=0).output == output


def test_a_repair_never_leaves_a_pair_of_tags_empty(editor):
    result = editor.edit(
        "Stop the fan.", "Halten Sie den Lüfter <b>an</b>.", [Entry("stop", "stoppen")], min_confidence=0
    )
    assert (result.changed, result.terms[0].reason) == (False, "the repair would leave a pair of tags empty")


def test_an_abbreviation_shares_the_last_full_stop(editor):
    result = editor.edit("See the table.", "Siehe die Tabelle.", [Entry("table", "Tab.", gender="f")], min_confidence=0)
    assert result.output == "Siehe die Tab."


@pytest.mark.parametrize(
    ("pair", "target", "draft"),
    [("en de", "Auf\u200enahme\u200e", "Eine Aufnahme"), ("en fa", "عکس\u200cبرداری", "یک عکس\u200cبرداری")],
)
def test_invisible_characters_in_an_entry_cause_no_violation(pair, target, draft):
    [term] = check(Segment("A photo", draft), Glossary([Entry("photo", target)]), matcher_for(Languages(*pair.split())))
    assert term.status is Status.COMPLIANT
