import pytest

from redraft import Entry
from redraft.models.seq2seq.aligner import AttentionAligner


@pytest.mark.parametrize(
    ("language", "source", "draft", "entry", "words"),
    [
        ("de", "Roll up the hose after use.", "Rollen Sie den Schlauch nach Gebrauch auf.", "hose Leitung", "Schlauch"),
        ("de", "The sprocket is worn.", "Das Ritzel ist verschlissen.", "sprocket Kettenrad", "Ritzel"),
        ("de", "Enter the supplier number.", "Geben Sie die Anbieternummer ein.", "supplier Lieferant", "Anbieter"),
        ("de", "Read the leaflet.", "Lesen Sie die beiliegende Broschüre.", "leaflet Merkblatt", "Broschüre"),
        ("de", "Pack a sleeping bag.", "Packen Sie einen Schlafsack ein.", "sleeping bag Decke", "Schlafsack"),
        (
            "es",
            "The toolbar is hidden.",
            "La barra de herramientas está oculta.",
            "toolbar cinta",
            "barra de herramientas",
        ),
        ("es", "Call the endpoint twice.", "Llame dos veces al punto final.", "endpoint extremo", "punto final"),
        ("fr", "Send the form to us.", "Envoyez-nous le formulaire rempli.", "form document", "formulaire"),
        ("nl", "Check the motor temperature.", "Controleer de motortemperatuur.", "motor machine", "motor"),
        ("sv", "Clean the lamp with water.", "Rengör lampan med vatten.", "lamp armatur", "lampan"),
    ],
)
def test_the_words_in_a_terms_place_are_named(editor_for, language, source, draft, entry, words):
    [term] = editor_for(language).check(source, draft, [Entry(*entry.rsplit(" ", 1))])
    assert term.occurrences[0].draft_span.of(draft) == words
    assert f"'{words}'" in term.reason


@pytest.mark.parametrize(
    ("source", "draft", "entry"),
    [
        ("The registration step takes a minute.", "Die Registrierung dauert eine Minute.", ("step", "Schritt")),
        ("Select the Print checkbox.", "Aktivieren Sie „Drucken“.", ("checkbox", "Kontrollkästchen")),
    ],
)
def test_no_other_word_gives_way_to_a_term_that_the_draft_leaves_out(editor, source, draft, entry):
    result = editor.edit(source, draft, [Entry(*entry)])
    assert (result.output, result.terms[0].status) == (draft, "unresolved")


@pytest.mark.parametrize(
    ("source", "draft", "entry", "output"),
    [
        ("Close the door.", "Schließen Sie die Kellertür.", ("door", "Tor"), "Schließen Sie das Kellertor."),
        (
            "Enter the user.",
            "Geben Sie den Benutzernamen ein.",
            ("user", "Anwender"),
            "Geben Sie den Anwendernamen ein.",
        ),
        ("Clean the screen.", "Reinigen Sie den Bildschirm.", ("screen", "Display"), "Reinigen Sie das Display."),
        ("Choose a space.", "Wählen Sie einen Speicherplatz.", ("space", "Bereich"), "Wählen Sie einen Bereich."),
    ],
)
def test_a_compound_is_replaced_whole_only_if_the_whole_means_the_term(editor, source, draft, entry, output):
    assert editor.edit(source, draft, [Entry(*entry)], min_confidence=0).output == output


@pytest.mark.parametrize(
    ("source", "draft", "entry"),
    [
        ("Adjust the chair.", "Stellen Sie den Bürostuhl ein.", ("chair", "Sessel")),
        ("The file is invalid.", "Das Dateiformat ist ungültig.", ("file", "Dokument")),
    ],
)
def test_a_repair_that_may_drop_a_compounds_part_is_held_back(editor, source, draft, entry):
    result = editor.edit(source, draft, [Entry(*entry)])
    assert not result.changed
    assert "which words" in result.terms[0].reason


def test_a_compounds_other_part_and_an_adjective_survive(editor):
    result = editor.edit(
        "Fill the bottle.", "Füllen Sie die leere Trinkflasche.", [Entry("bottle", "Behälter")], min_confidence=0
    )
    assert result.output == "Füllen Sie den leeren Trinkbehälter."


@pytest.mark.parametrize(
    ("source", "draft", "entry", "is_asked"),
    [
        ("Replace the seal of the valve.", "Ersetzen Sie die Dichtung des Ventils.", ("seal", "Ring"), False),
        ("The panel shows the time.", "Das Bedienfeld zeigt die Zeit.", ("panel", "Konsole"), True),
    ],
)
def test_the_translation_model_is_asked_only_to_choose_among_places(
    editor, monkeypatch, source, draft, entry, is_asked
):
    asked, affinities = [], AttentionAligner.affinities
    monkeypatch.setattr(AttentionAligner, "affinities", lambda *given: asked.append(given) or affinities(*given))
    editor.check(source, draft, [Entry(*entry)])
    assert bool(asked) == is_asked
