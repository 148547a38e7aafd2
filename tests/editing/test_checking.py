import pytest

from redraft import Entry, Glossary, Segment
from redraft.editing.quick_check import check
from redraft.languages.lookup import language_for
from redraft.terms.matching import Matcher


def statuses(pair, source, draft, *entry):
    matcher = Matcher(*map(language_for, pair.split()))
    return " ".join(term.status for term in check(Segment(source, draft), Glossary([Entry(*entry)]), matcher))


@pytest.mark.parametrize(
    ("pair", "source", "entry", "right", "wrong"),
    [
        ("en fr", "Two horses", ("horse", "cheval"), "Deux chevaux", "Deux poneys"),
        ("en fr", "The computer", ("computer", "ordinateur"), "L’ordinateur", "Le PC"),
        ("en es", "Hard disks", ("hard disk", "disco duro"), "Discos duros", "Discos rígidos"),
        (
            "en ru",
            "In the operating system",
            ("operating system", "операционная система"),
            "В операционной системе",
            "В ОС",
        ),
        ("ru en", "В операционной системе", ("операционная система", "platform"), "On platforms", "In the OS"),
        ("fr en", "Les tables rondes", ("table ronde", "panel"), "The panels", "The round tables"),
        ("de en", "Zwei Mäuse", ("Maus", "mouse"), "Two mice", "Two rats"),
        ("en uk", "Of the file", ("file", "файл"), "Файлу", "Документа"),
        ("en nl", "The battery charger", ("battery", "batterij"), "De batterijlader", "De acculader"),
        ("en hi", "The books", ("book", "किताब"), "किताबें", "पुस्तकें"),
        ("en zh", "Open the folder", ("folder", "文件夹"), "打开文件夹。", "打开文件。"),
        ("ja en", "このファイルを開く", ("ファイル", "file"), "Open these files", "Open this document"),
        ("zh ja", "请用USB线", ("USB", "USB"), "このUSBケーブル", "このケーブル"),
        ("en th", "The file", ("file", "ไฟล์"), "เปิดไฟล์นี้", "เปิดเอกสารนี้"),
        ("en ko", "The file", ("file", "파일"), "파일을 엽니다", "문서를 엽니다"),
        ("en fr", "Use Trail Boost", ("Trail Boost", "Trail Boost"), "Avec Trail Boost", "Avec trail boost"),
        ("en de", "A {1>big<1} lamp", ("big", "groß"), "Eine {1>große<1} Lampe", "Eine {1>riesige<1} Lampe"),
        ("en de", "A hard\n  disk", ("hard disk", "feste Platte"), "Eine feste\n    Platte", "Eine harte\n    Platte"),
    ],
)
def test_any_language_pair(pair, source, entry, right, wrong):
    assert statuses(pair, source, right, *entry) == "compliant"
    assert statuses(pair, source, wrong, *entry) == "unresolved"


def test_a_related_word_in_the_source_is_not_the_term():
    assert statuses("de en", "Der Drucker", "The printer", "Druck", "pressure") == ""


def test_a_word_before_a_noun_phrase_is_no_particle():
    assert statuses("en de", "Stop at the door.", "Halten Sie an der Tür.", "stop", "anhalten") == "unresolved"


def test_an_empty_draft_is_no_violation():
    assert statuses("en de", "A lamp", " ", "lamp", "Strahler") == "skipped"


def test_a_language_without_word_forms_is_matched_as_spelled(caplog):
    assert statuses("en zu", "A star", "Inkanyezi", "star", "inkanyezi") == "compliant"
    assert "no lemmatiser or stemmer covers the language 'zu'" in caplog.text
