import pytest

from redraft.editing.loading import encoder_models
from redraft.languages.lookup import language_for
from redraft.terms.discovery.kinship import are_akin
from redraft.terms.discovery.observer import Observer


def sightings(source, target, pair="en de", protect=()):
    models = encoder_models()
    observer = Observer(*map(language_for, pair.split()), models.aligner, models.analyser)
    return {seen.source: seen for seen in observer.sightings(source, target, protect)}


@pytest.mark.parametrize(
    ("pair", "source", "target", "term", "rendering"),
    [
        ("en de", "Open the printer settings.", "Öffnen Sie die Druckereinstellungen.", "printer", "Drucker"),
        ("en es", "Delete the playlists.", "Elimine las listas de reproducción.", "playlist", "lista de reproducción"),
        ("en fr", "The checksum is wrong.", "La somme de contrôle est fausse.", "checksum", "somme de contrôle"),
        ("en ru", "Close the workspace.", "Закройте рабочую область.", "workspace", "рабочая область"),
        ("en de", "Save changes", "Änderungen speichern", "save", "speichern"),
        ("de en", "Die Festplatten sind voll.", "The hard disks are full.", "Festplatte", "hard disk"),
        ("ru fr", "Удалите открытые ключи.", "Supprimez les clés publiques.", "открытый ключ", "clé publique"),
        ("ja it", "パスワードを入力してください。", "Inserisci la password.", "パスワード", "password"),
        ("pl zh", "Nie można usunąć pliku.", "无法删除文件。", "plik", "文件"),
        (
            "en de",
            "Sign in to Acme Cloud first.",
            "Melden Sie sich zuerst bei Acme Cloud an.",
            "Acme Cloud",
            "Acme Cloud",
        ),
    ],
)
def test_a_term_is_seen_with_its_rendering(pair, source, target, term, rendering):
    assert sightings(source, target, pair)[term].target == rendering


def test_markup_and_literals_are_no_terms():
    source = "<b>Copy</b> the &folder %(user)s with --dry-run to config.yaml, see https://example.org/help {count}"
    target = (
        "Den &Ordner %(user)s mit --dry-run nach config.yaml <b>kopieren</b>, siehe https://example.org/help {count}"
    )
    seen = sightings(source, target)
    assert seen.keys() <= {"copy", "folder", "see"}
    assert (seen["folder"].source_span.of(source), seen["folder"].target_span.of(target)) == ("folder", "Ordner")


def test_each_branch_of_a_message_is_read():
    source = "{n, plural, one {One folder is empty} other {# printers are empty}}"
    target = "{n, plural, one {Ein Ordner ist leer} other {# Drucker sind leer}}"
    seen = sightings(source, target)
    assert {term: one.target_span.of(target) for term, one in seen.items()} == {
        "folder": "Ordner",
        "printer": "Drucker",
    }


def test_protected_text_is_no_term():
    texts = "Open the folder in the window.", "Öffnen Sie den Ordner im Fenster."
    assert sightings(*texts).keys() - sightings(*texts, protect=["folder|Ordner"]).keys() == {"folder"}


def test_an_untranslated_segment_says_nothing():
    assert not sightings("<b>Open</b> the folder.", "Open the <b>folder</b>.")


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("datei", "datei name", True),
        ("änderung", "ändern", True),
        ("speicherung", "speichern", True),
        ("lista trabajo", "trabajo", True),
        ("daten anbieter", "daten provider", False),
        ("контракт", "контент", False),
        ("文件", "配置文件", True),
    ],
)
def test_kinship(one, other, expected):
    assert are_akin(one.split(), other.split()) is are_akin(other.split(), one.split()) is expected
