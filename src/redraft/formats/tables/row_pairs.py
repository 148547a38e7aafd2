"""Noticing that each row names its languages, as in DeepL's glossaries: "valve,Ventil,EN,DE"."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from redraft.core.language_tags import Languages, language_names, language_tag
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.tables.rows import HasText, Row

_CODE = re.compile(r"\s*([A-Za-z]{2})(?:[-_]\w{2,4})?\s*")


class RowPairs(NamedTuple):
    """The two columns of codes, the index of the first row that has both, and the pairs that they name."""

    columns: tuple[int, ...]
    first: int
    pairs: list[Languages]

    def chosen(self, wanted: Wanted) -> Languages:
        """The usual pair if the table has it, or else its first that has the languages which are asked for."""
        asked = (Languages(wanted.source or pair.source, wanted.target or pair.target) for pair in self.pairs)
        present = {pair.codes for pair in self.pairs}
        return next((pair for pair in (assumed(wanted), *asked) if pair.codes in present), assumed(wanted))


def pairs_in_rows(head: Sequence[Row[HasText]]) -> RowPairs | None:
    rows = [row for row in head if len(row.filled) > 1]
    counts = Counter(column for row in rows if len(row.filled) > 2 for column in row.filled if _is_code(row, column))
    columns = tuple(sorted(column for column, count in counts.items() if count * 2 > len(rows)))
    # A lone row that starts with codes is a header.
    if len(columns) != 2 or (len(rows) == 1 and columns[0] < 2):
        return None
    indices = [index for index, row in enumerate(head) if all(_is_code(row, column) for column in columns)]
    pairs = [Languages(*(language_tag(head[index].text(column).strip()) for column in columns)) for index in indices]
    return RowPairs(columns, indices[0], pairs)


def _is_code(row: Row[HasText], column: int) -> bool:
    code = _CODE.fullmatch(row.text(column))
    return code is not None and code[1].lower() in language_names()
