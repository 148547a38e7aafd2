import json

import pytest

from redraft import Entry, RedraftError
from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Repair
from redraft.languages.de import thesaurus
from redraft.languages.de.language import GermanGrammar
from redraft.terms.ambiguity import sense_count
from redraft.terms.weights import WEIGHTS_FILE, Weights

TOOL = "Put the screwdriver back in the box.", "Legen Sie den Schraubenzieher zurück in die Kiste."
SCREWDRIVER = [Entry("screwdriver", "Schraubendreher")]
DRAFT = "The draft of the contract is attached.", "Der Entwurf des Vertrags liegt bei."


def confidence(editor, texts, *glossary):
    return editor.edit(*texts, glossary, min_confidence=0).terms[0].confidence


def test_a_plain_synonym_is_sure(editor):
    [term] = editor.edit(*TOOL, SCREWDRIVER).terms
    assert term.status == "fixed"
    assert term.confidence > 0.85


def test_another_sense_is_held_back_with_a_reason_and_a_suggestion(editor):
    glossary = [Entry("draft", "Zugluft")]
    held, made = editor.edit(*DRAFT, glossary), editor.edit(*DRAFT, glossary, min_confidence=0)
    assert (held.changed, made.changed) == (False, True)
    assert held.terms[0].reason == "the repair is held back: 'Entwurf' may have another sense than the entry"
    assert (held.terms[0].suggestion, held.terms[0].confidence) == (made.output, made.terms[0].confidence)


def test_check_grades_its_findings(editor):
    [sure], [doubtful] = editor.check(*TOOL, SCREWDRIVER), editor.check(*DRAFT, [Entry("draft", "Zugluft")])
    assert doubtful.confidence < 0.5 < sure.confidence


def test_a_forbidden_word_is_strong_evidence(editor):
    entry = Entry("draft", "Zugluft")
    assert (
        confidence(editor, DRAFT, entry)
        < 0.5
        < confidence(editor, DRAFT, entry, Entry("draft", "Entwurf", forbidden=True))
    )


def test_a_definition_counts_for_its_sense(editor):
    definitions = "an early version of a contract", None, "cold air that blows through a room"
    fitting, none, unfitting = (
        confidence(editor, DRAFT, Entry("draft", "Skizze", definition=one)) for one in definitions
    )
    assert fitting > none > unfitting


def test_another_part_of_speech_is_doubtful(editor_for):
    [term] = editor_for("sv").check(
        "You can fly to Oslo today.", "Du kan flyga till Oslo i dag.", [Entry("fly", "insekt", "noun")]
    )
    assert term.confidence < 0.5


def test_a_word_in_a_copied_name_stays(editor):
    result = editor.edit("Open Nova Invoice Center.", "Öffnen Sie Nova Invoice Center.", [Entry("invoice", "Rechnung")])
    assert not result.changed


@pytest.mark.parametrize("doubt", [{"penalty": 3.0}, {"guessed": ("Schraubendreher",)}])
def test_the_grammars_doubt_lowers_the_confidence(editor, monkeypatch, doubt):
    sure, repairs = confidence(editor, TOOL, *SCREWDRIVER), GermanGrammar.repairs
    monkeypatch.setattr(GermanGrammar, "repairs", lambda *site: [Repair(repairs(*site)[0].changes, **doubt)])
    assert confidence(editor, TOOL, *SCREWDRIVER) < sure - 0.01


def test_senses_are_counted_by_part_of_speech():
    noun, verb = PartOfSpeech.NOUN, PartOfSpeech.VERB
    assert sense_count("Moles", noun, "en") == sense_count("mole", noun, "en") > 3
    assert sense_count("mole", verb, "en") == sense_count("mole trap", noun, "en") == 1
    assert sense_count("Zug", noun, "de") > sense_count("Schraubendreher", noun, "de")


@pytest.mark.parametrize("form", [None, [], {"constant": "high"}, {"constant": float("nan")}])
def test_faulty_weights_are_named(write, form):
    path = write("weights.json", json.dumps(json.loads(WEIGHTS_FILE.read_text()) | {"form": form}))
    with pytest.raises(RedraftError, match=r"weights\.json.*no number for 'constant' under 'form'"):
        Weights.read(path)


def test_a_thesaurus_speaks_for_a_synonym(editor, monkeypatch):
    synonym = ("He is wearing a tie.", "Er trägt einen Schlips."), Entry("tie", "Krawatte")
    with_it = confidence(editor, *synonym)
    monkeypatch.setattr(thesaurus, "are_synonyms", lambda one, other: False)
    assert with_it > confidence(editor, *synonym)


def test_the_verb_of_a_fixed_expression_is_not_replaced_alone(editor):
    texts = "The program provides the same functions.", "Das Programm stellt dieselben Funktionen zur Verfügung."
    assert not editor.edit(*texts, [Entry("provide", "bereitstellen", pos="verb")]).changed
