"""A language's folder is named by its code, and imported when the language is first used."""

import logging
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from redraft import languages
from redraft.core.language_tags import language_code, language_tag
from redraft.languages.language import Language

WITH_FOLDER = [module.name for module in iter_modules(languages.__path__) if module.ispkg and len(module.name) <= 3]
# Their terms are found as substrings, or do not inflect.
_UNINFLECTED = frozenset("bo dz ja km ko lo my th vi yue zh".split())

_log = logging.getLogger(__name__)


@cache
def language_for(tag: str) -> Language:
    """The language of a tag such as `de` or `de-CH`."""
    if (code := language_code(tag)) != tag:
        return language_for(code).in_region(language_tag(tag))
    kind = import_module(f"{languages.__name__}.{code}").LANGUAGE if code in WITH_FOLDER else Language
    language: Language = kind(code)
    if not language.morphology.is_covered and code not in _UNINFLECTED:
        _log.warning("no lemmatiser or stemmer covers the language '%s'; its terms count only as spelled", code)
    return language
