import pytest

from redraft import RedraftError
from redraft.core.stand_ins import CLOSING_TAG as CLOSE
from redraft.core.stand_ins import OPENING_TAG as OPEN
from redraft.core.stand_ins import PLACEHOLDER
from redraft.formats.bilingual.units import with_tags

NAMESPACES = (
    'xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" '
    'xmlns:mq="MQXliff" xmlns:m="http://www.memsource.com/mxlf/2.0"'
)
REVIEW = 'state="needs-review-translation"'


def file(body, target="de"):
    return (
        f'<file original="a" datatype="xml" source-language="en" target-language="{target}"><body>{body}</body></file>'
    )


def xliff(body, files=None):
    return f'<xliff version="1.2" {NAMESPACES}>\n{files or file(body)}\n</xliff>'


def unit(target="die Lampe", attributes="", state="", after=""):
    return (
        f'<trans-unit id="u"{attributes}><source>the lamp</source><target{state}>{target}</target>{after}</trans-unit>'
    )


def segmented(states="", attributes=""):
    return (
        f'<trans-unit id="u"{attributes}><source>Lampe one. Lampe two.</source>'
        '<seg-source><mrk mtype="seg" mid="1">One.</mrk> <mrk mid="2_x0020_a" mtype="seg">Two.</mrk></seg-source>'
        """<target><g id="1"><mrk mid='2_x0020_a' mtype='seg'>Zwei Lampen.</mrk></g>  """
        f'<mrk mtype="seg" mid="1">Eins.</mrk></target>{states}</trans-unit>'
    )


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("UTF-8", "utf-8"), ("utf-8", "utf-8-sig"), ("UTF-16", "utf-16"), ("UTF-16", "utf-8"), ("windows-1252", "cp1252")],
)
def test_an_edit_changes_only_the_target_and_its_state(replaced, declared, encoding):
    alternative = "<alt-trans><source>Lampe</source><target>Lampe</target></alt-trans><note>Lampe für</note>"
    body = unit("f&#252;r die\r\n Lampe &apos;ä&apos; >", state="  state = 'new'", after=alternative)
    text = f"<?xml version='1.0' encoding='{declared}'?>\r\n<!-- Lampe -->" + xliff(body)
    assert replaced(text.encode(encoding), "absent") == text.encode(encoding)
    expected = text.replace("\n Lampe", "\n Leuchte").replace("'new'", "'needs-review-translation'")
    assert replaced(text.encode(encoding)) == expected.encode(encoding)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("Lampe", "R&amp;D &lt;&#937;]]&gt;"),
        ("<![CDATA[Lampe <b>]]>", "<![CDATA[R&D <]]>&#937;<![CDATA[]]]]><![CDATA[> <b>]]>"),
        ("<!-- Lampe -->Lampe<ph id='1'>Lampe</ph>", "<!-- Lampe -->R&amp;D &lt;&#937;]]&gt;<ph id='1'>Lampe</ph>"),
    ],
)
def test_new_text_is_escaped_for_its_place_and_encoding(replaced, target, expected):
    head = '<?xml version="1.0" encoding="ISO-8859-1"?>'
    assert replaced(head + xliff(unit(target)), new="R&D <Ω]]>") == head + xliff(unit(expected, state=f" {REVIEW}"))


@pytest.mark.parametrize(
    ("target", "draft"),
    [
        ('a <g id="1">b</g><x id="2"/>', f"a {OPEN}b{CLOSE}{PLACEHOLDER}"),
        ('<bpt id="1">&lt;a title="<sub>t</sub>"></bpt>b<ept id="1">&lt;/a></ept>', f"{OPEN}b{CLOSE}"),
        ('<x id="START" equiv-text="&lt;b>"/>b<x id="END" equiv-text="&lt;/b>"/>', f"{OPEN}b{CLOSE}"),
        ('a <mrk mtype="protected">b <g id="1">c</g></mrk>', f"a {PLACEHOLDER}"),
        ('<mrk mtype="x-sdl-deleted">a</mrk><mrk mtype="x-sdl-added">b</mrk>', f"{OPEN}{OPEN}b{CLOSE}"),
        (f"a{PLACEHOLDER}", f"a{PLACEHOLDER}"),
    ],
)
def test_inline_elements_become_stand_ins(opened, target, draft):
    [found] = opened(xliff(unit(target))).segments()
    assert found.draft == draft
    assert with_tags(found.draft, found.draft_tags) == target


def test_the_control_characters_that_trados_writes_are_kept(replaced):
    assert "Leuchte&#x1F;n" in replaced(xliff(unit("Lampe&#x1F;n")))


def test_segments_are_paired_by_their_marker(opened, replaced):
    pairs = [(one.id, one.source, one.draft) for one in opened(xliff(segmented())).segments()]
    assert pairs == [("u/2 a", "Two.", "Zwei Lampen."), ("u/1", "One.", "Eins.")]
    expected = segmented().replace("Lampen", "Leuchten").replace("<target>", f"<target {REVIEW}>")
    assert replaced(xliff(segmented())) == xliff(expected)


def test_trados_segments_have_their_own_locks_and_states(opened, replaced):
    states = '<sdl:seg-defs><sdl:seg id="1" locked="true" conf="ApprovedSignOff"/><sdl:seg id="2 a" /></sdl:seg-defs>'
    text = xliff(segmented(states))
    assert [one.protections for one in opened(text).segments()] == [(), ("locked", "approved")]
    assert replaced(text) == text.replace("Lampen", "Leuchten").replace('"2 a"', '"2 a" conf="Draft"')


@pytest.mark.parametrize(
    ("body", "protection"),
    [
        (unit(attributes=' translate="no"'), "untranslatable"),
        (f'<group translate="no"><group>{unit()}</group></group>', "untranslatable"),
        ("<group translate='no'>" + unit(attributes=" translate='yes'") + "</group>", None),
        (unit(attributes=" approved='yes'"), "approved"),
        (unit(state=' state="signed-off"'), "approved"),
        (unit(state=' state="translated"'), None),
        (unit(attributes=' mq:locked="locked" translate="no"'), "locked"),
        (unit(attributes=' mq:status="Proofread"'), "approved"),
        (unit(attributes=' mq:status="MachineTranslated"'), None),
        (unit(attributes=' m:locked="true" m:confirmed="0"'), "locked"),
        (unit(attributes=' m:locked="false" m:confirmed="2"'), "approved"),
    ],
)
def test_protection(opened, body, protection):
    [found] = opened(xliff(body)).segments()
    assert found.protections == ((protection,) if protection else ())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (' mq:status="PreTranslated"', ' mq:status="PartiallyEdited"'),
        (' m:confirmed="1" m:level-edited="false"', ' m:confirmed="0" m:level-edited="true"'),
        (
            ' xmlns:x="MQXliff" x:status="Proofread" approved="yes"',
            ' xmlns:x="MQXliff" x:status="PartiallyEdited" approved="no"',
        ),
    ],
)
def test_each_tool_gets_its_own_mark(replaced, before, after):
    assert replaced(xliff(unit(attributes=before))) == xliff(unit("die Leuchte", after))


@pytest.mark.parametrize(
    ("body", "fits", "too_long"),
    [
        (unit(attributes=' maxwidth="10" size-unit="char"'), "die Lämpen", "die Leuchte"),
        (f'<group maxbytes="10">{unit()}</group>', "die Lampen", "die Lämpen"),
        (unit(attributes=' mq:maxlengthchars="10"'), "die Lampen", "die Leuchte"),
        (unit(attributes=' maxwidth="5"'), "die Birne", "die Birnen"),
        (unit(attributes=' minwidth="9" size-unit="char"'), "die Birne", "die LED"),
        (
            f'<group><context-group><context context-type="x-max-len">10</context></context-group>{unit()}</group>',
            "die Lampen",
            "die Leuchte",
        ),
    ],
)
def test_length_limits(opened, body, fits, too_long):
    [found] = opened(xliff(body)).segments()
    assert "length" in found.make_room(too_long)
    assert found.make_room(fits) is None


def test_segments_share_their_unit_s_limit(opened):
    first, second = opened(xliff(segmented(attributes=' maxwidth="21" size-unit="char"'))).segments()
    assert first.make_room(first.draft + "!!") is None
    assert "22 characters long, and the length limit is 21" in second.make_room(second.draft + "!")


def test_only_one_language_pair_of_a_file_is_read(opened, caplog):
    text = xliff("", file(unit("la lampe"), "fr") + file(unit(), "de-CH"))
    assert [one.draft for one in opened(text).segments()] == ["die Lampe"]
    assert "only en to de-CH is read" in caplog.text
    assert [one.draft for one in opened(text, target="French").segments()] == ["la lampe"]
    with pytest.raises(RedraftError, match="is en to fr and en to de-CH, not en to it"):
        opened(text, target="it")
