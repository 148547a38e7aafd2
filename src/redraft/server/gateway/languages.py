"""DeepL's language codes, and which of an engine's pairs serves a request."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from babel.core import Locale
from langcodes import Language
from starlette.exceptions import HTTPException

from redraft.core.language_tags import Languages, language_code, language_name, language_tag, variants
from redraft.formats.language_choice import checked_tag

_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,2}")
# DeepL's clients ask for these in the place of the plain language.
_VARIANTS = {"en": ("en-GB", "en-US"), "pt": ("pt-BR", "pt-PT"), "zh": ("zh-Hans", "zh-Hant")}


def checked_code(code: str) -> str:
    """As DeepL writes it, such as `PT-BR`. It raises `ValueError`, as validators do."""
    if not (_CODE.fullmatch(code) and checked_tag(code)):
        raise ValueError("is not a language code")
    return code.upper().replace("_", "-")


def name_of(tag: str) -> str:
    """In English, with the region or script."""
    code, *subtags = tag.split("-")
    english = Locale("en")
    details = [english.territories.get(one) or english.scripts.get(one) or one for one in subtags]
    return f"{language_name(code)} ({', '.join(details)})" if details else language_name(code)


class Offer(NamedTuple):
    """The languages of an engine, as tags. `formal` has the targets that it can write formally or informally.

    `pairs` has the engine's own codes for each pair. It is empty if the engine takes any pair, or does not say.
    """

    sources: list[str]
    targets: list[str]
    formal: frozenset[str] = frozenset()
    pairs: tuple[Languages, ...] = ()

    @classmethod
    def of_languages(cls, codes: Iterable[str], has_formality: bool) -> "Offer":
        sources = sorted(codes)
        targets = sorted(tag for code in sources for tag in _with_variants(code))
        return cls(sources, targets, frozenset(targets if has_formality else ()))

    @classmethod
    def of_pairs(cls, pairs: Iterable[Languages]) -> "Offer":
        pairs = tuple(pair for pair in pairs if pair.codes.source != pair.codes.target)
        own = {language_tag(pair.target) for pair in pairs}
        targets = own | {tag for one in own for tag in _with_variants(language_code(one)) if _serves(one, tag)}
        return cls(sorted({pair.codes.source for pair in pairs}), sorted(targets), pairs=pairs)

    def sources_for(self, target: str) -> list[str]:
        if not self.pairs:
            return self.sources
        sources = sorted({pair.codes.source for pair in self.pairs if _serves(pair.target, target)})
        if not sources:
            raise HTTPException(400, f"the engine does not translate into '{target}', the value of 'target_lang'")
        return sources

    def codes_for(self, wanted: Languages) -> Languages:
        """The engine's codes for the closest pair. Another region will do, but not another script."""
        if not self.pairs:
            return wanted.codes
        fitting = [pair for pair in self.pairs if pair.codes == wanted.codes and _serves(pair.target, wanted.target)]
        if not fitting:
            raise HTTPException(400, f"the engine does not translate from '{wanted.source}' into '{wanted.target}'")
        target = variants((language_tag(pair.target) for pair in fitting), wanted.target)[0]
        closest = (pair for pair in fitting if language_tag(pair.target) == target)
        return min(closest, key=lambda pair: "-" in language_tag(pair.source))


def _with_variants(code: str) -> tuple[str, ...]:
    return (code, *_VARIANTS.get(code, ()))


def _serves(own: str, wanted: str) -> bool:
    return language_code(own) == language_code(wanted) and _script(own) == _script(wanted)


def _script(code: str) -> str | None:
    try:
        return Language.get(language_tag(code)).maximize().script
    except ValueError:
        return None
