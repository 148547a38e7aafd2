import pytest

from redraft import RedraftError

HEADER = 'msgid ""\nmsgstr ""\n"Language: de_CH\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'
PO = (
    HEADER
    + r"""# Lampe
#: a.c:1
#| msgid "Lampe"
msgctxt "menu"
msgid "The lamp"
msgstr ""
"Die \"neue\" "
"Lampe f\303\274r\n"
"Sie"

#, c-format
msgid "One lamp"
msgid_plural "%d lamps"
msgstr[0] "Eine Lampe"
msgstr[1] "%d Lampen"

#, read-only
#~ msgid "lamp"
#~ msgstr "Lampe"

msgid "Empty"
msgstr ""
"""
)
EDITED = (
    PO.replace('"Lampe f', '"Leuchte f').replace(' Lampe"\nmsgstr', ' Leuchte"\nmsgstr').replace("Lampen", "Leuchten")
)


def test_each_form_is_a_segment(opened):
    document = opened(PO)
    assert document.languages == ("en", "de-CH")
    assert [(one.id, one.line, one.source, one.draft, one.protections) for one in document.segments()] == [
        ("menu", 11, "The lamp", 'Die "neue" Lampe für\nSie', ()),
        ("2[0]", 19, "One lamp", "Eine Lampe", ()),
        ("2[1]", 20, "%d lamps", "%d Lampen", ()),
        ("3", 27, "Empty", "", ()),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapping_and_escapes_stay(replaced, line_end):
    before, after = ("\ufeff" + text.replace("\n", line_end) for text in (PO, EDITED))
    assert replaced(before, "absent") == before
    assert replaced(before) == after


def test_fuzzy_is_added_once_where_gettext_wants_it(replaced):
    expected = EDITED.replace("#| msgid", "#, fuzzy\n#| msgid").replace("#, c-format", "#, fuzzy, c-format")
    assert replaced(PO, fuzzy=True) == expected
    assert replaced(expected, "Leuchte", "Birne", fuzzy=True).count("fuzzy") == 2


def test_the_header_names_the_encoding(replaced):
    text = HEADER.replace("UTF-8", "KOI8-R") + 'msgid "lamp"\nmsgstr "лампа"\n'
    assert replaced(text.encode("koi8-r"), "лампа", 'свет"\\') == text.replace("лампа", r"свет\"\\").encode("koi8-r")
    with pytest.raises(RedraftError, match="line 7: the edit needs 'ü', which koi8-r lacks"):
        replaced(text.encode("koi8-r"), "лампа", "ü")


def test_a_sole_form_translates_the_plural(opened):
    [found] = opened('msgid "a"\nmsgid_plural "as"\nmsgstr[0] "b"').segments()
    assert found.source == "as"


def test_flags_that_restrict_an_edit(opened):
    first, second = opened(
        '#, c-format, max-length:9\nmsgid "a"\nmsgstr "b"\n#, read-only\nmsgid "c"\nmsgstr "d"'
    ).segments()
    assert "'%' in a format string" in first.make_room("5 % Saft")
    assert "length limit is 9" in first.make_room("b" * 10)
    assert second.protections == ("locked",)
    assert second.make_room("5 % Saft") is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('msgid "a"\nmsgstr "b\n', "line 2: a string is not closed"),
        ('msgid "a"\nmsgid "b"\n', "line 2: has msgid where msgstr or msgid_plural belongs"),
        (
            'msgid "a"\nmsgid_plural "b"\nmsgstr[0] ""\nmsgstr[2] ""',
            r"line 4: has msgstr\[2\] where msgstr\[1\] belongs",
        ),
        ('msgid "a"\nmsgstr "b"\n<<<<<<< HEAD\n', "line 3: this is not PO syntax"),
        ('msgid "a"\nmsgstr "b\\q"', "line 2: a string has a backslash that starts no valid escape"),
        ('msgid "a"\nmsgstr "b"\n\nmsgid "c"\n', "line 4: the last entry has no msgstr"),
    ],
)
def test_faults_name_line_and_cause(opened, text, message):
    with pytest.raises(RedraftError, match=message):
        opened(text)


def test_flags_after_an_equals_sign(opened, replaced):
    entry = '#= read-only, max-length:6\nmsgid "lamp"\nmsgstr "Lampe"\n'
    [unit] = opened(HEADER + entry).segments()
    assert unit.protections == ("locked",)
    assert "length limit is 6" in unit.make_room("Leuchte")
    expected = entry.replace("msgid", "#, fuzzy\nmsgid").replace("Lampe", "Leuchte")
    assert replaced(HEADER + entry, fuzzy=True) == HEADER + expected


def test_an_apostrophe_is_doubled_in_a_java_format(replaced):
    entry = '#, java-format\nmsgid "lamp for {0}"\nmsgstr "Lampe für {0}, wie geht\'\'s?"\n'
    assert replaced(HEADER + entry, new="Tim's Licht") == HEADER + entry.replace("Lampe", "Tim''s Licht")
