"""XLIFF 2.0 to 2.2, with the size restriction module."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from redraft.core.language_tags import Languages
from redraft.core.spans import Change
from redraft.formats.bilingual import vendors
from redraft.formats.bilingual.inline_tags import inline_of
from redraft.formats.bilingual.units import LengthLimit
from redraft.formats.bilingual.xml_document import Pair, Target, XmlDocument
from redraft.formats.fields import whole_number
from redraft.formats.language_choice import completed, stated
from redraft.formats.xml.elements import Element

_SIZES = "urn:oasis:names:tc:xliff:sizerestriction:2.0"
_STORAGE = {"": "utf-8", "xliff:utf8": "utf-8", "xliff:utf16": "utf-16-le", "xliff:utf32": "utf-32-le"}

# A restriction is known by the offset of its element, and by the attribute that gives the size of a tag under it.
_Limits = dict[tuple[int, str], LengthLimit]


class Xliff2Document(XmlDocument):
    def _survey(self) -> Languages:
        # A restriction on a group or file bounds all the text in it together.
        self._used: Counter[tuple[int, str]] = Counter()
        for unit, limits in self._units():
            for key, limit in limits.items():
                self._used[key] += _size(unit, limit, key[1])
        root = self._file.root
        return stated(self.path, [completed(root.get("srcLang"), root.get("trgLang"), self._wanted)], self._wanted)

    def _units(self) -> Iterator[tuple[Element, _Limits]]:
        profiles = None
        for element in self._file.entries("unit", "profiles", "skeleton"):
            if element.name == "profiles":
                profiles = element
            elif element.name == "unit" and element.namespace == self._file.root.namespace:
                applies = profiles and any(profiles.parent is outer for outer in element.lineage())
                yield element, dict(_restrictions(element, profiles.attributes if profiles and applies else {}))

    def _targets(self) -> Iterator[Target]:
        shared: _Limits = {}
        for unit, own in self._units():
            for key, limit in own.items():
                limit.used = self._used[key]
            shared = {key: shared.get(key, limit) for key, limit in own.items()}
            for segment, pair in _pairs(unit):
                if pair.has_text:
                    marks = partial(_marks, unit, segment)
                    protections = vendors.protections(unit, segment.get("state") in ("reviewed", "final"))
                    yield self._target(pair, protections, tuple(shared.values()), marks)


def _pairs(unit: Element) -> Iterator[tuple[Element, Pair]]:
    segments, count = unit.all("segment"), 0
    frozen_source: set[str] = set()
    frozen_target: set[str] = set()
    for part in unit.children:
        if part.name in ("segment", "ignorable") and part.namespace == unit.namespace:
            target = part.first("target")
            texts = inline_of(part.first("source"), frozen_source), inline_of(target, frozen_target)
            if part.name == "segment":
                count += 1
                name = unit.get("id") + f"/{part.get('id') or count}" * (len(segments) > 1)
                yield part, Pair(name, (target or part).line, *texts)


def _marks(unit: Element, segment: Element) -> list[Change]:
    state = segment.setting("state", "translated"), segment.setting("subState", "redraft:needs-review")
    return [*state, *vendors.marks(unit)]


def _restrictions(unit: Element, profiles: dict[str, str]) -> Iterator[tuple[tuple[int, str], LengthLimit]]:
    """Those of the unit and its ancestors. What another tool's own profile means is unknown."""
    kinds: list[tuple[str, str, str | None]] = []
    if profiles.get("generalProfile", "") in ("", "xliff:codepoints"):
        kinds.append(("sizeRestriction", "sizeInfo", None))
    if encoding := _STORAGE.get(profiles.get("storageProfile", "")):
        kinds.append(("storageRestriction", "equivStorage", encoding))
    for owner in unit.lineage():
        for attribute, tag_size, encoding in kinds:
            if bounds := owner.get(f"{_SIZES} {attribute}"):
                least, _, most = bounds.rpartition(",")
                yield (owner.start, tag_size), LengthLimit(whole_number(most), whole_number(least) or 0, encoding)


def _size(unit: Element, limit: LengthLimit, tag_size: str) -> int:
    """The size of the unit's translation. Where a part has none, its source stands."""
    size = 0
    for part in (*unit.all("segment"), *unit.all("ignorable")):
        if content := part.first("target") or part.first("source"):
            tags = (whole_number(tag.get(f"{_SIZES} {tag_size}")) or 0 for tag in content.descendants())
            size += limit.measure(content.text) + sum(tags)
    return size
