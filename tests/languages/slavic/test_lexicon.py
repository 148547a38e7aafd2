"""Finding terms by their paradigms, which needs no model."""

import logging
import sys

import pytest

from redraft import Entry
from redraft.core.entries import PartOfSpeech
from redraft.languages import pl
from redraft.languages.lookup import language_for


def found(code, target, text):
    return [span.of(text) for span in language_for(code).find(Entry("term", target), text)]


@pytest.mark.parametrize(
    ("code", "target", "form"),
    [
        ("ru", "человек", "людьми"),
        ("ru", "угол", "углу"),
        ("ru", "учётная запись", "учетных записей"),
        ("ru", "счет", "счётом"),
        ("ru", "страна-участница", "странам-участницам"),
        ("ru", "подзадача", "подзадачей"),
        ("ru", "дашборд", "дашбордами"),
        ("ru", "доступный", "доступна"),
        ("ru", "выбрать", "выберите"),
        ("ru", "выбрать", "выбирает"),
        ("ru", "обрабатывать", "обработан"),
        ("ru", "удалить", "удаляется"),
        ("ru", "удалить", "удалении"),
        ("pl", "rok", "lat"),
        ("pl", "dysk twardy", "dyskami twardymi"),
        ("pl", "pracownik", "pracownicy"),
        ("pl", "commit", "commita"),
        ("pl", "host", "hosta"),
        ("pl", "użyć", "używać"),
        ("pl", "używać", "użyj"),
        ("pl", "usunąć", "usunęlibyśmy"),
        ("pl", "zainstalować", "instalowanie"),
        ("pl", "zalogować się", "zaloguj"),
    ],
)
def test_a_form_of_the_term_is_found(code, target, form):
    assert found(code, target, f"— {form}.") == [form]


@pytest.mark.parametrize(
    ("code", "target", "other"),
    [
        ("ru", "пользователь", "пользование"),
        ("ru", "стол", "столица"),
        ("ru", "база данных", "база данной"),
        ("ru", "вставить", "встаёт"),
        ("ru", "пометить", "помещать"),
        ("ru", "изменить", "измена"),
        ("pl", "użytkownik", "użytkowanie"),
        ("pl", "kat", "kąt"),
        ("pl", "ustawić", "ustaje"),
        ("pl", "budować", "zabudować"),
    ],
)
def test_a_related_word_is_not_the_term(code, target, other):
    assert found(code, target, f"— {other}.") == []


@pytest.mark.parametrize(
    ("code", "verb", "partner"),
    [
        ("ru", "остановить", "останавливать"),
        ("ru", "настраивать", "настроить"),
        ("ru", "войти", "входить"),
        ("ru", "подключиться", "подключаться"),
        ("ru", "копировать", "скопировать"),
        ("ru", "брать", "взять"),
        ("pl", "zgłosić", "zgłaszać"),
        ("pl", "wybierać", "wybrać"),
        ("pl", "skonfigurować", "konfigurować"),
        ("pl", "brać", "wziąć"),
    ],
)
def test_a_verb_has_one_partner_of_the_other_aspect(code, verb, partner):
    assert {form.lemma for form in language_for(code).aspects.partners(verb)} == {partner}


@pytest.mark.parametrize(
    ("code", "target", "part_of_speech"),
    [
        ("ru", "жёсткий диск", PartOfSpeech.NOUN),
        ("ru", "выполнять поиск", PartOfSpeech.VERB),
        ("ru", "течь", None),
        ("pl", "dane osobowe", PartOfSpeech.NOUN),
        ("pl", "zalogować się", PartOfSpeech.VERB),
    ],
)
def test_the_part_of_speech_of_a_target(code, target, part_of_speech):
    assert language_for(code).part_of_speech(Entry("term", target)) is part_of_speech


@pytest.mark.parametrize(
    ("code", "word", "headwords"),
    [
        ("ru", "папок", {"папка"}),
        ("ru", "удаляйте", {"удалить"}),
        ("ru", "печатью", {"печать"}),
        ("pl", "błędach", {"błąd"}),
        ("pl", "używa", {"użyć"}),
    ],
)
def test_a_word_of_a_source_leads_to_its_headword(code, word, headwords):
    forms = language_for(code).form_finder(["папка", "удалить", "печать", "печь", "błąd", "błędny", "użyć"])
    assert forms(word).keys() - {word} == headwords


@pytest.mark.parametrize("code", ["ru", "pl"])
@pytest.mark.parametrize("target", ["-", "42", "a" * 500, "się", "в", "x-", "-x", "C++", "\ufffc", "日本 語"])
def test_an_odd_target_is_found_as_it_is_spelled(code, target):
    assert found(code, target, f"«{target}»") == ([] if target == "-" else [target.strip("-")])


def test_without_its_dictionary_polish_is_checked_but_not_repaired_and_says_why(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "morfeusz2", None)
    with caplog.at_level(logging.WARNING):
        language = pl.LANGUAGE("pl")
    assert "morfeusz2 is missing" in caplog.text
    assert language.grammar(None) is None
    assert language.find(Entry("file", "plik"), "Brak plików.")
