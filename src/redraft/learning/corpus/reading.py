"""A team's post-edits, in whatever form they have them."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.core.words import token_key
from redraft.formats.bilingual.jsonl import Example, records
from redraft.formats.bilingual.parallel import parallel_lines
from redraft.formats.language_choice import Wanted
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.formats.recognition import Format, format_of, head_of
from redraft.formats.searching import bilingual_files
from redraft.formats.streaming import StreamedFile
from redraft.learning.corpus.kept_mt import ONE_TRANSLATION, kept_mt_examples
from redraft.learning.corpus.reviews import reviewed_examples
from redraft.learning.corpus.sources import without_markup
from redraft.learning.corpus.tables import table_examples

Part = Literal["train", "dev", "test"]

_PARTS: dict[str, Part] = {"dev": "dev", "valid": "dev", "validation": "dev", "test": "test"}
SIDES = (".src", ".mt", ".pe")
_XLIFF_ENDINGS = ("xlf", "xliff")


@dataclass(frozen=True, slots=True)
class Stream:
    """Examples that are read anew for each pass over them."""

    read: Callable[[], Iterable[Example]] = tuple

    def __iter__(self) -> Iterator[Example]:
        return iter(self.read())


@dataclass(frozen=True, slots=True)
class Corpus:
    """Only a folder of line-parallel `files` has `dev` and `test` parts. `languages` are those that the data states."""

    train: Stream
    dev: Stream = Stream()
    test: Stream = Stream()
    languages: Languages | None = None
    files: tuple[Path, ...] = ()

    def __iter__(self) -> Iterator[Example]:
        for part in (self.train, self.dev, self.test):
            yield from part


def open_corpus(
    path: Path,
    wanted: Wanted,
    options: ReadOptions = NO_OPTIONS,
    reviewed: Path | None = None,
    mt_origins: Container[str] = (),
) -> Corpus:
    """With `reviewed`, both paths are bilingual files, or folders of them.

    `mt_origins` are for XLIFF that keeps its MT under a name that does not say so.
    """

    def of_xliff(*files: Path) -> Corpus:
        return replace(_in_memory(*kept_mt_examples(path, files, wanted, options, mt_origins)), files=files)

    if not reviewed and (path / "mt").is_dir() and (path / "reviewed").is_dir():
        path, reviewed = path / "mt", path / "reviewed"
    if reviewed:
        return _in_memory(*reviewed_examples(path, reviewed, wanted, options))
    if path.is_dir():
        if files := [file for file in sorted(path.iterdir()) if file.suffix in SIDES and not file.name.startswith(".")]:
            return _in_parts(files, options.encoding)
        found = bilingual_files(path, (), wanted, options)
        if files := [file for file in found if file.suffix.lower().endswith(_XLIFF_ENDINGS)]:
            return of_xliff(*files)
        cause = "has neither .src, .mt and .pe files, nor XLIFF, nor the folders mt and reviewed"
        raise InputError(path, f"{cause}; other bilingual files need --reviewed")
    if path.suffix in SIDES:
        return Corpus(_triplets([path], options.encoding), files=tuple(map(path.with_suffix, SIDES)))
    if path.exists() and not path.is_file():
        raise InputError(path, "is read several times, so it must be a file, not a pipe")
    match format_of(path, head_of(path)):
        case Format.JSON:
            return Corpus(Stream(partial(records, StreamedFile(path, options.encoding), Example)))
        case Format.DELIMITED | Format.WORKBOOK:
            return _in_memory(*table_examples(path, wanted, options))
        case Format.XML:
            return of_xliff(path)
        case _:
            raise InputError(path, ONE_TRANSLATION)


def drafted(examples: Iterable[Example]) -> Iterator[Example]:
    """Those that have a draft, cleaned."""
    return (example for example in cleaned(examples) if example.draft)


def cleaned(examples: Iterable[Example]) -> Iterator[Example]:
    """Without markup, and without those that lack a text. Links are offsets, so an example with any stays as it is."""
    for example in examples:
        if not example.links:
            texts = {name: getattr(example, name) for name in ("source", "draft", "reference")}
            example = example.model_copy(update={name: text and without_markup(text) for name, text in texts.items()})
        if example.source and example.reference and example.draft != "":
            yield example


def _in_memory(examples: list[Example], languages: Languages | None) -> Corpus:
    return Corpus(Stream(examples.copy), languages=languages)


def _in_parts(files: list[Path], encoding: str | None) -> Corpus:
    parts: dict[Part, list[Path]] = {"train": [], "dev": [], "test": []}
    for path in dict.fromkeys(file.with_suffix(".src") for file in files):
        words = (word.rstrip("0123456789") for word in token_key(path.stem.replace("_", " ")))
        parts[next((_PARTS[word] for word in words if word in _PARTS), "train")].append(path)
    train, dev, test = (_triplets(paths, encoding) for paths in parts.values())
    return Corpus(train, dev, test, files=tuple(files))


def _triplets(paths: list[Path], encoding: str | None) -> Stream:
    """Parallel text has no `.mt` file."""

    def read() -> Iterator[Example]:
        for path in paths:
            source, draft, reference = (StreamedFile(path.with_suffix(side), encoding) for side in SIDES)
            for row in parallel_lines([source, reference, draft] if draft.path.exists() else [source, reference]):
                yield Example(source=row[0], reference=row[1], draft=next(iter(row[2:]), None))

    return Stream(read)
