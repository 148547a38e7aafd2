"""YAML: Rails' files, whose top key is the language, and those without such a key."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import yaml

from redraft.core.errors import InputError
from redraft.core.language_tags import variants
from redraft.formats.files import TextFile
from redraft.formats.language_choice import assumed
from redraft.formats.resources.conventions import tag_in
from redraft.formats.resources.messages import Catalogue, Key, Message, ResourceFile, check_nesting, too_deep
from redraft.formats.resources.pairing import paired
from redraft.formats.resources.yaml_scalars import scalar_changes
from redraft.formats.resources.yaml_tree import Node, tree_of

_STRING = "tag:yaml.org,2002:str"
_RESOLVER = yaml.resolver.Resolver()


def read(resource: ResourceFile) -> Catalogue:
    file = resource.decoded()
    if not (root := tree_of(file)) or not (root.children or root.text):
        return Catalogue([], file.patched)
    if not root.is_mapping:
        raise InputError(file.path, "must hold a YAML mapping, with a text for each key")
    try:
        languages = {str(name): node for name, node in root.items()}
        if not all(tag_in(name) and (node.is_mapping or not node.text) for name, node in languages.items()):
            return Catalogue(list(_messages(file, (), root, {})), file.patched)
        seen: dict[Node, Key] = {}
        texts: dict[str, list[Message]] = {}
        for name, node in root.items():
            texts.setdefault(str(name), []).extend(_messages(file, (), node, seen))
    except RecursionError as error:  # a chain of merges
        raise too_deep(file.path) from error
    return _by_language(file, texts, assumed(resource.wanted).source)


def _by_language(file: TextFile, texts: dict[str, list[Message]], source: str) -> Catalogue:
    if len(texts) <= 1:
        language, messages = next(iter(texts.items()), ("", []))
        return Catalogue(messages, file.patched, language)
    if not (sources := variants(texts, source)):
        raise InputError(file.path, f"has the languages {', '.join(texts)}; choose the source with --source-lang")
    originals = texts.pop(sources[0])
    messages = [replace(one, language=name) for name, own in texts.items() for one in paired(own, originals)]
    return Catalogue(messages, file.patched, "", sources[0], is_bilingual=True)


def _messages(file: TextFile, key: Key, node: Node, seen: dict[Node, Key]) -> Iterator[Message]:
    """`seen` has the key at which each scalar is written. It comes again only through an alias."""
    if not isinstance(event := node.event, yaml.ScalarEvent):
        check_nesting(file.path, key)
        for name, child in node.items():
            yield from _messages(file, (*key, name), child, seen)
    elif _is_text(event):
        line = event.start_mark.line + 1 if event.start_mark else 1
        write = partial(scalar_changes, file, event, node.is_in_flow)
        yield Message(key, line, event.value, write, alias_of=seen.get(node))
        seen.setdefault(node, key)


def _is_text(event: yaml.ScalarEvent) -> bool:
    """Not a number, a truth value, a Ruby object, or a symbol, which refers to another key."""
    if event.tag or event.style:
        return event.tag in (None, "!", _STRING)
    tag: str = _RESOLVER.resolve(yaml.ScalarNode, event.value, (True, False))  # type: ignore[no-untyped-call]
    return tag == _STRING and not event.value.startswith(":")
