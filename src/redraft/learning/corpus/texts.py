"""Human translations, and text in the target language alone, in whatever form a team has them."""

from collections.abc import Iterator
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.segments import Protection
from redraft.core.stand_ins import PLACEHOLDER
from redraft.formats.bilingual.documents import open_document
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.options import ReadOptions
from redraft.formats.recognition import Format, format_of, head_of
from redraft.formats.searching import bilingual_files
from redraft.formats.streaming import StreamedFile
from redraft.learning.corpus.reading import SIDES, Corpus, Stream, open_corpus
from redraft.learning.corpus.sources import without_markup
from redraft.learning.corpus.tables import table_examples


def plain(text: str) -> str:
    """Without markup. A placeholder becomes the name that a network reads for it."""
    return without_markup(text).replace(PLACEHOLDER, "X")


def open_memory(path: Path, wanted: Wanted, options: ReadOptions) -> Corpus:
    """Bilingual files, whose targets are the references, or any training data."""
    if path.suffix in SIDES or (path.is_dir() and any(file.suffix in SIDES for file in path.iterdir())):
        return open_corpus(path, wanted, options)
    if not path.is_dir() and format_of(path, head_of(path)) is Format.JSON:
        return open_corpus(path, wanted, options)
    if not (files := bilingual_files(path, (), wanted, options) if path.is_dir() else [path]):
        raise InputError(path, "has no bilingual file, and no .src and .pe files")
    languages = open_document(files[0], wanted, options).languages

    def read() -> Iterator[Example]:
        for file in files:
            yield from _translations(file, Wanted(*languages), options)

    return Corpus(Stream(read), languages=languages, files=tuple(files))


def _translations(path: Path, wanted: Wanted, options: ReadOptions) -> list[Example]:
    """In a table that has both, the translation is the post-edit, not the draft."""
    if format_of(path, head_of(path)) in (Format.DELIMITED, Format.WORKBOOK):
        try:
            return table_examples(path, wanted, options)[0]
        except InputError:
            pass
    units = open_document(path, wanted, options).segments()
    return [
        Example(source=unit.source, reference=unit.draft)
        for unit in units
        if Protection.UNTRANSLATABLE not in unit.protections
    ]


def target_texts(path: Path, wanted: Wanted, options: ReadOptions) -> Iterator[str]:
    """The lines of a text file, or the translations in a memory. Those without a letter are left out."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise InputError(path, "is read several times, so it must be a file, not a pipe")
    if path.is_file() and path.suffix.lower() not in (".csv", ".tsv") and _is_text(path):
        texts = (line for line, _ in StreamedFile(path, options.encoding, assumed(wanted)[1:]).lines())
    else:
        texts = (example.reference for example in open_memory(path, wanted, options).train)
    return (text for text in map(plain, texts) if any(map(str.isalpha, text)))


def _is_text(path: Path) -> bool:
    return path.suffix.lower() == ".txt" or format_of(path, head_of(path)) is Format.DELIMITED
