"""Qt Linguist's .ts files, which hold their sources too."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from redraft.core.spans import Change
from redraft.formats.resources.messages import Catalogue, Key, Message, Position, ResourceFile
from redraft.formats.resources.xml_messages import xml_message
from redraft.formats.xml.elements import Element
from redraft.formats.xml.parsing import XmlFile


def read(resource: ResourceFile) -> Catalogue:
    file = XmlFile.of(resource.path, resource.data)
    root = file.root
    return Catalogue(list(_messages(file)), file.patched, root.get("language"), root.get("sourcelanguage"), True)


def _messages(file: XmlFile) -> Iterator[Message]:
    context = ""
    for entry in file.entries("name", "message"):
        source, translation = entry.first("source"), entry.first("translation")
        if entry.name == "name":
            context = entry.text
        elif source and translation and translation.get("type") not in ("vanished", "obsolete"):
            names = [entry.get("id")] if entry.get("id") else [context, source.text]
            key = tuple(filter(None, [*names, *(comment.text for comment in entry.all("comment"))]))
            original = xml_message(file, key, source)
            for form in _forms(file, key, translation):
                yield replace(form, write=partial(_changes, form, translation), original=original)


def _forms(file: XmlFile, key: Key, element: Element) -> Iterator[Message]:
    """A translation may have a form for each number, and each of those may have several lengths."""
    forms = element.all("numerusform") or element.all("lengthvariant")
    for number, form in enumerate(forms):
        yield from _forms(file, (*key, Position(number, len(forms))), form)
    if not forms:
        yield xml_message(file, key, element)


def _changes(form: Message, translation: Element, text: str) -> list[Change]:
    return [*form.write(text), translation.setting("type", "unfinished")]
