"""Character data: what XML's references stand for, and how to write new text."""

import html
import re
import sys
from html.entities import html5

from redraft.formats.splicing import Spelling

_REFERENCE = r"&#x0*(?P<hex>[0-9A-Fa-f]{1,6});|&#0*(?P<decimal>[0-9]{1,7});|&(?P<name>\w+;)"
_LINE_END = r"(?P<line_end>\r\n?)"
# Office files write control characters as _x000D_, and so a literal "_x" as _x005F_x.
_OFFICE_ESCAPE = r"_x(?P<office>[0-9A-Fa-f]{4})_"
_MARKUP = r"""<!\[CDATA\[(?P<cdata>.*?)\]\]>|<!--.*?-->|<\?.*?\?>|<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>"""

_SPECIAL = re.compile("[&\r_<]")
IN_TEXT = re.compile(f"{_REFERENCE}|{_LINE_END}")
IN_CDATA = re.compile(_LINE_END)
IN_OFFICE_TEXT = re.compile(f"{_REFERENCE}|{_LINE_END}|{_OFFICE_ESCAPE}")
IN_OFFICE_CONTENT = re.compile(f"{_REFERENCE}|{_LINE_END}|{_OFFICE_ESCAPE}|{_MARKUP}", re.DOTALL)
_IN_CONTENT = re.compile(f"{_REFERENCE}|{_LINE_END}|{_MARKUP}", re.DOTALL)


def decoded(written: str, escapes: re.Pattern[str] = _IN_CONTENT) -> str:
    return escapes.sub(_meaning, written) if _SPECIAL.search(written) else written


def spellings(written: str, escapes: re.Pattern[str]) -> list[Spelling]:
    found, done = [], 0
    for match in escapes.finditer(written):
        if len(character := _meaning(match)) == 1:
            found += [*(Spelling(one, one) for one in written[done : match.start()]), Spelling(character, match[0])]
            done = match.end()
    return found + [Spelling(one, one) for one in written[done:]]


def _meaning(match: re.Match[str]) -> str:
    match match.lastgroup:
        case "hex" | "office" | "decimal" as group:
            number = int(match[group], 10 if group == "decimal" else 16)
            return chr(number) if number <= sys.maxunicode and not 0xD800 <= number <= 0xDFFF else match[0]
        case "name":
            # Beyond XML's five, these are names from a DTD that is never fetched.
            character = html5.get(match["name"], "")
            return character if len(character) == 1 else match[0]
        case "line_end":
            return "\n"
        case "cdata":
            return match["cdata"]
    return ""


def escaped(text: str, encoding: str) -> str:
    return html.escape(text, quote=False).replace("\r", "&#13;").encode(encoding, "xmlcharrefreplace").decode(encoding)


def escaped_in_cdata(text: str, encoding: str) -> str:
    """A CDATA section has no references, so it pauses for each character that needs one."""
    return "".join(
        character
        if character in "<>&" or (written := escaped(character, encoding)) == character
        else f"]]>{written}<![CDATA["
        for character in text
    )


def office_escaped(text: str, encoding: str) -> str:
    return escaped(re.sub(f"(?={_OFFICE_ESCAPE})_", "_x005F_", text), encoding)
