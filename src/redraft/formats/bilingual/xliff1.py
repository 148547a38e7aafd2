"""XLIFF 1.2 and earlier, with the dialects of Trados, memoQ and Phrase."""

from collections.abc import Iterator, Sequence
from functools import partial

from redraft.core.language_tags import Languages
from redraft.core.spans import Change
from redraft.formats.bilingual import vendors
from redraft.formats.bilingual.inline_tags import inline_of
from redraft.formats.bilingual.units import LengthLimit
from redraft.formats.bilingual.xml_document import Pair, Target, XmlDocument
from redraft.formats.fields import whole_number
from redraft.formats.language_choice import completed, stated
from redraft.formats.xml.elements import XML_LANG, Element

# The default unit is the pixel, but most tools that leave it out mean characters. No text has fewer pixels.
_COUNTABLE_UNITS = ("", "char", "glyph", "col", "pixel", "byte")


class Xliff1Document(XmlDocument):
    def _survey(self) -> tuple[Languages, bool]:
        named = dict.fromkeys(map(_named_languages, self._file.entries("trans-unit")))
        pairs = (completed(*pair, self._wanted) for pair in named)
        return stated(self.path, pairs, self._wanted), any(target for _, target in named)

    def _targets(self) -> Iterator[Target]:
        context, codes = None, self.languages.codes
        for element in self._file.entries("trans-unit", "context-group"):
            if element.name == "context-group":
                context = element
            elif completed(*_named_languages(element), self._wanted).codes == codes:
                yield from self._targets_in(element, context)

    def _targets_in(self, unit: Element, context: Element | None) -> Iterator[Target]:
        target = unit.first("target")
        trados = vendors.trados_segments(unit)
        sources, targets = _markers(unit.first("seg-source")), _markers(target)
        if targets and {number for number, _ in targets} <= (by_number := dict(sources)).keys():
            segments = [
                (
                    Pair(f"{unit.get('id')}/{number}", marker.line, inline_of(by_number[number]), inline_of(marker)),
                    [trados[number]] if number in trados else [],
                )
                for number, marker in targets
            ]
        else:
            pair = Pair(unit.get("id"), (target or unit).line, inline_of(unit.first("source")), inline_of(target))
            segments = [(pair, list(trados.values()))]
        limits = tuple(_limits(unit, context))
        for limit in limits:
            limit.used = limit.measure(inline_of(target).text)
        is_approved = unit.get("approved") == "yes" or (target or unit).get("state") in ("final", "signed-off")
        for pair, states in segments:
            if pair.has_text:
                marks = partial(_marks, unit, target or unit, states)
                yield self._target(pair, vendors.protections(unit, is_approved, states), limits, marks)


def _named_languages(unit: Element) -> tuple[str, str]:
    target = unit.inherited("target-language") or next((one.get(XML_LANG) for one in unit.all("target")), "")
    return unit.inherited("source-language"), target


def _markers(content: Element | None) -> list[tuple[str, Element]]:
    """The outermost `<mrk mtype="seg">` elements, with their numbers."""
    found = []
    for child in content.children if content else ():
        is_segment = child.name == "mrk" and child.get("mtype") == "seg"
        if is_segment:
            found.append((vendors.segment_number(child), child))
        elif child.name in ("g", "mrk"):
            found += _markers(child)
    return found


def _marks(unit: Element, target: Element, states: Sequence[Element]) -> list[Change]:
    marks = list(vendors.marks(unit, states))
    if not marks or "state" in target.attributes:
        marks.append(target.setting("state", "needs-review-translation"))
    if unit.get("approved") == "yes":
        marks.append(unit.setting("approved", "no"))
    return marks


def _limits(unit: Element, context: Element | None) -> Iterator[LengthLimit]:
    """A unit's limits hold for all its segments together. A group gives the defaults."""
    if most := whole_number(vendors.most_characters(unit, context)):
        yield LengthLimit(most)
    most, least = (whole_number(unit.inherited(name)) or 0 for name in ("maxbytes", "minbytes"))
    if most or least:
        yield LengthLimit(most or None, least, "utf-8")
    most, least = (whole_number(unit.inherited(name)) or 0 for name in ("maxwidth", "minwidth"))
    if (most or least) and (size_unit := unit.inherited("size-unit")) in _COUNTABLE_UNITS:
        encoding = "utf-8" if size_unit == "byte" else None
        yield LengthLimit(most or None, 0 if size_unit in ("", "pixel") else least, encoding)
