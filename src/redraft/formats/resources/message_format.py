"""Apostrophes and braces in the messages of Java's MessageFormat, and of ICU's."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from redraft.core.spans import Change
from redraft.formats.bilingual.po.format_strings import TYPED_ARGUMENT
from redraft.formats.resources.escapes import Escapes, pieces_by
from redraft.formats.resources.messages import Message, UnwritableError

_DOUBLED = Escapes(pieces_by("''", lambda _: "'"), lambda text: text.replace("'", "''"))
_CHOICE = re.compile(r"\{\d+,\s*choice\b")
_ICU_MESSAGE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_QUOTING = re.compile(r"(?<!')'[{<#]")


def doubles_apostrophes(messages: Sequence[Message]) -> bool:
    """Whether that is their habit."""
    return any("''" in one.text for one in messages) and not any(_has_lone_apostrophe(one.text) for one in messages)


def with_doubled_apostrophes(message: Message) -> Message:
    """The message with one apostrophe for each two. One that also quotes with single ones is edited as it stands."""
    if _has_lone_apostrophe(message.text) or _CHOICE.search(message.text):
        return keeping("{}'", message)
    if TYPED_ARGUMENT.search(message.text):
        return keeping("{}", message)

    def write(text: str) -> Iterable[Change]:
        return message.write(_DOUBLED.rewritten(message.text, text))

    return keeping("{}", replace(message, text=_DOUBLED.read(message.text), write=write))


def keeping(characters: str, message: Message) -> Message:
    """The message, which now refuses a text with more or fewer of these."""

    def write(text: str) -> Iterable[Change]:
        for character in characters:
            if text.count(character) != message.text.count(character):
                raise UnwritableError(f"the edit would add or remove a '{character}' in a format string")
        return message.write(text)

    return replace(message, write=write)


def heeding_icu_quotes(messages: list[Message]) -> list[Message]:
    """In a file of ICU messages, the apostrophe of "l'<b>eau</b>" would turn the markup after it into text."""

    def write(message: Message, text: str) -> Iterable[Change]:
        if len(_QUOTING.findall(text)) > len(_QUOTING.findall(message.text)):
            raise UnwritableError("the edit would put an apostrophe before markup, where ICU takes it for a quote")
        return message.write(text)

    is_icu = any(_ICU_MESSAGE.search(one.text) for one in messages)
    return [replace(one, write=partial(write, one)) for one in messages] if is_icu else messages


def _has_lone_apostrophe(text: str) -> bool:
    return "'" in text.replace("''", "")
