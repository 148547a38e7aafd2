import subprocess
import sys

import pytest

from redraft import Entry
from redraft.core.language_tags import Languages
from redraft.languages.identifying import may_be_terms_of, other_language, translated_words


@pytest.mark.parametrize(
    ("source", "draft", "language"),
    [
        ("Clean the lamp.", "Nettoyez la lampe.", "fr"),
        ("Remove the empty battery.", "Retire la batería vacía.", "es"),
        ("Remove the battery.", "Verwijder de batterij.", "nl"),
        ("Remove the battery.", "Извлеките батарею.", "ru"),
        ("Remove the battery.", "バッテリーを取り外します。", "ja"),
        ("Lamp", "Lampe", None),
        ("Shop, office, pavement", "Boutique, Büro, Trottoir", None),
        ("Play La donna è mobile by Giuseppe Verdi", "La donna è mobile von Giuseppe Verdi abspielen", None),
        ("Hello", "Xq", None),
        ("12", "12", None),
    ],
)
def test_only_what_is_plainly_not_german_is_noticed(source, draft, language):
    assert other_language(translated_words([(source, draft)]), "de") == language


@pytest.mark.parametrize(
    ("targets", "language", "is_expected", "fits"),
    [
        ("Akku", "de", True, True),
        ("Zorbel", "de", True, True),
        ("Cloud Plugin", "de", True, True),
        ("accumulateur répertoire", "de", True, False),
        ("Akku", "fr", True, False),
        ("Batterie", "fr", True, False),
        ("ausschalten", "fr", True, False),
        ("Akku", "ja", False, False),
        ("accumulateur", "fr", False, True),
        ("Accumulateur Répertoire", "fr", False, True),
        ("plugin cloud", "fr", True, True),
        ("accumulateur", "es", False, False),
        ("archivo carpeta pantalla", "pt", False, False),
        ("аккумулятор", "ru", False, True),
        ("аккумулятор", "pl", True, False),
        ("電池 ディレクトリ", "ja", False, True),
        ("电池", "zh", False, True),
        ("ackumulator", "sv", False, True),
    ],
)
def test_a_glossary_without_languages_serves_those_that_its_terms_look_like(targets, language, is_expected, fits):
    entries = [Entry("thing", target) for target in targets.split()]
    assert may_be_terms_of(entries, Languages("en", language), is_expected) is fits


def test_requests_that_come_at_once_load_one_classifier():
    """In a new process, where no other test has loaded it."""
    script = """
from concurrent.futures import ThreadPoolExecutor
from py3langid.langid import LanguageIdentifier
from redraft.languages.identifying import other_language

load, loads = LanguageIdentifier.from_model_file, []
LanguageIdentifier.from_model_file = lambda *given, **named: loads.append(1) or load(*given, **named)
with ThreadPoolExecutor(4) as threads:
    print(*set(threads.map(other_language, [["Извлеките", "батарею"]] * 4, ["de"] * 4)), len(loads))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "ru 1\n"
