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


def has_room(found, old, new):
    return found.make_room(found.draft.replace(old, new)) is None


@pytest.mark.parametrize(
    "target",
    [
        'die <pc id="1" slr:sizeRestriction="7">Lampe</pc>',
        'die <mrk id="1" type="term" slr:storageRestriction="7"><pc id="2">Lampe</pc></mrk>',
        'die <sc id="1" slr:sizeRestriction="9"/>Lampe<ph id="2" slr:sizeInfo="2"/><ec startRef="1"/> hier',
        'die <sm id="1" slr:storageRestriction="11"/><cp hex="1F4A1"/>Lampe<em startRef="1"/>',
        'die <sc id="1" isolated="yes" slr:sizeRestriction="7"/>Lampe',
    ],
)
def test_a_restriction_on_an_inline_element_bounds_only_its_text(opened, target):
    found = next(opened(xliff(unit(segment(target)))).segments())
    assert has_room(found, "die", "diese eine")
    assert not has_room(found, "Lampe", "Strahler")
    assert has_room(found, "Lampe", "Leuchte")


def test_a_marker_s_restriction_reaches_into_the_next_target(opened):
    last = segment('Licht<em startRef="m"/> an').replace("<target>", '<target order="2">')
    first = segment('die <sm id="m" slr:sizeRestriction="12"/>Lampe').replace("<target>", '<target order="1">')
    second, first = opened(xliff(unit(last + first))).segments()
    assert has_room(first, "Lampe", "Leuchte")
    assert has_room(second, " an", " einschalten")
    assert not has_room(second, "Licht", "Lichts")


def test_a_code_point_counts_for_the_unit(opened):
    found = next(opened(xliff(unit(segment('Lampe<cp hex="0001"/>'), ' slr:sizeRestriction="7"'))).segments())
    assert not has_room(found, "Lampe", "Leuchte")


def test_marks_are_followed_in_the_order_of_the_targets(opened):
    texts = {3: 'C<em startRef="m"/> c', 4: "d", 1: 'a <sm id="m" translate="no"/>A', 2: "B"}
    parts = (segment(text).replace("<target>", f'<target order="{order}">') for order, text in texts.items())
    drafts = [one.draft for one in opened(xliff(unit("".join(parts)))).segments()]
    assert drafts == [f"{PLACEHOLDER} c", "d", f"a {PLACEHOLDER}", PLACEHOLDER]


@pytest.mark.parametrize(
    ("target", "attributes"),
    [
        ('Lampe <mrk id="1" translate="yes">die Lampe</mrk> Lampe', ' translate="no"'),
        ('Lampe <sm id="1" translate="yes"/>die Lampe<em startRef="1"/> Lampe', ' translate="no"'),
        ('<mrk id="1" translate="no">Lampe <mrk id="2" translate="yes">die Lampe</mrk> Lampe</mrk>', ""),
        ('<sm id="1" translate="no"/>Lampe <mrk id="2" translate="yes">die Lampe</mrk> Lampe<em startRef="1"/>', ""),
    ],
)
def test_the_innermost_translate_decides(opened, replaced, target, attributes):
    text = xliff(unit(segment(target), attributes))
    assert [one.protections for one in opened(text).segments()] == [()]
    assert replaced(text) == xliff(unit(segment(target.replace("die Lampe", "die Leuchte"), f" {MARK}"), attributes))


def test_the_other_segments_of_an_untranslatable_unit_stay_protected(opened):
    text = xliff(unit(segment('<mrk id="1" translate="yes">Licht</mrk>') + segment(), ' translate="no"'))
    assert [one.protections for one in opened(text).segments()] == [(), ("untranslatable",)]
