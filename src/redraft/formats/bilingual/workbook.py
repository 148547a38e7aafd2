"""Segments in a workbook. An edit changes one cell's text; formatting, pictures and all else stay as they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from redraft.core.segments import Protection
from redraft.core.spans import Change, Span
from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG
from redraft.formats.bilingual.spliced_document import SplicedDocument
from redraft.formats.bilingual.table import bilingual_layout, unit_of
from redraft.formats.bilingual.units import LengthLimit, Unit
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.options import ReadOptions
from redraft.formats.tables.columns import BILINGUAL
from redraft.formats.tables.row_languages import rows_of_pair
from redraft.formats.tables.sheets import tables
from redraft.formats.tables.workbook import Sheet, Workbook, runs
from redraft.formats.xml.elements import Element
from redraft.formats.xml.inline import OFFICE_TEXT, Inline, Tag
from redraft.formats.xml.parsing import spliced_bytes

_XML_SPACE = "http://www.w3.org/XML/1998/namespace space"
_MOST_IN_CELL = 32_767


class _Edit(NamedTuple):
    sheet: Sheet
    cell: Element
    string: Element
    output: str


class WorkbookDocument(SplicedDocument[_Edit]):
    def __init__(self, path: Path, data: bytes, wanted: Wanted, options: ReadOptions) -> None:
        self._workbook = Workbook(path, data)
        self._layouts = {
            sheet: bilingual_layout(self._workbook.place(sheet), head, wanted, options.columns)
            for sheet, head in tables(self._workbook, BILINGUAL, wanted, options.columns, options.sheet).items()
        }
        languages = next((layout.languages for layout in self._layouts.values()), assumed(wanted))
        names_target = any(layout.names_target for layout in self._layouts.values())
        reopened = partial(type(self), path, wanted=wanted, options=options)
        super().__init__(path, data, languages, self._edited, reopened, names_target)

    def _targets(self) -> Iterator[tuple[Unit, Callable[[str], Iterable[_Edit]]]]:
        for sheet, layout in self._layouts.items():
            locks = self._workbook.locks(sheet)
            rows = islice(self._workbook.rows(sheet), layout.first, None)
            for row in rows_of_pair(self._workbook.place(sheet), rows, layout):
                unit, cell = unit_of(row, layout, f"{sheet.name}!{row.line}"), row.cells.get(layout.target)
                if cell and cell.string:
                    inline = _inline(cell.string)
                    limits = (*unit.limits, LengthLimit(_MOST_IN_CELL, used=len(cell.text)))
                    is_locked = locks is not None and locks.covers(cell.element, layout.target, row.line)
                    protections = (Protection.LOCKED,) * is_locked
                    unit = replace(
                        unit, draft=inline.text, draft_tags=inline.tags, limits=limits, protections=protections
                    )
                    yield unit, partial(_edits, sheet, cell.element, cell.string)
                elif unit.source or unit.draft:
                    # A formula or a number.
                    yield replace(unit, protections=(Protection.COMPUTED,) * bool(unit.draft)), lambda _: ()

    def _edited(self, patches: list[_Edit]) -> bytes:
        workbook = self._workbook
        changes: defaultdict[str, list[Change]] = defaultdict(list)
        added: list[str] = []
        for sheet, cell, string, output in patches:
            if string.parent is cell:
                changes[sheet.part] += _changes(string, output, workbook.part(sheet.part).encoding)
                continue
            # Other cells may share the old text, so this one gets a copy of its own.
            changes[sheet.part] += [Change(v.content, str(len(workbook.strings) + len(added))) for v in cell.all("v")]
            start, end = string.whole
            edits = _changes(string, output, workbook.part(workbook.strings_part or "").encoding)
            added.append(spliced_bytes(string.data[start:end], (Change(at.shifted(-start), to) for at, to in edits)))
        if added and workbook.strings_part:
            end, table = workbook.strings[-1].whole.end, workbook.part(workbook.strings_part).root
            changes[workbook.strings_part].append(Change(Span(end, end), "".join(added)))
            if table.get("uniqueCount"):
                count = table.setting("uniqueCount", str(len(workbook.strings) + len(added)))
                changes[workbook.strings_part].append(count)
        return workbook.with_parts({part: workbook.part(part).patched(made) for part, made in changes.items()})


def _edits(sheet: Sheet, cell: Element, string: Element, output: str) -> list[_Edit]:
    return [_Edit(sheet, cell, string, output)]


def _inline(string: Element) -> Inline:
    """A change of formatting counts as a tag that opens and closes in turn, as around one bold word."""
    spans = [run.content for run in runs(string)]
    if not spans:
        return Inline("")
    gaps = [Span(before.end, after.start) for before, after in pairwise(spans)]
    tags = [Tag(gap, (OPENING_TAG, CLOSING_TAG)[index % 2], shown=False) for index, gap in enumerate(gaps)]
    return Inline.of(string, tags, OFFICE_TEXT, Span(spans[0].start, spans[-1].end))


def _changes(string: Element, output: str, encoding: str) -> Iterator[Change]:
    texts = runs(string)
    for change in _inline(string).changes(output, encoding):
        yield change
        run = next(run for run in texts if run.content.contains(change.span))
        if change.text != change.text.strip() and _XML_SPACE not in run.attributes:
            yield run.setting("xml:space", "preserve")
