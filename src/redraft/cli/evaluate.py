"""`redraft evaluate`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import Glossaries, RunLanguage
from redraft.core.errors import InputError, RedraftError

if TYPE_CHECKING:
    from redraft.learning.evaluation.comparison import Comparison


def evaluate(
    file: Annotated[
        Path | None,
        typer.Argument(help="JSON Lines from `redraft edit`, with the field `reference`.", show_default=False),
    ] = None,
    glossary: Glossaries = None,
    source: Annotated[Path | None, typer.Option(help="Line-parallel text: the source. Only Term% needs it.")] = None,
    draft: Annotated[Path | None, typer.Option(help="Lines, or a resource file: the draft.")] = None,
    edited: Annotated[Path | None, typer.Option(help="Lines, or a resource file: the edited draft.")] = None,
    reference: Annotated[Path | None, typer.Option(help="Lines, or a resource file: the reference.")] = None,
    source_lang: RunLanguage = None,
    target_lang: RunLanguage = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    source_file: reading.SourceFile = None,
) -> None:
    """Score edited drafts against references, beside doing nothing."""
    from redraft import Glossary
    from redraft.formats.bilingual.jsonl import records
    from redraft.formats.bilingual.parallel import parallel_lines
    from redraft.formats.files import TextFile
    from redraft.formats.language_choice import Wanted, assumed
    from redraft.formats.options import ReadOptions
    from redraft.formats.recognition import is_resource_file
    from redraft.learning.evaluation.comparison import EditedRecord, compare
    from redraft.learning.evaluation.versions import records_by_key

    wanted = Wanted(source_lang, target_lang)
    pair = assumed(wanted)
    if file and is_resource_file(file):
        raise InputError(file, "is a resource file; give three versions of it as --draft, --edited and --reference")
    if file and not (source or draft or edited or reference):
        items = list(records(TextFile.read(file), EditedRecord))
    elif draft and edited and reference and not file and is_resource_file(draft):
        items, pair = records_by_key(draft, edited, reference, wanted, ReadOptions(source_file=source_file or source))
    elif draft and edited and reference and not file:
        if glossary and not source:
            raise RedraftError("Term% needs --source")
        rows = parallel_lines([TextFile.read(path) for path in (draft, edited, reference, source) if path])
        items = [EditedRecord(draft=row[0], output=row[1], reference=row[2], source="".join(row[3:])) for row in rows]
    else:
        raise RedraftError("give either a JSON Lines file, or --draft, --edited and --reference")
    if not items:
        raise InputError(file or draft or "", "has no segments")
    terms = Glossary.read(*glossary or (), source_lang=pair.source, target_lang=pair.target)
    comparison = compare(items, terms, pair)
    typer.echo(json.dumps(asdict(comparison), indent=2) if as_json else _table(comparison))


def _table(comparison: "Comparison") -> str:
    scores = comparison.scores.items()
    return "\n".join(
        [
            f"{'':8}{'Draft':>8}{'Output':>8}{'Change':>8}{'p':>8}",
            *(f"{n:8}{s.draft:8.2f}{s.output:8.2f}{s.output - s.draft:+8.2f}{s.p_value:8.4f}" for n, s in scores),
            "",
            f"{comparison.segments} segments: {comparison.modified} modified, {comparison.improved} improved, "
            f"{comparison.deteriorated} deteriorated (by TER).",
            f"Faithfulness: the output is TER {comparison.faithfulness:.2f} from the draft.",
            "Draft is the do-nothing baseline. p is from paired approximate randomisation.",
            *(f"{name:8}{score.signature}" for name, score in scores),
        ]
    )
