import itertools
import re
from dataclasses import replace

import pytest

import redraft
from redraft import Editor, Entry, Glossary, RedraftError, Segment, Status
from redraft.core.spans import Change, Span
from redraft.editing.counted_draft import CountedDraft
from redraft.editing.rewriter import Verdict
from redraft.languages.lookup import language_for

LAMP = [Entry("lamp", "Strahler")]
SOURCE, DRAFT, FIXED = "Clean the lamp.", "Reinigen Sie die Lampe.", "Reinigen Sie den Strahler."


def statuses(result):
    return [(term.source, term.status) for term in result.terms]


class Scripted:
    """A rewriter that proposes given changes, as a faulty model would."""

    def __init__(self, *changes):
        self.changes, self.calls = list(changes), 0

    def rewrite(self, source, draft, terms, settings):
        self.calls += 1
        fault = CountedDraft(draft, terms, language_for("de")).try_changes(self.changes)
        return {one.span: Verdict(Status.UNRESOLVED, fault) for term in terms for one in term.occurrences if fault}


def with_rewriter(editor, rewriter):
    return Editor(replace(editor._pipeline, term_rewriter=rewriter))


def test_public_names_exist():
    assert all(getattr(redraft, name) for name in redraft.__all__)


def test_each_status(editor):
    glossary = (*LAMP, Entry("clean", "reinigen"), Entry("cloth", "Lappen"), Entry("dust", "Staub"))
    segment = Segment("Clean the lamp with a cloth.", DRAFT, glossary)
    (result,) = editor.edit_many([segment])
    assert result.output == FIXED
    assert statuses(result) == [
        ("clean", Status.COMPLIANT),
        ("lamp", Status.FIXED),
        ("cloth", Status.UNRESOLVED),
        ("dust", Status.SKIPPED),
    ]
    assert [bool(term.reason) for term in result.terms] == [False, False, True, True]


def test_a_compliant_segment_never_reaches_the_model(editor):
    rewriter = Scripted()
    assert not with_rewriter(editor, rewriter).edit(SOURCE, FIXED, LAMP).changed
    assert rewriter.calls == 0


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (Change(Span(17, 24), "Strahler"), "markup"),
        (Change(Span(17, 22), "<b>Strahler"), "markup"),
        (Change(Span(17, 22), "Strahler Strahler Strahler"), "repeat"),
        (Change(Span(0, 8), "Putzen"), "break the term 'clean'"),
    ],
)
def test_verification_drops_a_harmful_candidate(editor, change, reason):
    draft = "Reinigen Sie die Lampe {0}."
    result = with_rewriter(editor, Scripted(change)).edit(
        "Clean the lamp {0}.", draft, [*LAMP, Entry("clean", "reinigen")]
    )
    assert result.output == draft
    assert result.terms[1].status is Status.UNRESOLVED
    assert reason in result.terms[1].reason


def test_any_admitted_synonym_stays_and_the_first_is_put_in(editor):
    glossary = [*LAMP, Entry("lamp", "Leuchte")]
    assert not editor.edit(SOURCE, "Reinigen Sie die Leuchte.", glossary).changed
    assert editor.edit(SOURCE, DRAFT, glossary).output == FIXED


def test_a_forbidden_term_is_replaced_or_flagged(editor):
    forbidden = Entry("lamp", "Lampe", forbidden=True)
    assert editor.edit(SOURCE, DRAFT, [forbidden, *LAMP]).output == FIXED
    alone = editor.edit(SOURCE, DRAFT, [forbidden])
    assert (alone.output, statuses(alone)) == (DRAFT, [("lamp", Status.UNRESOLVED)])
    assert statuses(editor.edit(SOURCE, FIXED, [forbidden])) == [("lamp", Status.COMPLIANT)]


def test_a_forbidden_word_may_translate_another_word(editor):
    glossary = [Entry("beam", "Strahl"), Entry("beam", "Balken", forbidden=True)]
    result = editor.edit(
        "The beam is bright, and the bar is red.", "Der Strahl ist hell, und der Balken ist rot.", glossary
    )
    assert (result.changed, statuses(result)) == (False, [("beam", Status.COMPLIANT)])


def test_the_draft_decides_between_a_noun_and_a_verb(editor):
    glossary = [Entry("print", "Ausdruck"), Entry("print", "ausgeben")]
    result = editor.edit("Print photos", "Fotos drucken", glossary)
    assert (result.output, result.terms[0].target) == ("Fotos ausgeben", "ausgeben")


def test_a_segments_own_entries_come_first(editor):
    (result,) = editor.edit_many([Segment(SOURCE, DRAFT, tuple(LAMP))], Glossary([Entry("lamp", "Leuchte")]))
    assert result.output == FIXED


def test_gender_and_plural_of_an_entry_overrule_the_lexicon(editor):
    glossary = [Entry("lamp", "Glimm", gender="n", plural="Glimmer")]
    assert editor.edit(SOURCE, DRAFT, glossary).output == "Reinigen Sie das Glimm."
    assert editor.edit("It works with all lamps.", "Es funktioniert mit allen Lampen.", glossary).output.endswith(
        "allen Glimmern."
    )


def test_an_empty_draft_stays_empty(editor):
    result = editor.edit(SOURCE, " ", LAMP)
    assert (result.output, statuses(result)) == (" ", [("lamp", Status.SKIPPED)])


def test_a_repair_that_would_leave_its_icu_branch_is_flagged(editor):
    draft = "Reinigen Sie die {n, plural, one {Lampe} other {Lampen}}."
    result = editor.edit("Clean the {n, plural, one {lamp} other {lamps}}.", draft, LAMP)
    assert result.output == "Reinigen Sie die {n, plural, one {Lampe} other {Strahler}}."
    assert {term.status for term in result.terms} == {Status.UNRESOLVED, Status.FIXED}


def test_editing_is_lazy(editor):
    results = editor.edit_many(itertools.repeat(Segment(SOURCE, DRAFT)), LAMP)
    assert next(results).output == FIXED


def test_a_long_segment_is_edited_sentence_by_sentence(editor):
    filler = "The weather is fine today. " * 40, "Das Wetter ist heute schön. " * 40
    result = editor.edit(f"{SOURCE} {filler[0]}{SOURCE}", f"{DRAFT} {filler[1]}{DRAFT}", LAMP)
    assert result.output == f"{FIXED} {filler[1]}{FIXED}"


def test_a_long_sentence_is_edited_around_the_term(editor):
    source, draft = "we sing and dance all night, " * 50, "wir singen und tanzen die ganze Nacht, " * 50
    result = editor.edit(f"{source}we clean the lamp, {source}", f"{draft}wir reinigen die Lampe, {draft}", LAMP)
    assert result.output == f"{draft}wir reinigen den Strahler, {draft}"


def test_full_scope_puts_terms_in_and_corrects_around_markup(eager):
    source, draft = "Clean the <b>lamp</b> and open a new document {0}. 📦", "Reinigen Sie die <b>Lampe</b> und "
    result = eager.edit(source, draft + "öffnen Sie eine neue Dokument {0}. 📦", LAMP, scope="full")
    assert result.output == "Reinigen Sie den <b>Strahler</b> und öffnen Sie ein neues Dokument {0}. 📦"


@pytest.mark.parametrize(
    ("tail", "glossary"),
    [
        pytest.param("<b>ei</b><i>n</i> neue Datei.", [], id="markup"),
        pytest.param("eine neue Dateii.", [Entry("file", "Datei", forbidden=True)], id="a forbidden term"),
    ],
)
def test_full_scope_leaves_out_only_the_change_that_would_harm(eager, tail, glossary):
    source = "Open a new document and a new file."
    draft, corrected = "Öffnen Sie eine neue Dokument und ", "Öffnen Sie ein neues Dokument und "
    # Without the tags and the glossary, the model does change the tail.
    plain = re.sub("<.*?>", "", tail)
    assert eager.edit(source, draft + plain, scope="full").output == corrected + "eine neue Datei."
    assert eager.edit(source, draft + tail, glossary, scope="full").output == corrected + tail


def test_full_scope_never_touches_a_term_that_is_in_place(eager):
    source, draft = "Open a new document.", "Öffnen Sie eine neue Dokuments."
    assert eager.edit(source, draft, scope="full").output == "Öffnen Sie ein neues Dokument."
    kept = eager.edit(source, draft, [Entry("document", "Dokument")], scope="full")
    assert kept.output == "Öffnen Sie ein neues Dokuments."


def test_full_scope_drops_an_output_that_changes_too_many_words(eager, bundled_with):
    source, draft = "Open a new document and a new file.", "Öffnen Sie eine neue Dokument und ein neue Datei."
    assert eager.edit(source, draft, scope="full").changed
    assert not bundled_with(keep_bonus=0, penalty=-2, most_changed=0.1).edit(source, draft, scope="full").changed


def test_full_scope_corrects_other_errors_as_readily_as_the_bonus_allows(editor, bundled_with):
    readier = bundled_with(keep_bonus=1)
    source, draft = "Open a <b>new</b> document.", "Öffnen Sie eine <b>neue</b> Dokument."
    assert not readier.edit(source, draft).changed
    assert readier.edit(source, draft, scope="full").output == "Öffnen Sie ein <b>neues</b> Dokument."
    assert not editor.edit(source, draft, scope="full").changed


def test_bad_arguments_are_named(editor):
    with pytest.raises(RedraftError, match="'Fronch' is not a language"):
        Editor.load(target_lang="Fronch")
    with pytest.raises(RedraftError, match="'terms' or 'full'"):
        editor.edit(SOURCE, DRAFT, scope="all")


def test_checking_names_the_word_and_heeds_the_options(editor):
    texts = "Clean the lamp.", "Reinigen Sie die Lampe.", [Entry("lamp", "Strahler")]
    [term] = editor.check(*texts)
    assert (term.status, term.occurrences[0].draft_span.of(texts[1])) == ("unresolved", "Lampe")
    for options in ({"only_forbidden": True}, {"protect": "[lL]ampe?"}):
        assert "unresolved" not in [term.status for term in editor.check(*texts, **options)]
        assert not editor.edit(*texts, **options).changed


def test_an_untranslated_sentence_gets_no_terms(editor):
    source = "Put the lamp on a flat surface."
    result = editor.edit(source, source, [Entry("lamp", "Strahler")])
    assert (result.output, result.terms[0].reason) == (source, "the draft is a copy of the source, not a translation")
