"""Finding each translation's source by its key."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from redraft.core.spans import Change
from redraft.formats.resources.messages import Key, Message, UnwritableError

PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")

# i18next's `file_few`, and `file_2` before its version 21.
_PLURAL_SUFFIX = re.compile(rf"(?P<stem>.+)_(?:{'|'.join(PLURAL_CATEGORIES)}|(?P<number>[0-5]))", re.DOTALL)


def paired(targets: Sequence[Message], sources: Sequence[Message]) -> list[Message]:
    """The targets, each with its `original` if there is one. An alias is left out: it changes with what it names."""
    by_key: dict[Key, list[Message]] = {}
    for source in sources:
        by_key.setdefault(source.key, []).append(source)
    counts, seen = Counter(target.key for target in targets), Counter[Key]()
    messages = []
    for target in targets:
        same = next(filter(None, map(by_key.get, _source_keys(target.key, by_key))), [])
        # A key that both files repeat goes in order. Otherwise the last counts, as it does in the app.
        found = same[seen[target.key]] if len(same) == counts[target.key] else same[-1] if same else None
        seen[target.key] += 1
        is_better = found and (found.text or not target.original)
        messages.append(replace(target, original=found) if is_better else target)
    return _without_aliases(messages)


def _source_keys(key: Key, known: dict[Key, list[Message]]) -> Iterator[Key]:
    """The best first. The source's language may have other plural forms, or none."""
    yield key
    *group, name = key
    if name in PLURAL_CATEGORIES and group:
        yield from ((*group, "other"), tuple(group))
    elif isinstance(name, str):
        if (form := _PLURAL_SUFFIX.fullmatch(name)) and not form["number"]:
            yield from ((*group, form["stem"] + suffix) for suffix in ("_other", "_plural", ""))
        elif form and (plural := (*group, f"{form['stem']}_plural")) in known:
            yield (*group, form["stem"]) if form["number"] == "0" else plural
        yield from ((*key, "other"), (*group, f"{name}_other"))


def _without_aliases(messages: list[Message]) -> list[Message]:
    shared: dict[Key, set[str | None]] = {}
    for message in messages:
        if message.alias_of:
            shared.setdefault(message.alias_of, set()).add(message.original.text if message.original else None)
    return [
        replace(one, write=_refuse) if one.original and shared.get(one.key, set()) - {one.original.text} else one
        for one in messages
        if not one.alias_of
    ]


def _refuse(text: str) -> list[Change]:
    raise UnwritableError("an alias repeats the text for a key with another source")
