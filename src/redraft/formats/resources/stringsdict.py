"""Apple's .stringsdict files, which hold plural forms in a property list."""

from collections.abc import Iterator

from redraft.formats.resources.messages import Catalogue, Key, Message, ResourceFile, check_nesting
from redraft.formats.resources.xml_messages import xml_message
from redraft.formats.xml.elements import Element
from redraft.formats.xml.parsing import XmlFile

_NO_TEXTS = ("NSStringFormatSpecTypeKey", "NSStringFormatValueTypeKey")


def read(resource: ResourceFile) -> Catalogue:
    file = XmlFile.of(resource.path, resource.data)
    return Catalogue([one for entry in file.entries("dict") for one in _messages(file, (), entry)], file.patched)


def _messages(file: XmlFile, key: Key, dictionary: Element) -> Iterator[Message]:
    check_nesting(file.path, key)
    for name, value in zip(dictionary.children[::2], dictionary.children[1::2], strict=False):
        if value.name == "dict":
            yield from _messages(file, (*key, name.text), value)
        elif value.name == "string" and name.text not in _NO_TEXTS:
            yield xml_message(file, (*key, name.text), value)
