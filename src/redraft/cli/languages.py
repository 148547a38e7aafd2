"""`redraft languages`."""

import json
from typing import Annotated

import typer

_MEANINGS = {
    "repairs": "Repairs: terms are put in, and the grammar around them follows",
    "locating": "Locating only: the word in a term's place is reported, and stays",
    "checking": "Checking by lemma only: a missing or forbidden term is reported",
}


def languages(as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False) -> None:
    """List what each target language gets."""
    from redraft.jobs.coverage import covered_languages

    covered = covered_languages()
    if as_json:
        typer.echo(json.dumps([language._asdict() for language in covered], ensure_ascii=False, indent=2).encode())
        return
    for support, meaning in _MEANINGS.items():
        lines = (f"  {one.code:4}{one.name}" for one in covered if one.support == support)
        typer.echo("\n".join([meaning, *lines, ""]))
    typer.echo("Repairing and locating need a source language from the first two groups.")
    typer.echo("In a language that is not listed, terms count only as they are spelled.")
