"""The rows of a glossary that is to be written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from redraft.core.entries import Gender, PartOfSpeech, is_filler
from redraft.core.language_tags import Languages
from redraft.formats.fields import tidy

# What XML cannot hold, and the stand-ins for tags.
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff\ufdd0-\ufdef\ufffc\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class GlossaryRow:
    """`count`, `others` and `example` are for the reader's eye: none is loaded with the glossary.

    `others` are further renderings, and `example` is a source and its translation.
    """

    languages: Languages
    source: str
    target: str
    pos: PartOfSpeech | None = None
    gender: Gender | None = None
    count: int | None = None
    others: Sequence[str] = ()
    forbidden: Sequence[str] = ()
    example: tuple[str, str] | None = None

    @property
    def term(self) -> tuple[Languages, str, PartOfSpeech | None]:
        """Of the rows that share this, the first is put in and the others are admitted."""
        return self.languages, self.source.lower(), self.pos


def loadable(rows: Iterable[GlossaryRow]) -> list[GlossaryRow]:
    """The rows without what a reader would warn of: gaps, repeats, and words that are both admitted and forbidden."""
    distinct: dict[object, GlossaryRow] = {}
    for row in map(_cleaned, rows):
        if row.source and _is_term(row.source, row.target):
            distinct.setdefault((row.term, row.target.lower()), row)
    admitted = {(row.languages, row.source.lower(), row.target.lower()) for row in distinct.values()}

    def may_forbid(row: GlossaryRow, word: str) -> bool:
        return _is_term(row.source, word) and (row.languages, row.source.lower(), word.lower()) not in admitted

    return [
        replace(row, forbidden=[word for word in dict.fromkeys(row.forbidden) if may_forbid(row, word)])
        for row in distinct.values()
    ]


def _is_term(source: str, target: str) -> bool:
    return bool(target) and not is_filler(source, target)


def _cleaned(row: GlossaryRow) -> GlossaryRow:
    return replace(
        row,
        source=_clean(row.source),
        target=_clean(row.target),
        others=list(map(_clean, row.others)),
        forbidden=list(map(_clean, row.forbidden)),
        example=row.example and (_clean(row.example[0]), _clean(row.example[1])),
    )


def _clean(text: str) -> str:
    return tidy(_UNWRITABLE.sub("", text))
