"""Which module serves which language."""

import re
from functools import cache

from redraft.terminology.english import English
from redraft.terminology.german import German
from redraft.terminology.language import Language

_MODULES: dict[str, type[Language]] = {"en": English, "de": German}


@cache
def language_for(tag: str) -> Language:
    """The language of a tag such as `de` or `de-CH`."""
    code = re.split(r"[-_]", tag.strip().lower())[0]
    return _MODULES.get(code, Language)(code)
