"""XLIFF 2.0 to 2.2, with the size restriction module."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from redraft.core.language_tags import Languages
from redraft.core.segments import Protection
from redraft.core.spans import Change, Span
from redraft.formats.bilingual import vendors
from redraft.formats.bilingual.candidates import TranslatedUnit, candidates_in, translation_of
from redraft.formats.bilingual.inline_tags import OpenMarks, inline_of
from redraft.formats.bilingual.units import LengthLimit
from redraft.formats.bilingual.xml_document import Pair, Target, XmlDocument
from redraft.formats.fields import whole_number
from redraft.formats.language_choice import completed, stated
from redraft.formats.xml.elements import Element
from redraft.formats.xml.inline import Inline
from redraft.formats.xml.text import decoded

_SIZES = "urn:oasis:names:tc:xliff:sizerestriction:2.0"
_STORAGE = {"": "utf-8", "xliff:utf8": "utf-8", "xliff:utf16": "utf-16-le", "xliff:utf32": "utf-32-le"}

# A limit, and the spans of one unit's translation that it bounds.
_Restriction = tuple[LengthLimit, list[Span]]
# A restriction is known by the offset of its element, and by the attribute that gives the size of a tag under it.
_Key = tuple[int, str]


class Xliff2Document(XmlDocument):
    def _survey(self) -> tuple[Languages, bool]:
        # A restriction on a group or file bounds all the text in it together.
        self._used: Counter[_Key] = Counter()
        for unit, restrictions in self._units():
            for key, (limit, spans) in restrictions.items():
                self._used[key] += _size(unit, limit, spans, key[1])
        source, target = self._file.root.get("srcLang"), self._file.root.get("trgLang")
        return stated(self.path, [completed(source, target, self._wanted)], self._wanted), bool(target)

    def _units(self) -> Iterator[tuple[Element, dict[_Key, _Restriction]]]:
        profiles, has_sizes = None, _SIZES.encode() in self._file.data
        for element in self._file.entries("unit", "profiles", "skeleton"):
            if element.name == "profiles":
                profiles = element
            elif element.name == "unit" and element.namespace == self._file.root.namespace:
                named = profiles.attributes if profiles and profiles.parent in list(element.lineage()) else {}
                yield element, dict(_restrictions(element, named)) if has_sizes else {}

    def _targets(self) -> Iterator[Target]:
        limits: dict[_Key, LengthLimit] = {}
        for unit, own in self._units():
            limits = {key: limits.get(key) or replace(new, used=self._used[key]) for key, (new, _) in own.items()}
            for segment, pair, protections in _pairs(unit):
                if pair.has_text:
                    found, write = self._target(pair, protections, (), partial(_marks, unit, segment))
                    inner = tuple((limits[key], pair.target.runs_in(spans)) for key, (_, spans) in own.items())
                    yield replace(found, inner_limits=inner) if inner else found, write

    def translated_units(self) -> Iterator[TranslatedUnit]:
        for unit, _ in self._units():
            segments = [
                translation_of(segment.get("id"), pair, protections, segment.get("state") == "initial", [unit])
                for segment, pair, protections in _pairs(unit)
                if pair.has_text
            ]
            source = "".join(inline_of(part.first("source")).text for part in _parts(unit))
            target = "".join(inline_of(content).text for content in _translation(unit))
            yield TranslatedUnit(source, target, segments, list(candidates_in(unit, self.languages.target)))


def _parts(unit: Element) -> list[Element]:
    return [one for one in unit.children if one.name in ("segment", "ignorable") and one.namespace == unit.namespace]


def _translation(unit: Element) -> list[Element]:
    """The targets in the order in which they are read. Where a part has none, its source stands."""
    contents = [content for part in _parts(unit) if (content := part.first("target") or part.first("source"))]
    places = {content: whole_number(content.get("order")) or place for place, content in enumerate(contents, start=1)}
    return sorted(contents, key=places.__getitem__)


def _pairs(unit: Element) -> Iterator[tuple[Element, Pair, tuple[Protection, ...]]]:
    """Each segment with its texts. An annotation may say that some of an untranslatable unit is to be translated."""
    inlines: dict[Element | None, Inline] = {None: Inline("")}
    translatable = set()
    for contents in ([source for part in _parts(unit) for source in part.all("source")], _translation(unit)):
        marks: OpenMarks = {}
        for content in contents:
            if False in marks.values() or any(tag.get("translate") == "yes" for tag in content.descendants()):
                translatable.add(content)
            is_frozen = content in translatable and unit.inherited("translate") == "no"
            inlines.setdefault(content, inline_of(content, marks, is_frozen))
    segments = unit.all("segment")
    for number, segment in enumerate(segments, start=1):
        name = unit.get("id") + f"/{segment.get('id') or number}" * (len(segments) > 1)
        source, target = segment.first("source"), segment.first("target")
        protections = vendors.protections(unit, segment.get("state") in ("reviewed", "final"))
        if target in translatable:
            protections = tuple(one for one in protections if one is not Protection.UNTRANSLATABLE)
        yield segment, Pair(name, (target or segment).line, inlines[source], inlines[target]), protections


def _marks(unit: Element, segment: Element) -> list[Change]:
    state = segment.setting("state", "translated"), segment.setting("subState", "redraft:needs-review")
    return [*state, *vendors.marks(unit)]


def _restrictions(unit: Element, profiles: dict[str, str]) -> Iterator[tuple[_Key, _Restriction]]:
    """Those of the unit, its ancestors and its inline elements. What another tool's own profile means is unknown."""
    kinds: list[tuple[str, str, str | None]] = []
    if profiles.get("generalProfile", "") in ("", "xliff:codepoints"):
        kinds.append(("sizeRestriction", "sizeInfo", None))
    if encoding := _STORAGE.get(profiles.get("storageProfile", "")):
        kinds.append(("storageRestriction", "equivStorage", encoding))
    contents = _translation(unit)
    for owner in (*unit.lineage(), *(tag for content in contents for tag in content.descendants())):
        for attribute, tag_size, encoding in kinds:
            if bounds := owner.get(f"{_SIZES} {attribute}"):
                least, _, most = bounds.rpartition(",")
                limit = LengthLimit(whole_number(most), whole_number(least) or 0, encoding)
                yield (owner.start, tag_size), (limit, _reach(owner, contents))


def _reach(owner: Element, contents: list[Element]) -> list[Span]:
    """What an element covers of a translation. A start marker reaches to its end marker, perhaps in a later segment."""
    if owner.name in ("pc", "mrk"):
        return [owner.content]
    if owner.name not in ("sc", "sm"):
        return [content.content for content in contents]
    spans: list[Span] = []
    for content in dropwhile(lambda content: content not in owner.lineage(), contents):
        ends = [tag.start for tag in content.descendants() if tag.get("startRef") == owner.get("id")]
        spans.append(Span(content.content.start if spans else owner.whole.end, min(ends, default=content.content.end)))
        if ends:
            break
    return spans


def _size(unit: Element, limit: LengthLimit, spans: list[Span], tag_size: str) -> int:
    size = sum(limit.measure(decoded(unit.written(span))) for span in spans)
    for tag in unit.descendants():
        if any(span.contains(Span(tag.start, tag.start + 1)) for span in spans):
            # A <cp> stands for a character that XML cannot hold.
            character = decoded(f"&#x{tag.get('hex')};")[:1] if tag.name == "cp" else ""
            size += limit.measure(character) + (whole_number(tag.get(f"{_SIZES} {tag_size}")) or 0)
    return size
