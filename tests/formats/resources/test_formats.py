import json
import plistlib

import pytest
import yaml

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.core.segments import Protection
from redraft.formats.bilingual.units import with_tags


def in_json(target, source, name="de"):
    return {f"{name}.json": json.dumps(target), "en.json": json.dumps(source)}


def android(target, source=None, language="de"):
    start = '<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">'
    folders = {f"values-{language}": target, "values": source or target}
    return {f"{folder}/strings.xml": f"{start}{content}</resources>" for folder, content in folders.items()}


def properties(target, source=None):
    return {"a_de.properties": target, "a.properties": source or target}


def rails(target, source=None):
    return {"de.yml": f"de:\n{target}", "en.yml": f"en:\n{source or target}"}


def test_json_goes_by_key_whatever_the_order(texts, caplog):
    source = {"a": {"b": "Lamp"}, "a.b": "Door", "days": ["Mon", "Tue"], "short": ["x", "y"], "new": "New", "n": 1}
    target = {"n": 2, "days": ["Mo", "Di"], "short": ["y"], "old": "Alt", "a": {"b": "Lampe"}, "new": None}
    found = texts(in_json(target, source))
    assert found == {"days[0]": ("Mon", "Mo"), "days[1]": ("Tue", "Di"), "a.b": ("Lamp", "Lampe")}
    assert caplog.messages[0].endswith("en.json are left alone: 'short[0]', 'old'")


@pytest.mark.parametrize(
    ("target", "source", "expected"),
    [
        ({"f_one": "", "f_few": "", "f_many": ""}, {"f_one": "1", "f_other": "n"}, "1nn"),
        ({"f_0": "", "f_1": "", "f_2": ""}, {"f": "1", "f_plural": "n"}, "1nn"),
        ({"f": {"one": "", "few": "", "other": ""}}, {"f": {"one": "1", "other": "n"}}, "1nn"),
        ({"f": {"one": "", "few": ""}}, {"f": "n"}, "nn"),
        ({"f": ""}, {"f": {"one": "1", "other": "n"}}, "n"),
        ({"step": "", "step_2": ""}, {"step": "s"}, "s"),
    ],
)
def test_plural_forms_that_the_source_lacks(texts, target, source, expected):
    assert "".join(source for source, _ in texts(in_json(target, source, "ru")).values()) == expected


def test_repeated_keys(document, caplog):
    files = {
        "de.json": '{"a": "Lampe", "a": "Tür", "b": "Uhr"}',
        "en.json": '{"a":"lamp","a":"door","b":"x","b":"clock"}',
    }
    assert [unit.source for unit in document(files).segments()] == ["lamp", "door", "clock"]
    assert caplog.messages[0].endswith("repeats keys, and the app uses only one text of each: 'a'")


def test_notes_are_no_texts(texts, edited):
    chrome = (
        '// A note\n{"a": {"message": "Lampe $N$", "description": "Lampe", "placeholders": {"n": {"content": "$1"}}}}'
    )
    files = {"_locales/de/messages.json": chrome, "_locales/en/messages.json": chrome}
    assert edited(files) == chrome.replace("Lampe $", "Leuchte $")
    assert "add or remove a '$'" in edited(files, "US$")
    assert texts(in_json({"a": "Lampe"}, {"a": {"defaultMessage": "Lamp", "description": "x"}})) == {
        "a": ("Lamp", "Lampe")
    }
    groups = {"a": {"message": "x", "description": "y"}, "b": "z"}
    assert list(texts(in_json(groups, groups))) == ["a.message", "a.description", "b"]


def test_arb(document, edited):
    arb = '{"@@locale": "de_AT", "a": "Lampe", "@a": {"description": "Lampe"}, "b": "%s"}'
    files = {"app_de.arb": arb % "geht's", "app_en.arb": (arb % "").replace("de_AT", "en")}
    assert document(files).languages == Languages("en", "de-AT")
    assert edited(files, "l'eau") == (arb % "geht's").replace("Lampe", "l'eau", 1)
    assert "l''eau" in edited(files | {"app_de.arb": arb % "geht''s"}, "l'eau")
    assert "add or remove a '{'" in edited(files, "{x}")


def test_an_apostrophe_must_not_quote_icu_markup(edited):
    texts = {"a": "le <b>dossier</b>", "b": "{n, plural, other {#}}"}
    assert "ICU takes it for a quote" in edited(in_json(texts, texts, "fr"), "l'<b>espace", "le <b>dossier")
    del texts["b"]
    assert "l'<b>espace" in edited(in_json(texts, texts, "fr"), "l'<b>espace", "le <b>dossier")


def test_json_keeps_its_way_of_spelling(edited):
    source = {"en.json": '{"a": "Lamp"}'}
    assert edited({"de.json": '{"a": "\\u00DCber Lampe"}'} | source, "Tür") == '{"a": "\\u00DCber T\\u00FCr"}'
    assert edited({"de.json": '{"a": "Die Lampe"}'} | source, "Tür") == '{"a": "Die Tür"}'


def test_android(document):
    source = """<string name="a">A <b>lamp</b> for <xliff:g id="n">lamp %s</xliff:g></string>
        <string name="b" translatable="false">Lamp</string> <string name="c">@string/a</string>
        <string name="d" product="tv">TV</string> <string name="d">Phone</string> <color name="e">#fff</color>
        <plurals name="p"><item quantity="one">1</item><item quantity="other">n</item></plurals>
        <string-array name="l"><item>@string/a</item><item>Two</item></string-array>"""
    target = source.replace('"one"', '"few"').replace(' translatable="false"', "")
    units = {unit.id: unit for unit in document(android(target, source, "pl")).segments()}
    assert {name: with_tags(unit.source, unit.source_tags) for name, unit in units.items()} == {
        "a": 'A <b>lamp</b> for <xliff:g id="n">lamp %s</xliff:g>',
        "b": "Lamp",
        "d@tv": "TV",
        "d": "Phone",
        "p.few": "n",
        "p.other": "n",
        "l[1]": "Two",
    }
    assert units["a"].draft.count("lamp") == 1
    assert [name for name, unit in units.items() if unit.protections == (Protection.UNTRANSLATABLE,)] == ["b"]


@pytest.mark.parametrize(
    ("old", "word", "new"),
    [
        ("Die <b>Lampe</b>", 'l\'eau & "co"', 'Die <b>l\\\'eau &amp; \\"co\\"</b>'),
        ('"Lampe"', "Die Lampen", '"Die Lampen"'),
        ("<![CDATA[<b>Lampe</b>]]>", "l'eau", "<![CDATA[<b>l\\'eau</b>]]>"),
        ("Lampe?", "@home", "\\@home?"),
    ],
)
def test_android_escapes(edited, old, word, new):
    assert f">{new}</string>" in edited(android(f'<string name="a">{old}</string>'), word)


def test_apple_keys_and_comments_may_be_the_source(texts, caplog):
    assert texts({"de.lproj/a.strings": '"The lamp" = "Die Lampe"; "Door" = "Tür"; "alone";'}) == {
        "The lamp": ("The lamp", "Die Lampe"),
        "Door": ("Door", "Tür"),
    }
    assert "its keys are taken as its sources" in caplog.text
    storyboard = '/* Class = "UILabel"; text = "The \\"lamp\\""; ObjectID = "a-1"; */\n"a-1.text" = "Lampe";'
    assert texts({"de.lproj/Main.strings": storyboard}) == {"a-1.text": ('The "lamp"', "Lampe")}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_apple_strings_keep_their_encoding(edited, encoding):
    files = {"de.lproj/a.strings": '"a" = "Über Lampe";'.encode(encoding), "Base.lproj/a.strings": '"a" = "Lamp";'}
    assert edited(files, "Tür") == '"a" = "Über Tür";'.encode(encoding)


def test_stringsdict(texts):
    def forms(**texts):
        return plistlib.dumps({"a": {"n": {"NSStringFormatValueTypeKey": "d", **texts}}})

    files = {"ru.lproj/a.stringsdict": forms(few="лампы"), "en.lproj/a.stringsdict": forms(one="lamp", other="lamps")}
    assert texts(files) == {"a.n.few": ("lamps", "лампы")}


def unit(text):
    return {"stringUnit": {"state": "translated", "value": text}}


def varying(by, **texts):
    return {"variations": {by: {name: unit(text) for name, text in texts.items()}}}


def test_a_string_catalogue(document, texts, edited):
    substituted = unit("%#@n@ an") | {"substitutions": {"n": varying("plural", other="%arg Lampen")}}
    strings = {
        "Lamp": {"localizations": {"de": unit("Lampe"), "ru": varying("plural", few="лампы")}},
        "n": {"localizations": {"en": varying("plural", one="1", other="n"), "ru": varying("plural", many="ламп")}},
        "tap": {"localizations": {"en": unit("Tap"), "de": varying("device", mac="Klicken")}, "shouldTranslate": False},
        "%lld lamps on": {"localizations": {"de": substituted}},
        "new": {},
    }
    files = {"a.xcstrings": json.dumps({"sourceLanguage": "en", "strings": strings})}
    assert texts(files) == {
        "Lamp/de": ("Lamp", "Lampe"),
        "Lamp.few/ru": ("Lamp", "лампы"),
        "n.many/ru": ("n", "ламп"),
        "tap.mac/de": ("Tap", "Klicken"),
    }
    assert document(files).pairs() == [Languages("en", "de"), Languages("en", "ru")]
    assert [one.protections for one in document(files, target="de").segments()] == [(), (Protection.UNTRANSLATABLE,)]
    strings["Lamp"]["localizations"]["de"]["stringUnit"] = {"state": "needs_review", "value": "Leuchte"}
    assert json.loads(edited(files))["strings"] == strings
    with pytest.raises(InputError, match="has translations into de, ru, not fr"):
        document(files, target="fr")


@pytest.mark.parametrize(
    ("old", "word", "new"),
    [
        ("a = Lampe", "l'eau", "a = l'eau"),
        ("a = Lampe {0}", "l'eau", "a = l''eau {0}"),
        ("a = ''{0}'' Lampe", "l'eau", "a = ''{0}'' l''eau"),
        ("a = Lampe\nb = geht''s", "l'eau", "a = l''eau\nb = geht''s"),
        ("a = '{'Lampe {0}", "l'eau", "the edit would add or remove a ''' in a format string"),
        ("a = Lampe {0}", "{x}", "the edit would add or remove a '{' in a format string"),
        ("a = Lampe", "Łódź", "a = \\u0141\\u00f3d\\u017a"),
        ("a = Über Lampe", "Łódź", "a = Über Łódź"),
        ("a = Über Lampe".encode("latin-1"), "Łódź", "a = Über \\u0141ód\\u017a".encode("latin-1")),
    ],
)
def test_properties_escapes(edited, old, word, new):
    assert edited(properties(old), word) == new


def test_properties_lines(texts):
    content = "# a = 1 \\\nb 2\n! c = 3\n  d\\ e\\:f : 4\\\n   # 5\r\ng\n\\u0068==6\\"
    assert {key: text for key, (text, _) in texts(properties(content)).items()} == {
        "b": "2",
        "d e:f": "4# 5",
        "g": "",
        "h": "=6",
    }


def test_resx(document):
    content = """<root><resheader name="version"><value>2.0</value></resheader>
        <!-- <data name="example"><value>x</value></data> -->
        <data name="a"><value>Lampe</value>%s</data><data name="b"><value>Lampe</value>%s</data>
        <data name="size" type="System.Drawing.Size, System.Drawing"><value>1, 2</value></data>
        <data name="icon" mimetype="application/x"><value>AAAA</value></data>
        <data name="&gt;&gt;a.Name"><value>a</value></data></root>"""
    comments = ("<comment>{Locked}</comment>", "<comment>Short. {MaxLength=6}</comment>")
    locked, short = document({"S.de.resx": content % ("", ""), "S.resx": content % comments}).segments()
    assert (locked.protections, short.protections) == ((Protection.LOCKED,), ())
    assert "the length limit is 6" in short.make_room("Leuchte")


QT = """<?xml version="1.0"?><!DOCTYPE TS><TS language="de_DE"><context><name>Main</name>
<message><source>Lamp</source><comment>noun</comment><translation>Lampe<byte value="x9"/></translation></message>
<message numerus="yes" id="n"><source>%n lamps</source><translation type="unfinished">
  <numerusform>%n Lampe</numerusform><numerusform>%n Lampen</numerusform></translation></message>
<message><source>Old lamp</source><translation type="vanished">Alte Lampe</translation></message>
</context></TS>"""


def test_qt(document, edited):
    opened = document({"app.ts": QT})
    assert opened.languages == Languages("en", "de-DE")
    assert [unit.id for unit in opened.segments()] == ["Main.Lamp.noun", "n[0]", "n[1]"]
    expected = QT.replace("Lampe", "Leuchte", 3).replace("<translation>", '<translation type="unfinished">')
    assert edited({"app.ts": QT}) == expected


@pytest.mark.parametrize(
    ("old", "word", "new"),
    [
        ("Die Lampe # Lampe", "A: B", '"Die A: B" # Lampe'),
        ("Die\n    Lampe", 'A #"1"', '"Die\n    A #\\"1\\""'),
        ("Lampe", "No", '"No"'),
        ("Lampe", "l'eau", "l'eau"),
        ("'Lampe'", "l'eau", "'l''eau'"),
        ("[Lampe]", "a, b", '["a, b"]'),
        ("| # Lampe\n    Die Lampe\n      brennt\n\n  b: c", "A: B", "| # Lampe\n    Die A: B\n      brennt\n\n  b: c"),
        (">-\n    Die\n    Lampe\n\n    Lampe\n", "neue Uhr", ">-\n    Die\n    neue Uhr\n\n    neue Uhr\n"),
    ],
)
def test_yaml_styles(edited, old, word, new):
    assert edited(rails(f"  a: {old}"), word) == f"de:\n  a: {new}"


def test_a_yaml_block_keeps_its_lines(edited):
    assert edited(rails("  a: |\n    Lampe\n"), "A\nB") == "the edit does not fit into the lines of its YAML block"


def test_yaml_values_that_are_no_texts(texts):
    content = "  a: 1\n  b: true\n  c:\n  d: :other.key\n  e: !ruby/regexp x\n  f: [~, Jan]\n  no: '1'\n"
    assert list(texts(rails(content))) == ["f[1]", "no"]


def test_yaml_aliases(texts, edited):
    target = "  a: &x\n    t: Lampe\n  b:\n    <<: *x\n    u: Uhr\n"
    source = "  z: &y clock\n  a: {t: lamp}\n  b: {t: %s, u: *y}\n"
    assert texts(rails(target, source % "lamp")) == {"a.t": ("lamp", "Lampe"), "b.u": ("clock", "Uhr")}
    assert yaml.safe_load(edited(rails(target, source % "lamp")))["de"]["b"] == {"t": "Leuchte", "u": "Uhr"}
    assert edited(rails(target, source % "bulb")) == "an alias repeats the text for a key with another source"


def test_yaml_with_no_language_on_top_or_with_several(texts):
    assert texts({"messages.de.yaml": "a: Lampe", "messages.en.yaml": "a: Lamp"}) == {"a": ("Lamp", "Lampe")}
    assert texts({"all.yml": "en: {a: Lamp}\nno: {a: Lampe}"}) == {"a/no": ("Lamp", "Lampe")}
