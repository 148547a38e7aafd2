import pytest

from redraft import Editor, Entry, Glossary, RedraftError, Segment, Status
from redraft.core.language_tags import Languages
from redraft.core.options import Settings
from redraft.editing.quick_check import check
from redraft.terms.matching import matcher_for

GLOSSARY = Glossary([Entry("hose", "Leitung"), Entry("hose", "Schlauch", forbidden=True), Entry("lamp", "Strahler")])


def edited(editor, source, draft, glossary=GLOSSARY, **options):
    return editor.edit(source, draft, glossary, only_forbidden=True, **options)


def quickly_checked(source, draft, glossary=GLOSSARY):
    return check(Segment(source, draft), glossary, matcher_for(Languages("en", "de")), Settings(only_forbidden=True))


def unresolved(terms):
    return [term for term in terms if term.status is Status.UNRESOLVED]


@pytest.mark.parametrize(
    ("source", "draft", "output"),
    [
        (
            "Clean the hose and the lamp.",
            "Reinigen Sie den Schlauch und die Lampe.",
            "Reinigen Sie die Leitung und die Lampe.",
        ),
        ("Replace the old tube.", "Ersetzen Sie den alten Schlauch.", "Ersetzen Sie die alte Leitung."),
        ("Rinse it every day.", "Spülen Sie den Schlauch jeden Tag.", "Spülen Sie die Leitung jeden Tag."),
        ("Open the drain.", "Öffnen Sie den Ablaufschlauch.", "Öffnen Sie die Ablaufleitung."),
        ("Tighten the clamp.", "Ziehen Sie die Schlauchklemme fest.", "Ziehen Sie die Leitungsklemme fest."),
        (
            "The hose is longer than both tubes.",
            "Der Schlauch ist länger als beide Schläuche.",
            "Die Leitung ist länger als beide Leitungen.",
        ),
    ],
)
def test_forbidden_words_go_wherever_they_stand_and_no_others(editor, source, draft, output):
    result = edited(editor, source, draft)
    assert (result.output, unresolved(result.terms)) == (output, [])
    for terms in (editor.check(source, draft, GLOSSARY, only_forbidden=True), quickly_checked(source, draft)):
        assert [(term.source, term.kind) for term in unresolved(terms)] == [("hose", "forbidden")]
    for terms in (editor.check(source, output, GLOSSARY, only_forbidden=True), quickly_checked(source, output)):
        assert not unresolved(terms)


@pytest.mark.parametrize(
    ("language", "new", "old", "draft", "output"),
    [
        ("fr", "conduite", "tuyau", "Remplacez le tuyau et la lampe.", "Remplacez la conduite et la lampe."),
        ("nl", "leiding", "slang", "Vervang de afvoerslang en de lamp.", "Vervang de afvoerleiding en de lamp."),
        ("ru", "трубка", "шланг", "Замените шланг и лампу.", "Замените трубку и лампу."),
        ("ja", "チューブ", "ホース", "ホースとランプを交換します。", "チューブとランプを交換します。"),
    ],
)
def test_in_other_languages(language, new, old, draft, output):
    glossary = [Entry("hose", new), Entry("hose", old, forbidden=True), Entry("lamp", "LED")]
    assert edited(Editor.load(target_lang=language), "Replace the pipe and the lamp.", draft, glossary).output == output


def test_a_word_that_is_only_not_the_term_stays(editor):
    result = edited(editor, "Clean the hose.", "Reinigen Sie das Rohr.")
    assert (result.changed, result.terms[0].status) == (False, Status.SKIPPED)
    assert "only forbidden words are replaced" in result.terms[0].reason


def test_a_word_stays_where_another_term_of_the_source_asks_for_it(editor):
    glossary = Glossary([*GLOSSARY, Entry("inner tube", "Schlauch")])
    result = edited(editor, "Replace the inner tube.", "Ersetzen Sie den Schlauch.", glossary)
    assert (result.changed, unresolved(result.terms)) == (False, [])


@pytest.mark.parametrize(
    ("source", "more", "cause"),
    [
        ("{0}", [], "no word of the source shows"),
        ("Replace it.", [Entry("sleeve", "Hülle"), Entry("sleeve", "Schlauch", forbidden=True)], "several terms"),
    ],
)
def test_a_word_that_cannot_go_is_listed_with_its_place(editor, source, more, cause):
    draft = "Mit --force den Schlauch ersetzen."
    result = edited(editor, source, draft, Glossary([*GLOSSARY, *more]))
    [term] = unresolved(result.terms)
    assert (result.changed, term.occurrences[0].draft_span.of(draft)) == (False, "Schlauch")
    assert cause in term.reason


def test_each_word_is_listed_if_the_glossary_has_no_other(editor):
    glossary = Glossary([Entry("hose", "Schlauch", forbidden=True)])
    texts = "The hose is longer than both tubes.", "Der Schlauch ist länger als beide Schläuche."
    for terms in (edited(editor, *texts, glossary).terms, quickly_checked(*texts, glossary)):
        [term] = unresolved(terms)
        assert "'Schlauch'" in term.reason
        assert "'Schläuche'" in term.reason


def test_words_that_answer_to_one_word_of_the_source_are_each_named_and_placed(editor):
    draft = "Schlauch und Schläuche"
    [term] = editor.check("Hoses", draft, GLOSSARY, only_forbidden=True)
    assert [one.draft_span.of(draft) for one in term.occurrences] == ["Schlauch", "Schläuche"]
    assert all(f"'{word}'" in term.reason for word in ("Schlauch", "Schläuche"))


def test_a_protected_word_stays_and_is_mentioned(editor):
    result = edited(editor, "Order model 7.", "Bestellen Sie Schlauch 7.", protect=r"Schlauch \d")
    assert (result.changed, result.terms[0].status) == (False, Status.SKIPPED)
    assert "stays in 'Schlauch 7'" in result.terms[0].reason


def test_a_segment_s_own_forbidden_words_count(editor):
    [result] = editor.edit_many(
        [Segment("Clean the tube.", "Reinigen Sie den Schlauch.", (*GLOSSARY,))], only_forbidden=True
    )
    assert result.output == "Reinigen Sie die Leitung."


def test_the_full_scope_is_refused(editor):
    with pytest.raises(RedraftError, match="cannot replace only forbidden"):
        edited(editor, "A hose", "Ein Schlauch", scope="full")
