"""XLIFF 1.2 and earlier, with the dialects of Trados, memoQ and Phrase."""

from collections.abc import Iterator, Sequence
from functools import partial

from redraft.core.language_tags import Languages
from redraft.core.spans import Change
from redraft.formats.bilingual import vendors
from redraft.formats.bilingual.candidates import TranslatedUnit, candidates_in, segment_markers, translation_of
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

    def _units(self) -> Iterator[tuple[Element, Element | None]]:
        """Those in the document's languages, each with the context that came last before it."""
        context, codes = None, self.languages.codes
        for element in self._file.entries("trans-unit", "context-group"):
            if element.name == "context-group":
                context = element
            elif completed(*_named_languages(element), self._wanted).codes == codes:
                yield element, context

    def _targets(self) -> Iterator[Target]:
        for unit, context in self._units():
            target, limits = unit.first("target"), tuple(_limits(unit, context))
            for limit in limits:
                limit.used = limit.measure(inline_of(target).text)
            for _, pair, states in _segments(unit):
                if pair.has_text:
                    marks = partial(_marks, unit, target or unit, states)
                    yield self._target(pair, vendors.protections(unit, _is_approved(unit), states), limits, marks)

    def translated_units(self) -> Iterator[TranslatedUnit]:
        for unit, _ in self._units():
            source, target = unit.first("source"), unit.first("target")
            is_open = (target or unit).get("state").startswith(("new", "needs-"))
            segments = [
                translation_of(number, pair, vendors.protections(unit, _is_approved(unit), own), is_open, [unit, *own])
                for number, pair, own in _segments(unit)
                if pair.has_text
            ]
            candidates = list(candidates_in(unit, self.languages.target))
            yield TranslatedUnit(inline_of(source).text, inline_of(target).text, segments, candidates)


def _named_languages(unit: Element) -> tuple[str, str]:
    target = unit.inherited("target-language") or next((one.get(XML_LANG) for one in unit.all("target")), "")
    return unit.inherited("source-language"), target


def _segments(unit: Element) -> list[tuple[str, Pair, list[Element]]]:
    """Each with its number, unless it is the whole unit, and with the elements in which Trados keeps its state."""
    target, trados = unit.first("target"), vendors.trados_segments(unit)
    sources, targets = dict(segment_markers(unit.first("seg-source"))), segment_markers(target)
    if not targets or any(number not in sources for number, _ in targets):
        pair = Pair(unit.get("id"), (target or unit).line, inline_of(unit.first("source")), inline_of(target))
        return [("", pair, list(trados.values()))]
    return [
        (
            number,
            Pair(f"{unit.get('id')}/{number}", marker.line, inline_of(sources[number]), inline_of(marker)),
            [trados[number]] if number in trados else [],
        )
        for number, marker in targets
    ]


def _is_approved(unit: Element) -> bool:
    return unit.get("approved") == "yes" or (unit.first("target") or unit).get("state") in ("final", "signed-off")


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
