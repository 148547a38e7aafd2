"""What XLIFF keeps beside a translation: `<alt-trans>` and `<mtc:match>`, which may be MT or come from a memory."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.core.language_tags import language_code
from redraft.core.segments import Protection
from redraft.formats.bilingual import vendors
from redraft.formats.bilingual.inline_tags import inline_of
from redraft.formats.bilingual.xml_document import Pair
from redraft.formats.xml.elements import XML_LANG, Element

_MATCHES = "urn:oasis:names:tc:xliff:matches:"
_OKAPI_TYPE = "okapi-framework:xliff-extensions matchType"
_MT_QUALIFIERS = ("mt-suggestion", "leveraged-mt")
_MEMORY_QUALIFIER = re.compile(r"(exact|fuzzy|id)-match|leveraged-.*|tm-suggestion")
# XLIFF 1.2 has no sign for MT, so tools name it in free text. "Google" alone may be a customer's memory.
_MT_NAME = re.compile(
    r"\b([ns]?mt\b|machine ?trans|deep ?l\b|systran|modernmt|e ?translation|language weaver"
    r"|(google|microsoft|ms|azure|bing|amazon|aws|yandex) (cloud )?translat)"
)
_MEMORY_NAME = re.compile(r"\b(tm|tmx|sdltm|memory|fuzzy)\b")
_NAMING = ("origin", "extype", "tool", "tool-id", "match-quality")
_WORD_BREAK = re.compile(r"[\W_\d]+|(?<=[a-z])(?=[A-Z])")


class Candidate(NamedTuple):
    """`source` is None where it is not repeated, and `number` is that of the segment that it refers to, if any.

    A candidate for a whole unit may have its text by `segments` too.
    """

    origin: str
    is_mt: bool
    source: str | None
    text: str
    number: str
    segments: dict[str, str]


class Translation(NamedTuple):
    """Of a segment. It `is_pending` if its state says that it is not confirmed."""

    number: str
    source: str
    target: str
    protections: tuple[Protection, ...]
    is_pending: bool


class TranslatedUnit(NamedTuple):
    """`source` and `target` have the text between its segments too."""

    source: str
    target: str
    segments: list[Translation]
    candidates: list[Candidate]


def translation_of(
    number: str, pair: Pair, protections: tuple[Protection, ...], is_open: bool, with_states: Sequence[Element]
) -> Translation:
    """`is_open` is what XLIFF's own state says. The elements `with_states` may have a tool's."""
    is_open = is_open or any(map(vendors.is_unconfirmed, with_states))
    is_pending = is_open and Protection.APPROVED not in protections
    return Translation(number, pair.source.text, pair.target.text, protections, is_pending)


def candidates_in(unit: Element, target_language: str) -> Iterator[Candidate]:
    """Those in the target language, in order. Phrase writes `<alt-trans>` into XLIFF 2 as well."""
    elements = (
        element
        for child in unit.children
        for element in (child.children if child.namespace.startswith(_MATCHES) else [child])
        if element.name in ("alt-trans", "match")
    )
    for element in elements:
        if element.get("alttranstype") == "reference" or element.get("reference") == "yes":
            continue
        # A match is in the module's namespace, and its texts are in XLIFF's.
        source = next((inline_of(child).text for child in element.children if child.name == "source"), "")
        for target in (child for child in element.children if child.name == "target"):
            language = target.get(XML_LANG) or element.get(XML_LANG) or target_language
            if language_code(language) == language_code(target_language) and (text := inline_of(target).text).strip():
                number = vendors.segment_number(element) or re.split("[#/]", element.get("ref"))[-1]
                segments = {own: inline_of(marker).text for own, marker in segment_markers(target)}
                yield Candidate(element.get("origin"), _is_mt(element, target), source or None, text, number, segments)


def segment_markers(content: Element | None) -> list[tuple[str, Element]]:
    """The outermost `<mrk mtype="seg">` elements, with their numbers."""
    found = []
    for child in content.children if content else ():
        is_segment = child.name == "mrk" and child.get("mtype") == "seg"
        if is_segment:
            found.append((vendors.segment_number(child), child))
        elif child.name in ("g", "mrk"):
            found += segment_markers(child)
    return found


def _is_mt(element: Element, target: Element) -> bool:
    """A stated type decides, then the target's state, and only then the names."""
    if (kind := element.get("type") or element.get(_OKAPI_TYPE)) not in ("", "other", "UNKNOWN"):
        return kind.lower() == "mt"
    if (qualifier := target.get("state-qualifier")) in _MT_QUALIFIERS:
        return True
    words = _WORD_BREAK.sub(" ", " ".join(map(element.get, _NAMING))).lower()
    is_from_memory = _MEMORY_QUALIFIER.fullmatch(qualifier) or _MEMORY_NAME.search(words)
    return not is_from_memory and bool(_MT_NAME.search(words))
