"""openpyxl is the judge of what a workbook holds."""

import io
import zipfile

import openpyxl
import pytest
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText

from redraft import Entry, Glossary, RedraftError


def workbook(inline=False, hidden=(), **sheets):
    """As Excel writes it, with shared strings, or as exporters do, with inline ones. A tuple is rich text."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"constant_memory": inline, "strings_to_urls": False}) as book:
        bold, filled = book.add_format({"bold": True}), book.add_format({"bg_color": "yellow"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.set_column(1, 1, 40)
            sheet.insert_textbox(0, 8, "A drawing")
            if name in hidden:
                sheet.hide()
            for line, row in enumerate(rows):
                for column, value in enumerate(row):
                    if isinstance(value, tuple):
                        sheet.write_rich_string(line, column, value[0], bold, *value[1:], filled)
                    else:
                        sheet.write(line, column, value, filled)
    return data.getvalue()


def loaded(data):
    return openpyxl.load_workbook(io.BytesIO(data), rich_text=True)


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


ROWS = [
    ["Manual"],
    [],
    ["Key", "English", "German", "Note"],
    ["a", "lamp", "Lampe", "Lampe"],
    ["b", "the lamp", ("die ", "Lampe", " hier\r\n"), 3.5],
    ["c", "lamp", "=D4", True],
    ["d", "empty", None, None],
]


@pytest.mark.parametrize("inline", [False, True])
def test_an_edit_changes_one_cell_s_text(replaced, inline):
    before = workbook(inline, Texts=ROWS)
    assert replaced(before, "absent") == before
    after = replaced(before, new="=Licht & _x0041_ ")
    old, new = loaded(before).active, loaded(after).active
    assert (new["C4"].value.replace("_x005F_", "_"), new["C4"].data_type) == ("=Licht & _x0041_ ", "s")
    assert isinstance(new["C5"].value, CellRichText)
    assert [(block.text[:6], block.font.b) for block in new["C5"].value[1:2]] == [("=Licht", True)]
    for cell in (cell for row in old for cell in row):
        assert cell.fill.fgColor == new[cell.coordinate].fill.fgColor
        assert cell.coordinate in ("C4", "C5") or cell.value == new[cell.coordinate].value
    differing = {name for name, content in parts(before).items() if parts(after)[name] != content}
    assert differing <= {"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"}


def test_segments(opened):
    found = [(one.id, one.line, one.protections) for one in opened(workbook(Texts=ROWS)).segments()]
    assert found == [("a", 4, ()), ("b", 5, ()), ("c", 6, ("computed",)), ("d", 7, ())]


def test_every_visible_sheet_with_a_header_is_read(opened, caplog):
    table = [["source", "draft"], ["lamp", "Lampe"]]
    data = workbook(hidden=["Old"], One=table, About=[["Made by", "us"]], Two=table, Old=table)
    assert [one.id for one in opened(data).segments()] == ["One!2", "Two!2"]
    assert "sheet 'About': has no header for this pair; read it with --sheet" in caplog.text
    assert [one.draft for one in opened(data, sheet="about").segments()] == ["us"]
    with pytest.raises(RedraftError, match="has no sheet 'Three'; choose one of 'One', 'About', 'Two' with --sheet"):
        opened(data, sheet="Three")


def test_a_glossary(write):
    rows = [[None, "Terms"], [None, "EN", "DE", "Forbidden"], [None, "lamp", "Leuchte\nStrahler", False]]
    rows += [[None, "lamp", "Lampe", True], [None, "bit", 1, None]]
    assert list(Glossary.read(write("terms.xlsx", workbook(Terms=rows)))) == [
        Entry("lamp", "Leuchte"),
        Entry("lamp", "Strahler"),
        Entry("lamp", "Lampe", forbidden=True),
        Entry("bit", "1"),
    ]


def test_the_locked_cells_of_a_protected_sheet(opened):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["source", "draft"], ["a", "b"], ["c", "d"]):
        book.active.append(row)
    book.active.protection.sheet = True
    book.active["B3"].protection = openpyxl.styles.Protection(locked=False)
    book.save(data)
    assert [one.protections for one in opened(data.getvalue()).segments()] == [("locked",), ()]


@pytest.mark.parametrize(
    ("area", "password", "open_lines"),
    [
        ("B3", None, [3]),
        ("A2:B2 B4", None, [2, 4]),
        ("B:C", None, [2, 3, 4]),
        ("3:4", None, [3, 4]),
        ("A:A", None, []),
        ("B3", "word", []),
    ],
)
def test_the_ranges_that_a_protected_sheet_leaves_open(opened, area, password, open_lines):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["source", "draft"], *[["a", "b"]] * 3]):
            sheet.write_row(number, 0, row)
        sheet.protect()
        sheet.unprotect_range(area, password=password)
    assert [one.line for one in opened(data.getvalue()).segments() if not one.protections] == open_lines
