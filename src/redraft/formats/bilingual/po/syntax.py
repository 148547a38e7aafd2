"""The syntax of PO files, parsed with the place of each string."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.core.spans import Change, Span
from redraft.formats.files import TextFile
from redraft.formats.splicing import Spelling, respelled

_STRING = r'"(?:[^"\\\r\n]++|\\[^\r\n])*+"'
_TOKEN = re.compile(
    rf"""\s*+(?:
        (?P<comment>\#[^\r\n]*)
      | (?P<keyword>domain|msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d{{1,3}}\s*\])?)
        \s*(?P<strings>{_STRING}(?:\s*+{_STRING})*+)
      | (?P<other>[^\r\n]+)
    )""",
    re.VERBOSE,
)
_LINE_END = re.compile(r"\r\n?|\n")
_BYTE = r"\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2}"
_SPECIAL = re.compile(rf'(?P<wrap>"\s*")|(?P<bytes>(?:{_BYTE})+)|\\(?P<letter>.)')
_ESCAPES = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_ESCAPING = str.maketrans({character: "\\" + letter for letter, character in _ESCAPES.items()})
_MAY_FOLLOW = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[0]",),
}


class String(NamedTuple):
    """A string that may be wrapped over several lines. The span is what lies inside its outer quotes."""

    text: str
    span: Span
    line: int


@dataclass(slots=True)
class Message:
    """`head` is where a line of flags belongs: after the other comments, and before the previous source."""

    head: int | None = None
    flag_lines: list[Span] = field(default_factory=list)
    strings: dict[str, String] = field(default_factory=dict)

    def flags(self, text: str) -> list[str]:
        return [flag.strip() for span in self.flag_lines for flag in span.of(text).split(",")]


def messages(file: TextFile) -> Iterator[Message]:
    """The entries in order, without the obsolete ones."""
    message, last, line, counted = Message(), "", 1, 0
    for token in _TOKEN.finditer(file.text.rstrip()):
        start = token.start("keyword" if token["keyword"] else token.lastgroup or 0)
        line, counted = line + len(_LINE_END.findall(file.text, counted, start)), start
        if token["other"]:
            cause = "a string is not closed, or has no keyword" if '"' in token["other"] else "this is not PO syntax"
            raise InputError(file.path, cause, line)
        keyword = "".join((token["keyword"] or "").split())
        if last.startswith("msgstr") and not keyword.startswith("msgstr"):
            yield message
            message, last = Message(), ""
        if keyword == "domain" and not last:
            continue
        if not keyword and not last:
            message = _with_comment(message, token["comment"], start)
            continue
        expected = _MAY_FOLLOW.get(last) or (_next_form(message) if last != "msgstr" else "msgid",)
        if keyword not in expected:
            raise InputError(file.path, f"has {keyword or 'a comment'} where {' or '.join(expected)} belongs", line)
        message.head = start if message.head is None else message.head
        message.strings[last := keyword] = _string(file, Span(*token.span("strings")), line)
    if last.startswith("msgstr"):
        yield message
    elif last:
        raise InputError(file.path, "the last entry has no msgstr; the file may be cut off", line)


def _next_form(message: Message) -> str:
    return f"msgstr[{sum(keyword.startswith('msgstr') for keyword in message.strings)}]"


def _with_comment(message: Message, comment: str, start: int) -> Message:
    if comment.startswith("#~"):
        return Message()  # the comments so far were an obsolete entry's
    if comment.startswith(("#,", "#=")):
        message.flag_lines.append(Span(start + 2, start + len(comment)))
    elif comment.startswith("#|") and message.head is None:
        message.head = start
    return message


def _string(file: TextFile, quoted: Span, line: int) -> String:
    span = Span(quoted.start + 1, quoted.end - 1)
    written = span.of(file.text)
    if not _SPECIAL.search(written):
        return String(written, span, line)
    try:
        return String("".join(character for character, _ in _spellings(written, file.encoding)), span, line)
    except (KeyError, ValueError) as error:
        raise InputError(file.path, "a string has a backslash that starts no valid escape", line) from error


def _spellings(written: str, encoding: str) -> list[Spelling]:
    """A wrap goes with the character before it. The wraps before the first have an empty character."""
    found, done = [Spelling("", "")], 0
    for match in _SPECIAL.finditer(written):
        found += (Spelling(character, character) for character in written[done : match.start()])
        if match["wrap"]:
            found[-1] = Spelling(found[-1].character, found[-1].written + match[0])
        elif match["letter"]:
            found.append(Spelling(_ESCAPES[match["letter"]], match[0]))
        else:
            escapes = re.findall(_BYTE, match[0])
            data = bytes(int(escape[2:], 16) if escape[1] == "x" else int(escape[1:], 8) for escape in escapes)
            # Octal escapes have at most three digits, so no new character can run into one.
            found += (
                Spelling(one, "".join(f"\\{b:03o}" for b in one.encode(encoding))) for one in data.decode(encoding)
            )
        done = match.end()
    return found + [Spelling(character, character) for character in written[done:]]


def rewriting(file: TextFile, string: String, text: str) -> Change:
    """The change that gives a string another text, wrapped where it was."""
    lead, *old = _spellings(string.span.of(file.text), file.encoding)
    return Change(string.span, lead.written + respelled(old, text, lambda part: part.translate(_ESCAPING)))


def flagging(file: TextFile, message: Message, flag: str) -> Change:
    # gettext reads only the last "#," line, and its older versions take "#=" for a comment.
    if lines := [span for span in message.flag_lines if file.text[span.start - 1] == ","]:
        flags = lines[-1]
        return Change(Span(flags.start, flags.start), f" {flag}" + "," * bool(flags.of(file.text).strip()))
    line_end = _LINE_END.search(file.text)
    return Change(Span(message.head or 0, message.head or 0), f"#, {flag}" + (line_end[0] if line_end else "\n"))
