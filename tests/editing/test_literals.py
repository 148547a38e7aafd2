from pathlib import Path

import pytest

from redraft import Entry, Glossary, Segment, Status
from redraft.core.language_tags import Languages
from redraft.core.options import DEFAULTS, Settings
from redraft.editing.preparing import prepare
from redraft.editing.quick_check import check
from redraft.languages.language import Language
from redraft.languages.lookup import language_for
from redraft.markup.masking import Masked
from redraft.terms.judging import Judge
from redraft.terms.matching import Matcher, matcher_for

LINES = (Path(__file__).parent / "literals.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if not line.startswith("#")]
GERMAN = matcher_for(Languages("en", "de"))
PROFILE = [Entry("profile", "Vorlage")]


def visible(source, draft, entries, language="de", settings=DEFAULTS):
    """The draft as models see it, and whether any term binds it. No word list of its language is needed."""
    judge = Judge(Matcher(language_for("en"), Language(language)), None)
    prepared = prepare(Segment(source, draft), Glossary(entries), settings, judge)
    assert prepared.draft.revealed(prepared.draft.text) == draft
    return Masked.of(prepared.draft.text).plain, any(part.binding for part in prepared.parts)


@pytest.mark.parametrize(("language", "source", "draft", "term", "word"), CASES)
def test_literals_are_hidden_and_prose_is_not(language, source, draft, term, word):
    plain, is_bound = visible(source, draft, [Entry(term, "Ding")], language)
    assert word.lstrip("=") in draft
    assert (is_bound and word.lstrip("=") in plain) == word.startswith("=")


@pytest.mark.parametrize(
    ("source", "draft", "entry"),
    [
        ("Open the Profile Editor.", "Öffnen Sie den Profile Editor.", ("profile editor", "Vorlagenmanager")),
        ("Use shop.basic here.", "Verwenden Sie hier shop.basic.", ("shop.basic", "shop.basis")),
        ("Ask the end-user.", "Fragen Sie den end-user.", ("end user", "Endkunde")),
        ("Enter the PIN now.", "Geben Sie jetzt die PIN ein.", ("PIN", "Geheimzahl")),
        ("Turn on WiFi.", "Schalten Sie WiFi ein.", ("WiFi", "WLAN")),
        ("Turn on bluetooth.", "Schalten Sie bluetooth ein.", ("bluetooth", "Bluetooth")),
    ],
)
def test_an_entry_for_the_literal_itself_applies(source, draft, entry):
    assert visible(source, draft, [Entry(*entry)]) == (draft, True)


@pytest.mark.parametrize(
    ("source", "draft", "output"),
    [
        (
            "Use --profile to load a new profile.",
            "Verwenden Sie --profile, um ein neues Profil zu laden.",
            "Verwenden Sie --profile, um eine neue Vorlage zu laden.",
        ),
        (
            'Run "box <b>profile</b> add" and save the profile.',
            'Führen Sie "box <b>profile</b> add" aus und speichern Sie das Profil.',
            'Führen Sie "box <b>profile</b> add" aus und speichern Sie die Vorlage.',
        ),
        ("usage: box profile <profile>", "Aufruf: box profile <Profil>", "Aufruf: box profile <Vorlage>"),
    ],
)
def test_prose_beside_a_literal_is_repaired_and_found_where_it_is_written(editor, source, draft, output):
    result = editor.edit(source, draft, PROFILE, min_confidence=0)
    assert result.output == output
    [occurrence] = result.terms[0].occurrences
    assert occurrence.source_span.start == source.rindex("profile")
    assert occurrence.draft_span.of(draft) == "Profil"
    assert editor.edit(source, draft, PROFILE, min_confidence=1).terms[0].suggestion == output


@pytest.mark.parametrize(
    ("source", "draft", "reason"),
    [
        ("Add --drop-profiles.", "Ergänzen Sie --drop-profiles.", "only in '--drop-profiles', which is a literal"),
        ("Replace <profile>.", "Ersetzen Sie <profile>.", "only in '<profile>', which is a literal"),
        ("Hello :profile.", "Hallo :Profile.", "only in ':profile', which is a literal"),
        ("menu.profile", "Mein Profil", "only in 'menu.profile', which is a literal"),
        ("Start Quick Profile now.", "Starten Sie jetzt Quick Profile.", "only in 'Quick Profile', which is a name"),
    ],
)
def test_a_term_that_is_only_in_a_literal_is_skipped_with_that_reason(editor, source, draft, reason):
    result = editor.edit(source, draft, PROFILE, min_confidence=0)
    assert not result.changed
    quick = check(Segment(source, draft), Glossary(PROFILE), GERMAN)
    for [term] in (result.terms, editor.check(source, draft, PROFILE), quick):
        assert term.status is Status.SKIPPED
        assert reason in term.reason


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("Delete {profile}", "Vorlage", "the source has it only in a placeholder or other markup"),
        ("Delete old_profile", "Vorlage", "the source has it only in a placeholder or other markup"),
        ("Delete it", "Vorlage", "the source does not have this term"),
        ("Delete the profile", "???", "the entry's target is not a term"),
    ],
)
def test_a_segment_s_own_entry_that_binds_nothing_gets_the_true_reason(editor, source, target, reason):
    [result] = editor.edit_many([Segment(source, "Profil löschen", (Entry("profile", target),))])
    assert (result.changed, [term.reason for term in result.terms]) == (False, [reason])


def test_a_quick_check_does_not_take_a_flag_for_a_forbidden_word():
    glossary = Glossary([Entry("profile", "Vorlage"), Entry("profile", "Profile", forbidden=True)])
    segment = Segment("Use --profile for a profile.", "Verwenden Sie --profile für eine Vorlage.")
    assert [term.status for term in check(segment, glossary, GERMAN)] == [Status.COMPLIANT]


@pytest.mark.parametrize("pattern", [r"<<.*?>>", r"<<Profil>>", r"(?<=<<)\w+"])
def test_a_team_s_pattern_protects_a_word_even_if_it_matches_only_the_draft(editor, pattern):
    source, draft = "Open <<profile>> and save the profile.", "Öffnen Sie <<Profil>> und speichern Sie das Profil."
    result = editor.edit(source, draft, PROFILE, min_confidence=0, protect=pattern)
    assert result.output == "Öffnen Sie <<Profil>> und speichern Sie die Vorlage."
    assert [term.status for term in result.terms] == [Status.FIXED]


def test_a_pattern_matches_across_tags():
    plain, _ = visible(
        "My <b>profile</b> 7", "Mein <b>Profil</b> 7", PROFILE, settings=Settings(protect=(r"Profil \d",))
    )
    assert "Profil" not in plain


def test_literals_are_found_throughout_a_long_segment():
    source = "".join(f'Run "box profile drop{number}" now. ' for number in range(200))
    draft = "".join(f'Führen Sie jetzt "box profile drop{number}" aus. ' for number in range(200))
    plain, is_bound = visible(source, draft, PROFILE)
    assert (plain.count("Führen"), "profile" in plain, is_bound) == (200, False, False)
