import pytest

from redraft import Entry
from redraft.models.encoder.model import Encoder

PARTS = [Entry("chapter", "Kapitel"), Entry("section", "Abschnitt")]
GASKET, TWICE = [Entry("gasket", "Dichtung")], "Remove the old gasket and fit the new gasket."


def statuses(terms):
    return [[occurrence.status for occurrence in term.occurrences] for term in terms]


def test_terms_in_each_others_places_are_put_right(editor):
    texts = "Copy the chapter into the new section.", "Kopieren Sie den Abschnitt in das neue Kapitel."
    assert statuses(editor.check(*texts, PARTS)) == [["unresolved"], ["unresolved"]]
    assert editor.edit(*texts, PARTS).output == "Kopieren Sie das Kapitel in den neuen Abschnitt."


def test_another_word_order_is_no_swap(editor):
    texts = (
        "Save the chapter before you open the section.",
        "Bevor Sie den Abschnitt öffnen, speichern Sie das Kapitel.",
    )
    assert statuses(editor.check(*texts, PARTS)) == [["compliant"], ["compliant"]]


def test_a_form_that_translates_another_word_does_not_count(editor):
    texts = "The lawyer met the attorney of the other side.", "Der Anwalt traf den Juristen der Gegenseite."
    [term] = editor.check(*texts, [Entry("attorney", "Anwalt")])
    assert term.occurrences[0].draft_span.of(texts[1]) == "Juristen"


def test_terms_that_look_alike_are_both_repaired(editor):
    glossary = [Entry("tenant", "Mieter"), Entry("landlord", "Vermieter")]
    result = editor.edit("The tenant informs the landlord.", "Der Bewohner informiert den Eigentümer.", glossary)
    assert result.output == "Der Mieter informiert den Vermieter."
    assert statuses(result.terms) == [["fixed"], ["fixed"]]


def test_every_occurrence_is_repaired(editor):
    source = "The invoice lists the invoice date, and the invoice is sent by post."
    draft = "Die Faktura nennt das Fakturadatum, und die Faktura wird per Post versandt."
    result = editor.edit(source, draft, [Entry("invoice", "Rechnung")])
    assert result.output == "Die Rechnung nennt das Rechnungsdatum, und die Rechnung wird per Post versandt."
    assert statuses(result.terms) == [["fixed"] * 3]


def test_one_right_occurrence_does_not_excuse_another(editor):
    draft = "Entfernen Sie die alte Dichtung und setzen Sie den neuen Dichtring ein."
    assert statuses(editor.check(TWICE, draft, GASKET)) == [["compliant", "unresolved"]]


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        (TWICE, "Entfernen Sie die alte Dichtung und setzen Sie die neue ein."),
        ("Take the gasket out and clean the gasket.", "Nehmen Sie die Dichtung heraus und reinigen Sie sie."),
    ],
)
def test_an_ellipsis_or_a_pronoun_for_a_repeated_term_is_no_fault(editor, source, draft):
    result = editor.edit(source, draft, GASKET, min_confidence=0)
    assert (result.output, result.terms[0].status) == (draft, "compliant")


def test_a_forbidden_spelling_of_the_target_is_a_fault(editor_for):
    glossary = [Entry("server", "サーバー"), Entry("server", "サーバ", forbidden=True)]
    checked = [
        editor_for("ja").check("Restart the server.", f"{word}を再起動します。", glossary)
        for word in ("サーバー", "サーバ")
    ]
    assert [term.status for [term] in checked] == ["compliant", "unresolved"]


def test_a_plainly_right_draft_is_checked_without_the_encoder(editor, monkeypatch):
    passes, run = [], Encoder.run
    monkeypatch.setattr(
        Encoder, "run", lambda self, stack, **inputs: passes.append(stack) or run(self, stack, **inputs)
    )
    source, glossary = "The user is greeted after ten days.", [Entry("user", "Benutzer")]
    editor.check(source, "Nach spätestens zehn Tagen wird der Benutzer begrüßt.", glossary)
    assert not passes
    editor.check(source, "Nach spätestens zehn Tagen wird der Anwender begrüßt.", glossary)
    assert passes
