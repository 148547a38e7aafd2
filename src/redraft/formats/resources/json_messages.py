"""JSON: flat, nested, i18next's, Chrome's, FormatJS's, and Flutter's ARB."""

from dataclasses import replace

from redraft.formats.resources.json_strings import JsonStrings
from redraft.formats.resources.message_format import (
    doubles_apostrophes,
    heeding_icu_quotes,
    keeping,
    with_doubled_apostrophes,
)
from redraft.formats.resources.messages import Catalogue, Message, ResourceFile, with_keys_as_sources

_TEXT_FIELDS = ("message", "defaultMessage")
_NOTE_FIELDS = ("description", "placeholders", "comment", "context", "meaning")


def read(resource: ResourceFile) -> Catalogue:
    file = resource.decoded()
    strings = JsonStrings(file).messages
    language = next((one.text for one in strings if one.key == ("@@locale",)), "")
    messages = [one for one in strings if not _is_metadata(one)]
    if language or resource.path.suffix.lower() == ".arb":
        # Flutter's `use-escaping` asks for doubled apostrophes.
        is_doubled = doubles_apostrophes(messages)
        messages = [
            with_doubled_apostrophes(one) if is_doubled or "''" in one.text else keeping("{}", one) for one in messages
        ]
    elif _has_notes(messages, resource.path.name):
        messages = [_without_field(one) for one in messages if _field(one) in _TEXT_FIELDS]
    else:
        messages = heeding_icu_quotes(with_keys_as_sources(messages))
    return Catalogue(messages, file.patched, language)


def _is_metadata(message: Message) -> bool:
    """ARB's `@key` and `@@locale`, and MediaWiki's `@metadata`."""
    name = str(message.key[0])
    return (name.startswith("@") and " " not in name) or name == "$schema"


def _field(message: Message) -> object:
    return message.key[1] if len(message.key) > 1 else None


def _has_notes(messages: list[Message], file_name: str) -> bool:
    """Whether each key has an object with a text and notes on it, and not a group of texts."""
    with_text = {one.key[0] for one in messages if len(one.key) == 2 and _field(one) in _TEXT_FIELDS}
    if any(one.key[0] not in with_text for one in messages):
        return False
    return file_name == "messages.json" or all(_field(one) in (*_TEXT_FIELDS, *_NOTE_FIELDS) for one in messages)


def _without_field(message: Message) -> Message:
    """FormatJS's translations are flat. Chrome's keep their field, and a dollar sign starts a placeholder."""
    if _field(message) == "defaultMessage":
        return replace(message, key=message.key[:1])
    return keeping("$", message)
