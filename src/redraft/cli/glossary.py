"""`redraft glossary`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import extracting, reading
from redraft.cli.common import Domain, FileLanguage, printable

if TYPE_CHECKING:
    from redraft.formats.glossaries.concepts import Listing
    from redraft.formats.glossaries.review import Reviewed

app = typer.Typer(no_args_is_help=True, help="Extract a glossary, or look into one.")
app.command()(extracting.extract)

_WIDEST_COLUMN = 40


@app.command()
def show(
    glossaries: Annotated[list[Path], typer.Argument(help="Several are shown as one.", show_default=False)],
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
    domain: Domain = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    glossary_columns: reading.GlossaryColumns = None,
    synonym_separator: reading.SynonymSeparator = None,
) -> None:
    """Print the entries as they were understood, with duplicates and conflicts."""
    from redraft.formats.glossaries.domains import in_domain
    from redraft.formats.glossaries.reading import GlossaryFile
    from redraft.formats.glossaries.review import review
    from redraft.formats.language_choice import Wanted
    from redraft.formats.options import ReadOptions

    options = ReadOptions(encoding, delimiter, sheet, None, glossary_columns, synonym_separator)
    languages, listings = GlossaryFile(glossaries[0], options).read(Wanted(source_lang, target_lang))
    for path in glossaries[1:]:
        listings += GlossaryFile(path, options).read(Wanted(*languages)).listings
    entries = review(in_domain(listings, domain))
    findings = [
        f"{_place(item.listing)}: {kind}: '{item.listing.entry.source}' -> '{item.listing.entry.target}': {cause} "
        f"(see {_place(other)})"
        for item in entries
        for kind, cause, other in item.findings
    ]
    if as_json:
        typer.echo(json.dumps([_record(item) for item in entries], ensure_ascii=False, indent=2).encode())
    else:
        lines = [*_table(entries), "", *findings] if findings else _table(entries)
        typer.echo("\n".join(map(printable, lines)))
    kinds = Counter(finding.kind for item in entries for finding in item.findings)
    counts = f"Entries: {len(entries)}, {languages}. Duplicates: {kinds['duplicate']}. Conflicts: {kinds['conflict']}."
    typer.echo(counts, err=True)


def _place(listing: "Listing") -> str:
    return f"{listing.concept.path}, line {listing.concept.line}"


def _record(item: "Reviewed") -> dict[str, object]:
    findings = [{"kind": finding.kind, "cause": finding.cause} for finding in item.findings]
    return asdict(item.listing.entry) | {"status": item.status, "findings": findings}


def _table(entries: Sequence["Reviewed"]) -> Iterator[str]:
    """Columns that no entry fills are left out."""
    from rich.cells import cell_len

    rows = [("Source", "Target", "Status", "Part of speech", "Gender", "Plural", "Case", "Domain")]
    for item in entries:
        entry = item.listing.entry
        case = {True: "sensitive", False: "insensitive", None: ""}[entry.case_sensitive]
        grammar = (entry.pos or "", entry.gender or "", entry.plural or "")
        rows.append((entry.source, entry.target, item.status, *grammar, case, "; ".join(item.listing.domains)))
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    widths = [min(max(map(cell_len, column)), _WIDEST_COLUMN) for column in columns]
    for row in zip(*columns, strict=True):
        yield "  ".join(text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)).rstrip()
