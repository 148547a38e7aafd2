import pytest

from redraft.core.stand_ins import PLACEHOLDER

MARK = 'state="translated" subState="redraft:needs-review"'


def xliff(body, attributes=""):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" xmlns:slr="urn:oasis:names:tc:xliff:sizerestriction:2.0" '
        f'version="2.1" srcLang="en" trgLang="de"><file id="f"{attributes}>{body}</file></xliff>'
    )


def segment(target="die Lampe", attributes=""):
    return f"<segment{attributes}><source>the lamp</source><target>{target}</target></segment>"


def unit(content=None, attributes=""):
    return f'<unit id="u"{attributes}>{content or segment()}</unit>'


@pytest.mark.parametrize("state", ["", ' state="initial"', ' state="final" subState="my:done"'])
def test_only_segments_are_edited_and_marked(replaced, state):
    match = (
        '<mtc:matches xmlns:mtc="urn:oasis:names:tc:xliff:matches:2.0"><mtc:match><target>Lampe</target></mtc:match>'
    )
    rest = "<ignorable><source> </source><target>Lampe</target></ignorable><segment><source>lamp</source></segment>"

    def text(edited):
        return xliff("<skeleton>Lampe</skeleton>" + unit(f"{match}</mtc:matches>{edited}{rest}"))

    assert replaced(text(segment(attributes=state))) == text(segment("die Leuchte", f" {MARK}"))


def test_ids(opened):
    text = xliff(unit() + unit(segment(attributes=' id="a"') + segment()))
    assert [one.id for one in opened(text).segments()] == ["u", "u/a", "u/2"]


@pytest.mark.parametrize(
    ("text", "protections"),
    [
        (xliff(unit(), ' translate="no"'), ("untranslatable",)),
        (xliff(unit(attributes=' translate="yes"'), ' translate="no"'), ()),
        (xliff(unit(segment(attributes=' state="reviewed"'))), ("approved",)),
        (xliff(unit(segment(attributes=' state="translated"'))), ()),
    ],
)
def test_protection(opened, text, protections):
    assert [one.protections for one in opened(text).segments()] == [protections]


def test_text_marked_not_to_translate_is_hidden_across_segments(opened):
    first = segment('<mrk id="a" translate="no">A</mrk> b <sm id="m" translate="no"/>C')
    drafts = [one.draft for one in opened(xliff(unit(first + segment('D<em startRef="m"/> e')))).segments()]
    assert drafts == [f"{PLACEHOLDER} b {PLACEHOLDER}", f"{PLACEHOLDER} e"]


@pytest.mark.parametrize(
    ("body", "room"),
    [
        (unit(attributes=' slr:sizeRestriction="12"'), 3),
        (unit(attributes=' slr:sizeRestriction="2,12"'), 3),
        (unit(segment('die Lampe<ph id="1" slr:sizeInfo="2"/>'), ' slr:sizeRestriction="12"'), 1),
        (f'<group id="g" slr:sizeRestriction="20">{unit() * 2}</group>', 2),
        ('<slr:profiles storageProfile="xliff:utf16"/>' + unit(attributes=' slr:storageRestriction="22"'), 2),
    ],
)
def test_size_restrictions(opened, body, room):
    found = next(opened(xliff(body)).segments())
    assert "length limit" in found.make_room(found.draft + "x" * (room + 1))
    assert found.make_room(found.draft + "x" * room) is None


def test_units_share_their_group_s_restriction(opened):
    first, second = opened(xliff(f'<group id="g" slr:sizeRestriction="20">{unit() * 2}</group>')).segments()
    assert first.make_room("die Leuchte") is None
    assert second.make_room("die Leuchte")
