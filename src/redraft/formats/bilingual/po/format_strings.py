"""What a flag such as `c-format` asks of an edited translation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# In these, "%%" is a percent sign.
_PRINTF = frozenset(
    "awk boost c elisp gcc-internal go java-printf javascript lua objc perl php python ruby tcl".split()
)
# Editing knows a message with one of these for Java's, and doubles a term's apostrophe itself.
TYPED_ARGUMENT = re.compile(r"\{\d+,\s*(?:choice|number|date|time)\b")


def format_kinds(flags: Iterable[str]) -> frozenset[str]:
    formats = (flag for flag in flags if flag.endswith("-format") and not flag.startswith("no-"))
    return frozenset(flag.removesuffix("-format") for flag in formats)


class FormatString(NamedTuple):
    written: str
    kinds: frozenset[str]

    @property
    def _doubles_apostrophes(self) -> bool:
        """Java's MessageFormat does. A string that also quotes with single ones is edited as it stands."""
        has_single_ones = "'" in self.written.replace("''", "")
        return "java" in self.kinds and not has_single_ones and not TYPED_ARGUMENT.search(self.written)

    @property
    def text(self) -> str:
        return self.written.replace("''", "'") if self._doubles_apostrophes else self.written

    def spelled(self, text: str) -> str:
        """How the file writes an edited `text`."""
        return text.replace("'", "''") if self._doubles_apostrophes else text

    def objection(self, draft: str, output: str) -> str | None:
        """Each of these characters starts a directive in some kind of format string."""
        before, after = (self._without_escapes(self.spelled(text)) for text in (draft, output))
        special = "%{}$~'" if "java" in self.kinds else "%{}$~"
        changed = (character for character in special if after.count(character) != before.count(character))
        return next((f"the edit would add or remove a '{character}' in a format string" for character in changed), None)

    def _without_escapes(self, text: str) -> str:
        return (text.replace("%%", "") if self.kinds & _PRINTF else text).replace("''", "")
