"""`redraft glossary extract`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import Domain, Draft, Files, Protect, Reviewed, RunLanguage, Source, print_error, say
from redraft.cli.discovering import discovery_job
from redraft.cli.jobs import Cluster
from redraft.cli.project import Config, NoConfig, with_project
from redraft.core.errors import RedraftError


def extract(
    context: typer.Context,
    output: Annotated[Path, typer.Option("--output", "-o", help="The new glossary: .csv, .tbx or .xlsx.")],
    files: Files = None,
    glossary: Annotated[
        list[Path] | None, typer.Option("--glossary", "-g", help="List only what this glossary lacks. Repeat it.")
    ] = None,
    reviewed: Reviewed = None,
    source: Source = None,
    draft: Draft = None,
    source_lang: RunLanguage = None,
    target_lang: RunLanguage = None,
    top: Annotated[int, typer.Option(help="The most terms for each language pair.", metavar="N", min=1)] = 500,
    protect: Protect = None,
    domain: Domain = None,
    cluster: Cluster = None,
    source_file: reading.SourceFile = None,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.Columns = None,
    glossary_columns: reading.GlossaryColumns = None,
    synonym_separator: reading.SynonymSeparator = None,
    config: Config = None,
    no_config: NoConfig = False,
) -> None:
    """Find the terms of translated files. Given MT and its reviewed version, find those that the reviewers changed."""
    from redraft.formats.glossaries.writing import check_glossary_name
    from redraft.formats.language_choice import Wanted
    from redraft.formats.options import ReadOptions
    from redraft.jobs.glossaries import Glossaries
    from redraft.jobs.inputs import Input, RunFiles
    from redraft.jobs.run import Run
    from redraft.learning.corpus.post_edits import post_edits
    from redraft.report.discovery.glossary import write_extraction

    if reviewed and len(files or ()) != 1:
        raise RedraftError("--reviewed goes with one file or folder of MT")
    check_glossary_name(output)
    options = ReadOptions(encoding, delimiter, sheet, columns, glossary_columns, synonym_separator, True, domain)
    options, wanted = replace(options, source_file=source_file), Wanted(source_lang, target_lang)
    corpora = {path: found for path in files or () if (found := post_edits(path, wanted, options, reviewed))}
    others = [path for path in files or () if path not in corpora]
    named = RunFiles(others, source, draft, glossary or (), options, output, review=reviewed, wanted=wanted)
    named = with_project(context, named)
    inputs = named.find_inputs("read") if others or not corpora else []
    named.prepare_report([*inputs, *(Input(path, path) for path in corpora)])
    glossaries = Glossaries.open(named.glossaries, options, target_lang)

    run = Run("extract", on_error=print_error)
    with discovery_job(wanted, options, protect, cluster) as job:
        for path, (units, reviews) in corpora.items():
            with run.carrying_on(path.as_posix()):
                job.read_segments(units, reviews, path.as_posix())
        for item in inputs:
            with run.carrying_on(item.name):
                job.read_file(item)
    if run.errors and not job.files:
        raise typer.Exit(2)

    extractions = job.extractions(partial(glossaries.of, domain=domain), top)
    kind = "Terms that the reviewers changed" if any(reviews for _, reviews in corpora.values()) else "Terms"
    say(*(f"Segments: {one.segments}, {one.languages}. {kind}: {len(one.terms)}." for one in extractions))
    if any(one.terms for one in extractions) or output.suffix.lower() != ".tbx":
        write_extraction(output, extractions)
    else:
        say(f"{output} is not written, since a termbase cannot be empty.")
    raise typer.Exit(2 if run.errors else 0)
