"""TMX translation memories."""

from collections.abc import Iterator
from functools import partial

from redraft.core.language_tags import Languages, language_tag, variants
from redraft.core.segments import Protection
from redraft.core.spans import Change
from redraft.formats.bilingual.inline_tags import inline_of
from redraft.formats.bilingual.vendors import TRADOS_APPROVED, TRADOS_DRAFT
from redraft.formats.bilingual.xml_document import Pair, Target, XmlDocument
from redraft.formats.language_choice import OtherLanguagesError, Wanted, among, is_named_by
from redraft.formats.xml.elements import XML_LANG, Element


class TmxDocument(XmlDocument):
    def _survey(self) -> tuple[Languages, bool]:
        return self._pair(), True

    def _pair(self) -> Languages:
        tags: dict[str, None] = {}
        sources: dict[str, None] = {}
        for element in self._file.entries("header", "tu"):
            tags |= dict.fromkeys(filter(None, map(_language, element.all("tuv"))))
            if element.get("srclang") not in ("", "*all*"):
                sources[language_tag(element.get("srclang"))] = None
        source = self._wanted.source or next((tag for tag in sources if variants(tags, tag)), None)
        languages = among(self.path, tags, Wanted(source, self._wanted.target))
        if not tags:
            return languages
        if not all(variants(tags, language) for language in languages):
            raise OtherLanguagesError(self.path, f"has {', '.join(tags)}, not {languages}")
        # Editing an original to suit its translation would ruin it.
        if sources and not variants(sources, languages.source) and variants(sources, languages.target):
            raise OtherLanguagesError(self.path, f"is translated from {next(iter(sources))}, not {languages}")
        found = variants(tags, languages.target)
        has_variant = "-" in languages.target
        self._target_tags = found[:1] if has_variant and is_named_by(found[0], languages.target) else found
        is_sole = len(found) == 1 and not has_variant
        return Languages(languages.source, found[0] if is_sole else languages.target)

    def _targets(self) -> Iterator[Target]:
        usual_source = next((header.get("srclang") for header in self._file.entries("header")), "")
        for number, unit in enumerate(self._file.entries("tu"), start=1):
            if not (source := _closest(unit, self.languages.source)):
                continue
            # A unit that was translated the other way round has its original in the target language.
            original = _closest(unit, unit.get("srclang") or usual_source)
            texts = [(_language(variant), variant) for variant in unit.all("tuv") if variant not in (source, original)]
            targets = [(tag, variant) for tag, variant in texts if tag in self._target_tags]
            for tag, target in targets:
                name = (unit.get("tuid") or str(number)) + f"/{tag}" * (len(targets) > 1)
                pair = Pair(name, target.line, inline_of(source.first("seg")), inline_of(target.first("seg")))
                levels = [prop for prop in unit.all("prop") if prop.get("type") == "x-ConfirmationLevel"]
                is_approved = any(level.text.strip() in TRADOS_APPROVED for level in levels)
                if pair.has_text:
                    marks = partial(_marks, target, levels)
                    yield self._target(pair, (Protection.APPROVED,) * is_approved, (), marks)


def _language(variant: Element) -> str:
    return language_tag(variant.get(XML_LANG) or variant.get("lang"))


def _closest(unit: Element, language: str) -> Element | None:
    by_tag = {_language(variant): variant for variant in reversed(unit.all("tuv"))}
    return next((by_tag[tag] for tag in variants(map(_language, unit.all("tuv")), language)), None)


def _marks(target: Element, levels: list[Element]) -> list[Change]:
    """TMX has no state, but names who changed a text last. Trados keeps its state in a property."""
    states = [Change(level.content, TRADOS_DRAFT) for level in levels if level.content.length]
    return [target.setting("changeid", "redraft"), *states]
