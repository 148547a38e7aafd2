import io
import zipfile

import pytest

from redraft import Glossary, RedraftError, Result
from redraft.formats import limits
from redraft.formats.bilingual.documents import open_document
from redraft.formats.language_choice import Wanted

UNIT = "<trans-unit id='1'><source>a</source><target>{}</target></trans-unit>"


def xliff(target, prolog=""):
    return f"{prolog}<xliff version='1.2'><file><body>{UNIT.format(target)}</body></file></xliff>"


def archive(name, size):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, b" ")
        packed.getinfo(name).file_size = size
    return data.getvalue()


@pytest.mark.parametrize("declaration", ['x SYSTEM "secret.txt"', 'x "ha ha"', '% x SYSTEM "secret.txt"'])
def test_entities_are_refused(opened, write, declaration):
    write("secret.txt", "secret")
    with pytest.raises(RedraftError, match="line 1: declares the entity 'x'"):
        opened(xliff("&x;", f"<!DOCTYPE xliff [<!ENTITY {declaration}>]>"))
    with pytest.raises(RedraftError, match="declares the entity 'x'"):
        Glossary.read(write("terms.tbx", f"<!DOCTYPE martif [<!ENTITY {declaration}>]><martif/>"))


def test_an_external_dtd_is_not_read(opened, write):
    dtd = write("secret.dtd", '<!ENTITY x "secret">')
    [unit] = opened(xliff("&x;", f'<!DOCTYPE xliff SYSTEM "{dtd.as_uri()}">')).segments()
    assert unit.draft == "&x;"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: xliff("<g>" * 10_000), "nested beyond the limit of 200 levels"),
        (lambda: xliff("<x/>" * 200_001), "<trans-unit> beyond the limit of 200,000 elements"),
        (lambda: xliff("<x id='" + "a" * (limits.XML_TAG_SIZE + 2**20)), "tag or comment beyond the limit of 8 MB"),
        (lambda: archive("xl/workbook.xml", limits.UNPACKED_SIZE + 1), "unpacks to more than the limit of 512 MB"),
        (lambda: archive("document.mqxliff", 1), "is a ZIP archive, but no XLSX workbook; unpack it"),
        (lambda: archive("a", 1)[:-5], "is not an XLSX workbook, or is cut off"),
        (lambda: xliff("a")[:-20], "line 1: is not well-formed XML .* the file may be cut off"),
        (lambda: xliff("\n\na & b"), "line 3: is not well-formed XML at column 4"),
        (lambda: xliff("ä").encode("cp1252"), "line 1: is not valid UTF-8"),
        (lambda: xliff("a", "<?xml version='1.0' encoding='rot13'?>"), "the encoding 'rot13' is unknown"),
        (lambda: "<?xml version='1.0'?><html/>", "neither XLIFF nor TMX: its root is <html>"),
        (lambda: "<martif/>", "is a termbase, not a bilingual file"),
        (lambda: b"\xd0\xcf\x11\xe0", "save it as XLSX"),
    ],
)
def test_refusals(opened, make, message):
    with pytest.raises(RedraftError, match=message):
        opened(make())


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.xlf"
    with path.open("wb") as file:
        file.truncate(limits.FILE_SIZE + 1)
    with pytest.raises(RedraftError, match="larger than the limit of 1024 MB"):
        open_document(path, Wanted())


def test_an_output_that_does_not_parse_is_not_handed_out(opened):
    with pytest.raises(RedraftError, match="would not read back as it should"):
        next(opened(xliff("a")).render([Result("a", "a\x01")]))


def test_an_edit_does_not_turn_a_csv_cell_into_a_formula(opened):
    first, second = opened("source,draft\na,b\nc,- d\n").segments()
    assert "formula" in first.make_room("=b")
    assert second.make_room("- e") is None
