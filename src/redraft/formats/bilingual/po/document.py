"""The segments of a PO file: one for each translation, and so one for each plural form."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from redraft.core.segments import Protection
from redraft.core.spans import Change
from redraft.formats.bilingual.po.format_strings import FormatString, format_kinds
from redraft.formats.bilingual.po.syntax import Message, String, flagging, messages, rewriting
from redraft.formats.bilingual.spliced_document import SplicedDocument
from redraft.formats.bilingual.units import Unit, character_limit
from redraft.formats.files import TextFile, encoding_of, peek
from redraft.formats.language_choice import Wanted, assumed, completed, stated

_CHARSET = re.compile(r'(?:"|\\n)Content-Type:[^\\]{0,80}?charset=(?!CHARSET)([\w.:-]+)', re.IGNORECASE)
_LANGUAGE = re.compile(r'(?:"|\\n)(?:X-Source-)?Language: *([\w@-]+)', re.IGNORECASE)


class PoDocument(SplicedDocument[Change]):
    def __init__(self, path: Path, data: bytes, wanted: Wanted, encoding: str | None, fuzzy: bool) -> None:
        start = peek(data)
        charset, languages = _CHARSET.search(start), _LANGUAGE.findall(start) or assumed(wanted)
        encoding = encoding_of(path, data, encoding, languages, declared=charset[1] if charset else None)
        self._file = TextFile.of(path, data, encoding)
        self._fuzzy = fuzzy
        headers = [message.strings["msgstr"].text for message in messages(self._file) if _is_header(message)]
        fields = dict(re.findall(r"^([\w-]+):[ \t]*(.*)", "".join(headers).lower(), re.MULTILINE))
        target = fields.get("language", "").strip()
        pair = completed(fields.get("x-source-language", ""), target, wanted)
        reopened = partial(PoDocument, path, wanted=wanted, encoding=encoding, fuzzy=fuzzy)
        super().__init__(path, data, stated(path, [pair], wanted), self._file.patched, reopened, bool(target))

    def _targets(self) -> Iterator[tuple[Unit, Callable[[str], Iterable[Change]]]]:
        entries = (message for message in messages(self._file) if not _is_header(message))
        for number, message in enumerate(entries, start=1):
            strings, flags = message.strings, message.flags(self._file.text)
            name = strings["msgctxt"].text if "msgctxt" in strings else str(number)
            # Weblate's flags.
            most = next((flag.partition(":")[2] for flag in flags if flag.startswith("max-length:")), None)
            protections = (Protection.LOCKED,) * ("read-only" in flags)
            kinds = format_kinds(flags)
            forms = {keyword: string for keyword, string in strings.items() if keyword.startswith("msgstr")}
            for keyword, string in forms.items():
                is_singular = keyword == "msgstr" or (keyword == "msgstr[0]" and len(forms) > 1)
                source = strings["msgid" if is_singular else "msgid_plural"].text
                form, limits = name + keyword.removeprefix("msgstr"), character_limit(most, string.text)
                target = FormatString(string.text, kinds)
                guard = target.objection if kinds else None
                unit = Unit(source, target.text, (), form, string.line, protections, limits, guard=guard)
                yield unit, partial(self._changes, message, string, target)

    def _changes(self, message: Message, string: String, target: FormatString, text: str) -> Iterator[Change]:
        output = target.spelled(text)
        self._file.encode(output, string.line)
        yield rewriting(self._file, string, output)
        if self._fuzzy and "fuzzy" not in message.flags(self._file.text):
            yield flagging(self._file, message, "fuzzy")


def _is_header(message: Message) -> bool:
    return list(message.strings) == ["msgid", "msgstr"] and not message.strings["msgid"].text
