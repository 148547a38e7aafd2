"""Apple's string catalogues, which hold every language of an app."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from redraft.core.errors import InputError
from redraft.core.language_tags import variants
from redraft.core.segments import Protection
from redraft.core.spans import Change
from redraft.formats.resources.json_strings import JsonStrings
from redraft.formats.resources.messages import Catalogue, Key, Message, ResourceFile
from redraft.formats.resources.pairing import PLURAL_CATEGORIES

# These levels say nothing that the next one does not.
_WRAPPERS = ("variations", "plural", "device", "substitutions")
_VARIATIONS = (*PLURAL_CATEGORIES, "iphone", "ipad", "ipod", "mac", "applewatch", "appletv", "applevision")
# Device, substitution and number.
_MOST_LEVELS = 3


def read(resource: ResourceFile) -> Catalogue:
    file = resource.decoded()
    strings = JsonStrings(file)
    if not (own := next((one.text for one in strings.messages if one.key == ("sourceLanguage",)), "")):
        raise InputError(resource.path, "is no string catalogue: it has no 'sourceLanguage'")
    messages = list(_messages(strings))
    languages = dict.fromkeys([own, *(one.language for one in messages)])
    source = next(iter(variants(languages, resource.wanted.source or own)), own)
    sources = {one.key: one for one in messages if one.language == source}
    if source == own:
        # A string that has no text in the catalogue's own language is its key.
        with_text = {key[0] for key in sources}
        names = {str(one.key[0]) for one in messages if one.key[0] not in with_text}
        sources |= {(name,): Message((name,), 0, name) for name in names}
    targets = [replace(one, original=_source_of(one, sources)) for one in messages if one.language != source]
    return Catalogue(targets, file.patched, "", source, is_bilingual=True)


def _messages(strings: JsonStrings) -> Iterator[Message]:
    states = {one.key[:-1]: one for one in strings.messages if one.key[-1] == "state"}
    for value in strings.messages:
        match value.key:
            case ("strings", name, "localizations", str(language), *path, "stringUnit", "value"):
                is_fixed = ("strings", name, "shouldTranslate") in strings.false_keys
                yield replace(
                    value,
                    key=(name, *(part for part in path if part not in _WRAPPERS)),
                    write=partial(_changes, value, states.get(value.key[:-1])),
                    protections=(Protection.UNTRANSLATABLE,) * is_fixed,
                    language=language,
                )


def _changes(value: Message, state: Message | None, text: str) -> list[Change]:
    return [*value.write(text), *(state.write("needs_review") if state else ())]


def _source_of(message: Message, sources: dict[Key, Message]) -> Message | None:
    """The text around a substitution lacks the words in it, so it goes only with a source that has one too."""
    name, *path = message.key
    keys = ((name, *variation, *more) for variation in _likes(tuple(path)) for more in ((), ("other",)))
    source = next(filter(None, map(sources.get, keys)), None)
    return source if source and ("#@" in source.text) == ("#@" in message.text) else None


def _likes(path: Key) -> Iterator[Key]:
    """The source may lack a variation by number or device, and then has it as "other", or does not vary at all."""
    if not path or len(path) > _MOST_LEVELS:
        yield path
        return
    firsts = [path[:1], ("other",), ()] if path[0] in _VARIATIONS else [path[:1]]
    yield from ((*first, *rest) for first in firsts for rest in _likes(path[1:]))
