"""Extracted terms as a glossary file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from redraft.formats.glossaries.writing import GlossaryRow, glossary_bytes, write_glossary
from redraft.report.discovery.excerpts import excerpt
from redraft.terms.discovery.results import Extraction


def write_extraction(path: Path, extractions: Iterable[Extraction]) -> None:
    write_glossary(path, _rows(extractions))


def extraction_bytes(extractions: Iterable[Extraction], suffix: str) -> bytes:
    return glossary_bytes(_rows(extractions), suffix)


def _rows(extractions: Iterable[Extraction]) -> Iterator[GlossaryRow]:
    for extraction in extractions:
        for term in extraction.terms:
            example = term.example
            source, target = excerpt(example.source, example.source_span), excerpt(example.target, example.target_span)
            yield GlossaryRow(
                extraction.languages,
                term.source,
                term.target,
                term.pos,
                term.gender,
                term.count,
                term.others,
                term.forbidden,
                example=(source.plain, target.plain),
            )
