"""`redraft edit`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.common import Glossaries, protect_inputs, tracked
from redraft.errors import InputError, RedraftError
from redraft.segment import Result, Scope, Status

ModelLanguage = Annotated[str | None, typer.Option(help="A language code.", show_default="the model's")]

_LISTED_UNRESOLVED = 20


def edit(
    files: Annotated[list[Path] | None, typer.Argument(help="JSON Lines, CSV or TSV.", show_default=False)] = None,
    glossary: Glossaries = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, or a folder.", show_default="standard output")
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Overwrite the inputs.")] = False,
    source: Annotated[Path | None, typer.Option(help="Line-parallel text: the source.")] = None,
    draft: Annotated[Path | None, typer.Option(help="Line-parallel text: the draft.")] = None,
    scope: Annotated[Scope, typer.Option(help="Change only what terms require, or other errors too.")] = Scope.TERMS,
    model: Annotated[str | None, typer.Option(help="A model folder or hub id.", show_default="bundled")] = None,
    source_lang: ModelLanguage = None,
    target_lang: ModelLanguage = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if terms stay unresolved.")] = False,
) -> None:
    """Put a glossary's terms into drafts, and repair the grammar around them."""
    from redraft import Editor, Glossary
    from redraft.editing.summary import Summary
    from redraft.formats.columns import Languages
    from redraft.formats.documents import Document, open_document
    from redraft.formats.files import TextFile, atomic_writer, make_folder, spooled_writer
    from redraft.formats.parallel import ParallelDocument

    if bool(files) == bool(source or draft) or bool(source) != bool(draft):
        raise RedraftError("give either files to edit, or both --source and --draft")
    inputs = [draft] if draft else files or []
    outputs = _outputs(inputs, output, in_place, [source, *(glossary or ())])
    editor = Editor.load(model, source_lang=source_lang, target_lang=target_lang)
    languages = Languages(editor.source_lang, editor.target_lang)
    terms = Glossary.read(*glossary or (), source_lang=languages.source, target_lang=languages.target)
    documents: list[Document] = [open_document(path, languages) for path in files or ()]
    if source and draft:
        documents.append(ParallelDocument(TextFile.read(source), TextFile.read(draft)))
    # Counting reads every record, so a broken one stops the run before any work is done.
    counts = [sum(1 for _ in document.segments()) for document in documents]

    summary = Summary()
    notes: list[str] = []
    for path, document, count, target in zip(inputs, documents, counts, outputs, strict=True):
        results = tracked(editor.edit_many(document.segments(), terms, scope=scope), count, path.name)
        if target and target != output and not in_place:
            make_folder(target.parent)
        with atomic_writer(target) if target else spooled_writer(sys.stdout.buffer) as file:
            file.writelines(document.render(_noting(summary.counting(results), path, notes)))
    if more := summary.terms[Status.UNRESOLVED] - len(notes):
        notes.append(f"... and {more} more")
    if scope is Scope.TERMS and not glossary and not summary.terms:
        notes.append("No glossary was given: name one with -g, or use --scope full.")
    typer.echo("\n".join([*notes, str(summary)]), err=True)
    if strict and summary.terms[Status.UNRESOLVED]:
        raise typer.Exit(1)


def _outputs(inputs: list[Path], output: Path | None, in_place: bool, others: list[Path | None]) -> list[Path | None]:
    """Where each input goes. None is standard output."""
    if in_place:
        if output:
            raise RedraftError("give either -o or --in-place")
        return [*inputs]
    if output is None:
        if len(inputs) > 1:
            raise RedraftError("several inputs need -o FOLDER or --in-place")
        return [None]
    targets = [output / path.name for path in inputs] if len(inputs) > 1 or output.is_dir() else [output]
    for index, target in enumerate(targets):
        if target in targets[:index]:
            raise InputError(inputs[index], f"has the name of another input, and both would become {target}")
        protect_inputs(target, inputs, "use --in-place if you mean that")
        protect_inputs(target, others)
    return [*targets]


def _noting(results: Iterable[Result], path: Path, notes: list[str]) -> Iterator[Result]:
    """Note the first unresolved terms, since only JSON Lines has room for them."""
    for number, result in enumerate(results, start=1):
        for term in result.terms:
            if term.status is Status.UNRESOLVED and len(notes) < _LISTED_UNRESOLVED:
                notes.append(
                    f"{path}, segment {number}: '{term.source}' -> '{term.target}' is unresolved: {term.reason}"
                )
        yield result
