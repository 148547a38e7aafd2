"""Users' text in a terminal or a CI log, where it must stay text."""

import os
import re

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# GitHub's runner obeys `::` at the start of a line, and `##[` anywhere in it.
# Its search may pass over invisible characters, so any that are not ASCII may stand between.
_LEADING_COMMAND = re.compile(r"\A([^!-~]*):(?=[^ -~]*:)")
_INNER_COMMAND = re.compile(r"(#[^ -~]*#[^ -~]*)\[")


def printable(text: str) -> str:
    """One line in which no character of a user's file can steer the terminal, or GitHub's runner."""
    text = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    return _INNER_COMMAND.sub(r"\1\\x5b", _LEADING_COMMAND.sub(r"\1\\x3a", text)) if _is_in_actions() else text


def printable_json(chunk: bytes) -> bytes:
    """The same value. Only a string can hold `#`, and none starts a line."""
    return _INNER_COMMAND.sub(r"\1\\u005b", chunk.decode()).encode() if _is_in_actions() else chunk


def _is_in_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"
