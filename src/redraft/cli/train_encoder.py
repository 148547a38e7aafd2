"""`redraft train-encoder`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def train_encoder(
    treebanks: Annotated[Path, typer.Option(help="A folder of Universal Dependencies treebanks.", show_default=False)],
    out: Annotated[Path, typer.Option(help="The encoder folder to write.", show_default=False)],
    text: Annotated[
        list[Path] | None, typer.Option(help="Examples in JSON Lines, whose pieces are kept. Repeat it.")
    ] = None,
    base: Annotated[str, typer.Option(help="A multilingual MiniLM: a folder or hub id.")] = _BASE,
    pieces: Annotated[int, typer.Option(min=100, help="How many pieces of the vocabulary to keep.")] = 85_000,
    parser_layers: Annotated[int, typer.Option(min=1, help="How many layers the parser gets.")] = 3,
    epochs: Annotated[int, typer.Option(min=1)] = 5,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster on processors with AVX-512 BF16.")] = False,
) -> None:
    """Build an encoder that aligns and parses words, for `--model`."""
    from redraft.formats.bilingual.jsonl import Example, records
    from redraft.formats.streaming import StreamedFile
    from redraft.learning.encoder.building import Settings, build_encoder

    examples = (example for path in text or () for example in records(StreamedFile(path), Example))
    texts = (side for example in examples for side in (example.source, example.reference))
    settings = Settings(base, pieces, epochs, parser_layers, bfloat16)
    scores = build_encoder(settings, treebanks, texts, out, partial(typer.echo, err=True))
    for language, own in scores.items():
        typer.echo(f"{language}: " + ", ".join(f"{name.replace('_', ' ')} {value}%" for name, value in own.items()))
