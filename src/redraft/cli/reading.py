"""The options that settle how an ambiguous file is read."""

import codecs
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from redraft.core.errors import RedraftError


def _known_encoding(name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError as error:
        raise RedraftError(f"--encoding: '{name}' is unknown; examples are cp1250, cp1251 and shift_jis") from error


def _one_character(delimiter: str | None) -> str | None:
    delimiter = "\t" if delimiter in ("tab", r"\t") else delimiter
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise RedraftError(f"--delimiter is one character or 'tab', not '{delimiter}'")
    return delimiter


_option = partial(typer.Option, rich_help_panel="Ambiguous files", show_default=False)

Encoding = Annotated[str | None, _option(help="Of text that is not Unicode.", metavar="NAME", callback=_known_encoding)]
Delimiter = Annotated[
    str | None, _option(help="Of CSV files in which several fit.", metavar="CHAR", callback=_one_character)
]
Sheet = Annotated[str | None, _option(help="The sheet to read from workbooks.", metavar="NAME")]
Columns = Annotated[
    str | None, _option(help="Source and draft in tables, by heading, letter or number.", metavar="A,B")
]
TripletColumns = Annotated[
    str | None, _option(help="Source, draft and post-edit in tables, by heading, letter or number.", metavar="A,B,C")
]
GlossaryColumns = Annotated[str | None, _option(help="Source and target in glossaries, likewise.", metavar="A,B")]
SynonymSeparator = Annotated[
    str | None, _option(help="What divides synonyms in a cell; '' for nothing.", metavar="CHARS")
]
SourceFile = Annotated[
    Path | None, _option(help="The file in the source language that resource files translate.", metavar="FILE")
]
