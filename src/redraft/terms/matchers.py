"""Which module serves which language."""

import logging
import re
from functools import cache

from redraft.core.language_tags import Languages
from redraft.languages.english.language import English
from redraft.languages.german import German
from redraft.languages.language import Language
from redraft.terms.matching import Matcher

_MODULES: dict[str, type[Language]] = {"en": English, "de": German}
# Their terms are found as substrings, or do not inflect.
_UNINFLECTED = frozenset("bo dz ja km ko lo my th vi yue zh".split())

_log = logging.getLogger(__name__)


@cache
def language_for(tag: str) -> Language:
    """The language of a tag such as `de` or `de-CH`."""
    code = re.split(r"[-_]", tag.strip().lower())[0]
    language = _MODULES.get(code, Language)(code)
    if not language.morphology.is_covered and code not in _UNINFLECTED:
        _log.warning(
            "no lemmatiser or stemmer covers the language '%s'; its terms count only as they are spelled", code
        )
    return language


def matcher_for(languages: Languages) -> Matcher:
    return Matcher(*map(language_for, languages))
