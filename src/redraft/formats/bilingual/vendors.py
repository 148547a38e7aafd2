"""Locks, states and length limits as Trados, memoQ and Phrase add them to XLIFF."""

from collections.abc import Iterator, Sequence

from redraft.core.segments import Protection
from redraft.core.spans import Change
from redraft.formats.xml import text as xml_text
from redraft.formats.xml.elements import Element

TRADOS_APPROVED = ("ApprovedTranslation", "ApprovedSignOff")
TRADOS_DRAFT = "Draft"

_MEMOQ = "MQXliff"
_PHRASE = "http://www.memsource.com/mxlf/2.0"
_TRADOS_EXPORT = "http://schemas.sdl.com/xliff"
_STATE_KEYS = {
    f"{namespace} {name}": name
    for namespace, state in ((_MEMOQ, "status"), (_PHRASE, "confirmed"), (_TRADOS_EXPORT, "conf"))
    for name in ("locked", state)
}
_APPROVING = {"status": ("Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread"), "conf": TRADOS_APPROVED}
_UNCONFIRMED = {
    "status": ("NotStarted", "PreTranslated", "MachineTranslated", "PartiallyEdited"),
    "confirmed": ("0", "false"),
    "conf": (TRADOS_DRAFT,),
}
_SET = ("true", "1", "yes", "locked")
# For each attribute of a unit, its value after an edit.
_EDITED = {
    f"{_MEMOQ} status": "PartiallyEdited",
    f"{_PHRASE} confirmed": "0",
    f"{_PHRASE} level-edited": "true",
    f"{_TRADOS_EXPORT} conf": TRADOS_DRAFT,
}


def trados_segments(unit: Element) -> dict[str, Element]:
    """The `<sdl:seg>` that holds each segment's state, by the segment's number."""
    definitions = (child for child in unit.children if child.name == "seg-defs")
    return {segment.get("id"): segment for definition in definitions for segment in definition.all("seg")}


def segment_number(marker: Element) -> str:
    """Trados writes the halves of a split segment as "4_x0020_a" in a marker, and as "4 a" elsewhere."""
    return xml_text.decoded(marker.get("mid"), xml_text.IN_OFFICE_TEXT)


def is_deleted(element: Element) -> bool:
    """Whether it holds text that a tracked change has removed."""
    is_trados_deletion = element.get("mtype") in ("x-sdl-deleted", "x-sdl-feedback-deleted")
    return is_trados_deletion or element.get(f"{_MEMOQ} tctype") == "del"


def protections(unit: Element, is_approved: bool, segments: Sequence[Element] = ()) -> tuple[Protection, ...]:
    """`is_approved` is what XLIFF's own state says."""
    found = []
    states = [(_STATE_KEYS.get(key, ""), value.strip()) for key, value in unit.attributes.items()]
    states += [item for segment in segments for item in segment.attributes.items()]
    if any(name == "locked" and value.lower() in _SET for name, value in states):
        found.append(Protection.LOCKED)
    # memoQ writes translate="no" beside its lock, for tools that know only XLIFF.
    if unit.inherited("translate") == "no" and not (found and unit.get(f"{_MEMOQ} locked")):
        found.append(Protection.UNTRANSLATABLE)
    if is_approved or any(_approves(*state) for state in states):
        found.append(Protection.APPROVED)
    return tuple(found)


def _approves(name: str, value: str) -> bool:
    return value not in ("", "0", "false") if name == "confirmed" else value in _APPROVING.get(name, ())


def is_unconfirmed(element: Element) -> bool:
    """Of a unit, or of one of its Trados segments."""
    return any(
        value.strip() in _UNCONFIRMED.get(_STATE_KEYS.get(key, key), ()) for key, value in element.attributes.items()
    )


def marks(unit: Element, segments: Sequence[Element] = ()) -> Iterator[Change]:
    """The changes that set a segment back to an unconfirmed draft. There are none in a file of no such tool."""
    yield from (unit.setting(key, value) for key, value in _EDITED.items() if key in unit.attributes)
    yield from (segment.setting("conf", TRADOS_DRAFT) for segment in segments)


def most_characters(unit: Element, group_context: Element | None) -> str:
    """memoQ has the limit on the unit, and Phrase in the context of the unit's group."""
    contexts = group_context.children if group_context and group_context.parent is unit.parent else ()
    in_context = (context.text for context in contexts if context.get("context-type") == "x-max-len")
    return unit.get(f"{_MEMOQ} maxlengthchars") or next(in_context, "")
