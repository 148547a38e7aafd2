"""The grammar by itself: its own penalties choose the repair, as they do for sources that no ranker knows."""

from pathlib import Path

import pytest

from redraft import Entry
from redraft.core.ports import Site
from redraft.core.spans import Span, apply_changes, right_to_left
from redraft.editing.loading import encoder_models
from redraft.languages.lookup import language_for

LINES = Path(__file__).with_name("sites.txt").read_text(encoding="utf-8").splitlines()


def repairs(marked, entry, plural=None, tag="de"):
    span = Span(marked.index("⟦"), marked.index("⟧") - 1)
    draft = marked.replace("⟦", "").replace("⟧", "")
    found = language_for(tag).grammar(encoder_models().analyser).repairs(entry, draft, Site(span, plural))
    return draft, sorted(found, key=lambda repair: repair.penalty)


def likeliest(marked, entry, plural=None, tag="de"):
    draft, found = repairs(marked, entry, plural, tag)
    if not found:
        return "="
    chosen = (min(choice, key=lambda one: one.penalty) for choice in found[0].choices)
    return apply_changes(draft, right_to_left(change for one in (found[0], *chosen) for change in one.changes))


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith("#")])
def test_site(line):
    marked, pair, number, expected = line.split(" | ")
    entry = Entry(*pair.split("="))
    assert likeliest(marked, entry, {"s": False, "p": True, "-": None}[number]) == expected
    assert expected == "=" or language_for("de").find(entry, expected)


@pytest.mark.parametrize(("tag", "expected"), [("de-CH", "zwei Strassen"), ("de-AT", "zwei Straßen")])
def test_switzerland_has_no_sharp_s(tag, expected):
    assert likeliest("zwei ⟦Wege⟧", Entry("road", "Straße"), True, tag) == expected


@pytest.mark.parametrize(
    ("marked", "entry", "guessed"),
    [
        ("zwei ⟦Geräte⟧", Entry("device", "Zwurbelung"), ("Zwurbelungen",)),
        ("zwei ⟦Geräte⟧", Entry("device", "Zwurbel", plural="Zwurbeln"), ()),
        ("ein ⟦Gerät⟧", Entry("device", "Zwurbelung"), ()),
        ("zwei ⟦Geräte⟧", Entry("device", "Wolkenapparat"), ()),
        ("Es wurde ⟦gedreht⟧.", Entry("turn", "zwurbeln", pos="verb"), ("gezwurbelt",)),
        ("Es wurde ⟦gedreht⟧.", Entry("turn", "wenden"), ()),
    ],
)
def test_forms_that_no_dictionary_confirms(marked, entry, guessed):
    assert repairs(marked, entry)[1][0].guessed == guessed


@pytest.mark.parametrize(
    ("marked", "verb", "is_doubtful"),
    [
        ("⟦Klicken⟧ Sie auf das Bild.", "anwählen", True),
        ("⟦Klicken⟧ Sie auf das Bild.", "tippen", False),
        ("⟦Greifen⟧ Sie auf das Konto zu.", "öffnen", True),
        ("⟦Zeigen⟧ Sie das Bild.", "öffnen", False),
        ("Wir ⟦helfen⟧ dem Kunden.", "unterstützen", True),
        ("Wir ⟦unterstützen⟧ den Kunden.", "helfen", True),
    ],
)
def test_a_verb_that_takes_another_kind_of_object_is_doubtful(marked, verb, is_doubtful):
    assert (repairs(marked, Entry("act", verb))[1][0].penalty > 5) is is_doubtful


@pytest.mark.parametrize(
    ("entry", "better", "worse"),
    [
        (Entry("error log", "Fehlerprotokoll"), "das ⟦Störungslog⟧", "das Störungs⟦log⟧"),
        (Entry("hood", "Haube"), "der Turbinen⟦deckel⟧", "der ⟦Turbinendeckel⟧"),
        (Entry("module", "Einheit"), "der ⟦Modul⟧-Pfad", "der ⟦Modul-Pfad⟧"),
    ],
)
def test_a_site_of_the_wrong_extent_costs_more(entry, better, worse):
    assert repairs(better, entry)[1][0].penalty + 2 < repairs(worse, entry)[1][0].penalty
