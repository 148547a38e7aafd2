""".NET's .resx files, and the .resw files of Windows apps."""

import re
from collections.abc import Iterator
from dataclasses import replace

from redraft.core.segments import Protection
from redraft.formats.resources.messages import Catalogue, Message, ResourceFile
from redraft.formats.resources.xml_messages import xml_message
from redraft.formats.xml.elements import Element
from redraft.formats.xml.parsing import XmlFile

# What comments say to Microsoft's localisation tools, and to ResX Resource Manager.
_LOCKED = re.compile(r"\{Locked\}|@Invariant\b", re.IGNORECASE)
_MAX_LENGTH = re.compile(r"\{MaxLength=(\d+)\}", re.IGNORECASE)


def read(resource: ResourceFile) -> Catalogue:
    file = XmlFile.of(resource.path, resource.data)
    return Catalogue(list(_messages(file)), file.patched)


def _messages(file: XmlFile) -> Iterator[Message]:
    for entry in filter(_is_text, file.entries("data")):
        comment = "".join(one.text for one in entry.all("comment"))
        most = _MAX_LENGTH.search(comment)
        yield replace(
            xml_message(file, (entry.get("name"),), entry.first("value") or entry),
            protections=(Protection.LOCKED,) * bool(_LOCKED.search(comment)),
            most_characters=most[1] if most else None,
        )


def _is_text(entry: Element) -> bool:
    """Not a picture, a size or a font, nor a form designer's note, whose name starts with ">>"."""
    is_string = entry.get("type").partition(",")[0] in ("", "System.String") and not entry.get("mimetype")
    return is_string and not entry.get("name").startswith(">>")
