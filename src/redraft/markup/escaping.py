"""How a text needs the characters written that mean something in its markup."""

import re

from redraft.markup import icu
from redraft.markup.codes import find_codes

SPECIAL = frozenset("%&<>'#{}|;")

_PRINTF = re.compile(r"%(?!L?\d+$|Ln$|\w\w+%|[A-Z][A-Z_]|\{)")
_HTML = re.compile(r"</?[A-Za-z].*>|&#?\w+;|&lt;.*&gt;", re.DOTALL)
# Only Java's MessageFormat has these, and there each apostrophe is doubled.
_JAVA = re.compile(r"\{\d+,\s*(?:choice|number|date|time)\b")


def escapes_of(text: str, counted: bool) -> dict[str, str | None]:
    """The spelling of each such character, or None if it has no safe one. The text's own codes show its syntax."""
    codes = {code.span.of(text) for branch in icu.branches(text).values() for code in find_codes(text, *branch.span)}
    escapes: dict[str, str | None] = {}
    if any(map(_PRINTF.match, codes)):
        escapes["%"] = "%%"
    if "&" in codes or "&&" in codes or any(code[1:2] == "&" and code[0] in "(（" for code in codes):
        escapes["&"] = "&&"
    if any(map(_HTML.fullmatch, codes)):
        escapes |= {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    if "''" in codes or _JAVA.search(text):
        escapes["'"] = "''"
    if any("{" in code for code in codes):
        escapes |= {"{": None, "}": None}
    # These may divide plural forms.
    if "|" in text:
        escapes["|"] = None
    if "#1" in text:
        escapes |= {"|": None, ";": None}
    if counted:
        escapes["#"] = "'#'"
    return escapes
