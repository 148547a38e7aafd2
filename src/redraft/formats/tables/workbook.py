"""The sheets and cells of an XLSX file, with the place of each in its XML."""

import io
import posixpath
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.fields import whole_number
from redraft.formats.tables.rows import Row, column_index
from redraft.formats.xml import text as xml_text
from redraft.formats.xml.elements import Element
from redraft.formats.xml.parsing import XmlFile

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
_COLUMN = re.compile(r"[A-Z]{1,3}")
_RANGE_GUARDS = ("password", "hashValue", "securityDescriptor")


class Sheet(NamedTuple):
    name: str
    part: str
    is_hidden: bool


class SheetCell(NamedTuple):
    """`string` is the `<si>` or `<is>` that holds the text. A number or a formula has none."""

    text: str
    element: Element
    string: Element | None = None


class SheetLocks(NamedTuple):
    """What stays editable on a protected sheet: cells of some styles, and areas given by their columns and rows."""

    open_styles: set[int]
    open_areas: list[tuple[range, range]]

    def covers(self, cell: Element, column: int, line: int) -> bool:
        is_in_area = any(column in columns and line in lines for columns, lines in self.open_areas)
        return not is_in_area and (whole_number(cell.get("s")) or 0) not in self.open_styles


class Workbook:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        self._parts: dict[str, XmlFile] = {}
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise InputError(path, "is not an XLSX workbook, or is cut off") from error
        members = self._archive.infolist()
        if sum(member.file_size for member in members) > limits.UNPACKED_SIZE:
            raise InputError(path, f"unpacks to more than the limit of {limits.UNPACKED_SIZE // limits.MEGABYTE} MB")
        # Other methods are not allowed in Office files, and could unpack past the size that they state.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise InputError(path, "is a ZIP archive with a compression that XLSX does not use")
        self._names = {member.filename.lower(): member.filename for member in members}
        main = self._related("", "officeDocument") if "_rels/.rels" in self._names else {}
        self._main = next(iter(main.values()), "")
        if not self._main.endswith(".xml") or self.part(self._main).root.name != "workbook":
            raise InputError(path, "is a ZIP archive, but no XLSX workbook; unpack it, or export another format")
        self.strings_part = next(iter(self._related(self._main, "sharedStrings").values()), None)

    @cached_property
    def sheets(self) -> list[Sheet]:
        parts = self._related(self._main, "worksheet")
        return [
            Sheet(sheet.get("name"), parts[value], sheet.get("state") in ("hidden", "veryHidden"))
            for sheet in self.part(self._main).entries("sheet")
            for key, value in sheet.attributes.items()
            if key.endswith(" id") and value in parts
        ]

    @cached_property
    def strings(self) -> list[Element]:
        return list(self.part(self.strings_part).entries("si")) if self.strings_part else []

    def rows(self, sheet: Sheet) -> Iterator[Row[SheetCell]]:
        """The rows that are not blank."""
        number = 0
        for element in self.part(sheet.part).entries("row"):
            number = whole_number(element.get("r")) or number + 1
            cells, column = {}, -1
            for cell in element.all("c"):
                column = column_index(letters[0]) if (letters := _COLUMN.match(cell.get("r"))) else column + 1
                if cell.children:
                    cells[column] = self._cell(cell, sheet, number)
            if (row := Row(number, cells)).filled:
                yield row

    def _cell(self, cell: Element, sheet: Sheet, line: int) -> SheetCell:
        value = next((value.text for value in cell.all("v")), "")
        string = cell.first("is")
        if cell.get("t") == "s" and value:
            if (index := whole_number(value)) is None or index >= len(self.strings):
                raise InputError(self.place(sheet), "is damaged: a cell refers to a text that is missing", line)
            string = self.strings[index]
        if not string:
            return SheetCell(("FALSE", "TRUE")[value == "1"] if cell.get("t") == "b" else value, cell)
        text = "".join(xml_text.decoded(run.written(run.content), xml_text.IN_OFFICE_CONTENT) for run in runs(string))
        return SheetCell(text, cell, None if cell.first("f") else string)

    def locks(self, sheet: Sheet) -> SheetLocks | None:
        """None for a sheet that is not protected."""
        part = self.part(sheet.part)
        found = list(part.entries("sheetProtection", "protectedRange")) if b"sheetProtection" in part.data else []
        if not any(lock.get("sheet") in ("1", "true") for lock in found):
            return None
        tables = (self.part(name) for name in self._related(self._main, "styles").values())
        styles = [style for table in tables for listed in table.entries("cellXfs") for style in listed.children]
        unlocked = {
            number
            for number, style in enumerate(styles)
            if any(protection.get("locked") in ("0", "false") for protection in style.all("protection"))
        }
        # A range with a password or a list of users is open only to some.
        for_all = (one for one in found if not (one.children or any(map(one.get, _RANGE_GUARDS))))
        return SheetLocks(unlocked, [_area(area) for one in for_all for area in one.get("sqref").split()])

    def place(self, sheet: Sheet) -> Path:
        """How messages name a sheet."""
        return self.path.with_name(f"{self.path.name}, sheet '{sheet.name.replace('/', ' ')}'")

    def part(self, name: str) -> XmlFile:
        if name not in self._parts:
            self._parts[name] = XmlFile.of(self.path / name, self._unpacked(name))
        return self._parts[name]

    def with_parts(self, replaced: Mapping[str, bytes]) -> bytes:
        """The workbook with some of its parts replaced, and all others as they are."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for member in self._archive.infolist():
                copy = zipfile.ZipInfo(member.filename, member.date_time)
                copy.compress_type, copy.external_attr = member.compress_type, member.external_attr
                archive.writestr(copy, replaced.get(member.filename) or self._unpacked(member.filename))
        return packed.getvalue()

    def _unpacked(self, name: str) -> bytes:
        try:
            with self._archive.open(name) as member:
                return member.read(self._archive.getinfo(name).file_size + 1)
        except (KeyError, *_DAMAGE) as error:
            raise InputError(self.path, f"is damaged or encrypted: its part {name} cannot be unpacked") from error

    def _related(self, name: str, kind: str) -> dict[str, str]:
        """The parts of a kind that a part refers to, by the id of the reference."""
        folder, base = posixpath.split(name)
        found = {}
        for link in self.part(posixpath.join(folder, "_rels", f"{base}.rels")).entries("Relationship"):
            if link.get("Type").endswith(f"/{kind}"):
                target = posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target")))).lstrip("/")
                found[link.get("Id")] = self._names.get(target.lower(), target)
        return found


def _area(reference: str) -> tuple[range, range]:
    """The columns and rows of `B2` or `B2:C9`. `B:C` has all rows, and `2:9` all columns."""
    columns = [column_index(letters) for letters in _COLUMN.findall(reference)] or [0, sys.maxsize]
    lines = [int(digits) for digits in re.findall(r"[0-9]{1,9}", reference)] or [0, sys.maxsize]
    return range(min(columns), max(columns) + 1), range(min(lines), max(lines) + 1)


def runs(string: Element) -> list[Element]:
    """The `<t>` elements of a text, one for each stretch of equal formatting. Phonetic guides are not among them."""
    return [text for holder in (string, *string.all("r")) for text in holder.all("t") if text.content.length]
