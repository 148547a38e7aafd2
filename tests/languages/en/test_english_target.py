"""English forms and matching in a draft, which need no model."""

import subprocess
import sys

import pytest

from redraft import Entry
from redraft.languages.en.articles import article_for
from redraft.languages.en.lexicon import Slot, inflected
from redraft.languages.lookup import language_for

PHRASES = """an hour, a house, a user, an update, an uninstaller, a unit, a European, a one-off, an onerous task,
an FAQ, a URL, an SSD, a RAM module, an X-ray, a U-turn, an 8-bit bus, a 180-day term, an 18-day term, an mRNA,
a NATO rule"""


@pytest.mark.parametrize("phrase", [" ".join(phrase.split()) for phrase in PHRASES.split(",")])
def test_the_article_goes_by_sound(phrase):
    article, rest = phrase.split(" ", 1)
    assert article_for(rest) == article


@pytest.mark.parametrize(
    ("lemma", "slot", "form", "is_guess"),
    [
        ("criterion", Slot.PLURAL, "criteria", False),
        ("sheep", Slot.PLURAL, "sheep", False),
        ("webhook", Slot.PLURAL, "webhooks", True),
        ("submit", Slot.GERUND, "submitting", False),
        ("resend", Slot.PAST, "resent", False),
        ("frobnify", Slot.THIRD, "frobnifies", True),
    ],
)
def test_a_form_comes_from_the_table_or_is_a_guess(lemma, slot, form, is_guess):
    assert inflected(lemma, slot) == (form, is_guess)


@pytest.mark.parametrize(
    ("target", "text", "found"),
    [
        ("mouse", "Two mice", ["mice"]),
        ("bill of lading", "All bills of lading", ["bills of lading"]),
        ("switch off", "He switched it off and is switching off the light.", ["switched", "switching off"]),
        ("turn on", "Turn the knob on the left.", []),
        ("user", "Its use is free.", []),
    ],
)
def test_a_draft_has_a_term_by_its_lemma(target, text, found):
    assert [span.of(text) for span in language_for("en").find(Entry("Wort", target), text)] == found


def test_english_as_a_source_loads_no_table():
    code = "import sys, redraft.languages.en; sys.exit('redraft.languages.en.lexicon' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
