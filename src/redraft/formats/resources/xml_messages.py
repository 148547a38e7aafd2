"""A message that is the text of an XML element, and has no escapes but XML's."""

from functools import partial

from redraft.core.stand_ins import PLACEHOLDER
from redraft.formats.resources.messages import Key, Message
from redraft.formats.xml.elements import Element
from redraft.formats.xml.inline import Inline, Tag
from redraft.formats.xml.parsing import XmlFile


def xml_message(file: XmlFile, key: Key, element: Element) -> Message:
    inline = Inline.of(element, [Tag(child.whole, PLACEHOLDER) for child in element.children])
    return Message(key, element.line, inline.text, partial(inline.changes, encoding=file.encoding), inline.tags)
