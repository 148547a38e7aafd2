"""A dictionary's entries, in the two formats that DeepL takes."""

import csv
import io
import re
from collections.abc import Iterator, Mapping

from starlette.exceptions import HTTPException

from redraft.core.entries import INVISIBLE
from redraft.core.language_tags import Languages
from redraft.server.gateway.bodies import LONGEST_NAME, DictionaryFields
from redraft.server.gateway.languages import checked_code

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def read_entries(fields: DictionaryFields) -> dict[str, str]:
    """The target for each source. Unlike a glossary file, the text has no headings, and no sign in it is special."""
    entries: dict[str, str] = {}
    is_csv = fields.entries_format == "csv"
    text = io.StringIO(fields.entries.removeprefix("\ufeff"), newline="")
    rows = csv.reader(text, strict=True) if is_csv else csv.reader(text, delimiter="\t", quoting=csv.QUOTE_NONE)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if any(cells) and (not is_csv or _is_for(fields.pair, cells[2:])):
                source, target = _terms(cells[:2] if is_csv else cells, "comma" if is_csv else "tab")
                if source in entries:
                    raise ValueError("repeats the source of an earlier entry")
                entries[source] = target
    except (ValueError, csv.Error) as error:
        raise HTTPException(400, f"invalid glossary entries: line {rows.line_num}: {error}") from error
    if not entries:
        raise HTTPException(400, f"invalid glossary entries: there are none for {fields.pair}")
    return entries


def _is_for(pair: Languages, more: list[str]) -> bool:
    """A row of CSV may name its languages after its terms."""
    if not any(more):
        return True
    try:
        source, target = map(checked_code, more[:2])
    except ValueError as error:
        raise ValueError("only two language codes may follow the terms; quote a term with a comma") from error
    return Languages(source, target).codes == pair


def _terms(cells: list[str], delimiter: str) -> tuple[str, str]:
    if len(cells) < 2 or any(cells[2:]) or not all(INVISIBLE.sub("", cell).strip() for cell in cells[:2]):
        raise ValueError(f"needs a source, a {delimiter} and a target")
    if any(map(_CONTROL.search, cells)):
        raise ValueError("has a control character or a line break")
    if any(len(cell.encode()) > LONGEST_NAME for cell in cells):
        raise ValueError(f"has a term of more than {LONGEST_NAME} bytes")
    return cells[0], cells[1]


def as_tsv(entries: Mapping[str, str]) -> str:
    return "\n".join(f"{source}\t{target}" for source, target in entries.items())


def from_tsv(tsv: str) -> Iterator[tuple[str, str]]:
    """The reverse of `as_tsv`."""
    for line in tsv.split("\n") if tsv else ():
        source, _, target = line.partition("\t")
        yield source, target
