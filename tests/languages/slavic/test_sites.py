"""The grammars on each language's sites.txt, where the place of the term is given."""

from pathlib import Path

import pytest

from redraft import Entry
from redraft.core.ports import Site
from redraft.core.spans import Span, apply_changes, right_to_left
from redraft.editing.loading import encoder_models
from redraft.languages.lookup import language_for


def cases():
    for code in ("ru", "pl"):
        lines = (Path(__file__).parent.parent / code / "sites.txt").read_text(encoding="utf-8").splitlines()
        yield from ((code, *line.split(" | ")) for line in lines if not line.startswith("#"))


def repairs(code, marked, target):
    """The target is as "диск", "ОЗУ,gender:n", or "сумма,source:one" where the source has a singular."""
    target, *fields = target.split(",")
    fields = dict(field.split(":") for field in fields)
    plural = {"one": False, "many": True}.get(fields.pop("source", None))
    draft = marked.replace("{", "").replace("}", "")
    site = Site(Span(marked.index("{"), marked.index("}") - 1), plural)
    found = language_for(code).grammar(encoder_models().analyser).repairs(Entry("term", target, **fields), draft, site)
    return [(text_of(draft, repair), repair) for repair in sorted(found, key=lambda repair: repair.penalty)]


def text_of(draft, repair):
    chosen = [min(choice, key=lambda option: option.penalty) for choice in repair.choices]
    return apply_changes(draft, right_to_left(change for one in (repair, *chosen) for change in one.changes))


@pytest.mark.parametrize(("code", "marked", "target", "expected"), list(cases()))
def test_likeliest_repair(code, marked, target, expected):
    texts = [text for text, _ in repairs(code, marked, target)]
    assert texts[:1] == ([] if expected == "-" else [expected])
    assert all(language_for(code).find(Entry("term", target.split(",")[0]), text) for text in texts[:1])


@pytest.mark.parametrize(
    ("code", "marked", "target", "guessed"),
    [
        ("ru", "Нет доступа к {панели}.", "дашборд", ("дашборду",)),
        ("ru", "Нет доступа к {панели}.", "веб-сайт", ()),
        ("pl", "Nie ma dostępu do {panelu}.", "dashboard", ("dashboardu",)),
        ("pl", "Otwórz {panel}.", "dashboard", ()),
    ],
)
def test_a_form_that_no_dictionary_has_is_reported_as_guessed(code, marked, target, guessed):
    assert repairs(code, marked, target)[0][1].guessed == guessed


@pytest.mark.parametrize(
    ("code", "marked", "target"),
    [("ru", "Отчёт создан на {основе} данных.", "база"), ("pl", "Zadzwoń w {razie} awarii.", "wypadek")],
)
def test_a_noun_in_a_set_phrase_is_replaced_only_with_doubt(code, marked, target):
    assert repairs(code, marked, target)[0][1].penalty > 3


def test_a_pronoun_that_may_refer_to_either_of_two_nouns_is_left_to_the_ranker():
    [(_, repair), *_] = repairs("ru", "Возьмите {стакан} и нож, а потом вымойте его.", "чашка")
    [choice] = repair.choices
    assert sorted([change.text for change in one.changes] for one in choice) == [[], ["ее"]]


def test_the_last_of_a_long_list_has_the_case_of_the_first():
    items = "стол, " * 200
    assert repairs("ru", f"Купите {items}{{стул}}.", "лампа")[0][0] == f"Купите {items}лампу."
