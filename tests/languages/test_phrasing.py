"""Dictionary forms, from sentences that the real parser reads."""

import pytest

from redraft.core.spans import Span
from redraft.editing.loading import encoder_models
from redraft.languages.lookup import language_for


def read(code, marked):
    """The language's phrasing, the tagged text, and the words between the brackets."""
    phrasing, start, end = language_for(code).phrasing, marked.index("["), marked.index("]") - 1
    tagged = phrasing.tagged(marked.replace("[", "").replace("]", ""), encoder_models().analyser)
    return phrasing, tagged, *tagged.indices_at(Span(start, end))


@pytest.mark.parametrize(
    ("code", "marked", "expected", "gender"),
    [
        ("en", "All [Symbolic Links] are followed.", "symbolic link", None),
        ("en", "Resolve the [dependencies] first.", "dependency", None),
        ("en", "Copy the [user IDs] here.", "user ID", None),
        ("de", "Starten Sie im [sicheren Modus] neu.", "sicherer Modus", "m"),
        ("de", "Die Namen der [temporären Verzeichnisse] fehlen.", "temporäres Verzeichnis", "n"),
        ("de", "Der Inhalt des [USB-Laufwerks] fehlt.", "USB-Laufwerk", "n"),
        ("nl", "Verwijder de [tijdelijke bestanden] nu.", "tijdelijk bestand", "n"),
        ("es", "Abra las [listas de reproducción] aquí.", "lista de reproducción", "f"),
        ("es", "Abra los [discos duros] aquí.", "disco duro", "m"),
        ("fr", "Ouvrez les [variables d'environnement] ici.", "variable d'environnement", "f"),
        ("fr", "Ouvrez les [systèmes de fichiers] ici.", "système de fichiers", "m"),
        ("it", "Elimina le [chiavi pubbliche] ora.", "chiave pubblica", "f"),
        ("pt", "Abra os [cartões de memória] aqui.", "cartão de memória", "m"),
        ("ru", "Файлы находятся в [рабочей области].", "рабочая область", "f"),
        ("ru", "Удалите копии [файлов исходного кода].", "файл исходного кода", "m"),
        ("ru", "Введите [фразу-пароль] ещё раз.", "фраза-пароль", "f"),
        ("pl", "Zapisz plik na [dysku twardym].", "dysk twardy", "m"),
        ("ja", "[仮想パッケージ]は削除できません。", "仮想パッケージ", None),
        ("zh", "无法删除[配置文件]。", "配置文件", None),
    ],
)
def test_a_noun_phrase_gets_its_dictionary_form(code, marked, expected, gender):
    phrasing, tagged, first, last = read(code, marked)
    headword = phrasing.noun(tuple(tagged.words[first : last + 1]))
    assert (headword.text, headword.gender) == (expected, gender)


@pytest.mark.parametrize(
    ("code", "marked", "expected"),
    [
        ("en", "The package was [installed] today.", "install"),
        ("en", "You must [set] up the printer.", "set up"),
        ("de", "[Wählen] Sie eine Datei aus.", "auswählen"),
        ("de", "Die Datei wurde [heruntergeladen].", "herunterladen"),
        ("nl", "Hij [slaat] het bestand op.", "opslaan"),
        ("es", "Puede [guardarlo] ahora.", "guardar"),
        ("fr", "Nous [mettons à jour] le fichier.", "mettre à jour"),
        ("ru", "Файл [удаляется] сразу.", "удалять"),
        ("pl", "Program [zapisuje] plik.", "zapisywać"),
        ("ja", "ファイルを[削除]しました。", "削除する"),
        ("ja", "ファイルを[開きます]。", "開く"),
    ],
)
def test_a_verb_gets_its_infinitive(code, marked, expected):
    phrasing, tagged, first, last = read(code, marked)
    assert phrasing.verb(tagged, first, last).text == expected


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("de", "Er gibt dem [Benutzer Rechte] dafür."),
        ("ru", "Он отправил [файл пользователю] вчера."),
        ("en", "Open the [following files] now."),
    ],
)
def test_words_that_only_stand_in_a_row_are_no_term(code, marked):
    phrasing, tagged, first, last = read(code, marked)
    assert phrasing.noun(tuple(tagged.words[first : last + 1])) is None
