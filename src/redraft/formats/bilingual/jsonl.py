"""JSON Lines: one record for each segment."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, AliasChoices, BaseModel, Field, ValidationError

from redraft.core.entries import Entry
from redraft.core.errors import InputError
from redraft.core.language_tags import DEFAULT_PAIR, Languages
from redraft.core.segments import OccurrenceResult, Result, TermResult
from redraft.formats.bilingual.units import Unit
from redraft.formats.fields import describe
from redraft.formats.glossaries.fields import EntryFields
from redraft.formats.language_choice import Wanted, checked_tag, completed
from redraft.formats.streaming import LineFile
from redraft.formats.writing import atomic_writer

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)

LanguageTag = Annotated[str | None, AfterValidator(checked_tag)]


class Record(BaseModel):
    """What every kind of record has. Other fields are allowed, and ignored."""

    source: str
    glossary: list[EntryFields] | None = None

    def entries(self) -> tuple[Entry, ...]:
        return tuple(fields.entry() for fields in self.glossary or ())


class NamingLanguages(BaseModel):
    """Something that may name its own pair."""

    source_lang: LanguageTag = None
    target_lang: LanguageTag = None

    def languages(self, usual: Languages) -> Languages | None:
        """`usual` fills in a language or a region that is left open."""
        if not (self.source_lang or self.target_lang):
            return None
        return completed(self.source_lang or "", self.target_lang or "", Wanted(*usual))


class DraftRecord(Record, NamingLanguages):
    draft: str


R = TypeVar("R", bound=BaseModel)


def objects(file: LineFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each record with its line number. Blank lines are passed over."""
    for number, (line, _) in enumerate(file.lines(), start=1):
        if not line.strip():
            continue
        if line.lstrip().startswith("[") or line.strip() == "{":
            raise InputError(file.path, "each line must hold one JSON object; `jq -c '.[]'` converts a list", number)
        try:
            value = json.loads(line)
        except json.JSONDecodeError as error:
            raise InputError(file.path, f"not valid JSON at column {error.colno}: {error.msg}", number) from error
        except (RecursionError, ValueError) as error:
            raise InputError(file.path, "the record is nested too deeply, or has a huge number", number) from error
        if not isinstance(value, dict):
            raise InputError(file.path, "each line must hold one JSON object", number)
        yield number, value


def records(file: LineFile, kind: type[R]) -> Iterator[R]:
    return (_validated(file, kind, value, line) for line, value in objects(file))


def _validated(file: LineFile, kind: type[R], value: dict[str, Any], line: int) -> R:
    try:
        return kind.model_validate(value)
    except ValidationError as error:
        raise InputError(file.path, describe(error), line) from error


def encoded(value: object) -> bytes:
    # Half a surrogate pair has no UTF-8 form, so it goes back out as the escape that it came in.
    return _ENCODER.encode(value).encode(errors="backslashreplace")


def term_record(term: TermResult) -> dict[str, Any]:
    """Without the fields that say nothing."""
    record = {
        "source": term.source,
        "target": term.target,
        "status": term.status,
        "reason": term.reason,
        "confidence": term.confidence,
        "suggestion": term.suggestion,
        "occurrences": [occurrence_record(one) for one in term.occurrences] or None,
    }
    return {name: value for name, value in record.items() if value is not None}


def occurrence_record(occurrence: OccurrenceResult) -> dict[str, Any]:
    return {"source_span": occurrence.source_span, "draft_span": occurrence.draft_span, "status": occurrence.status}


def write_records(path: Path, items: Iterable[Record]) -> int:
    """Write records without their unset fields, and return how many there were."""
    count = 0
    with atomic_writer(path) as file:
        for item in items:
            file.write(encoded(item.model_dump(mode="json", exclude_defaults=True)) + b"\n")
            count += 1
    return count


class JsonLinesDocument:
    names_target = False

    def __init__(self, file: LineFile, languages: Languages = DEFAULT_PAIR, prefer_output: bool = False) -> None:
        self._file, self.languages, self._prefer_output = file, languages, prefer_output

    def pairs(self) -> list[Languages | None]:
        # Looking through the lines is several times quicker than parsing them.
        if not any('_lang"' in line for line, _ in self._file.lines()):
            return [None]
        named = (_validated(self._file, NamingLanguages, value, line) for line, value in objects(self._file))
        return list(dict.fromkeys(record.languages(self.languages) for record in named))

    def segments(self) -> Iterator[Unit]:
        for number, (line, value) in enumerate(objects(self._file), start=1):
            record = _validated(self._file, DraftRecord, value, line)
            name = value["id"] if isinstance(value.get("id"), str | int) else number
            text = value["output"] if self._prefer_output and isinstance(value.get("output"), str) else record.draft
            yield Unit(
                record.source, text, record.entries(), str(name), line, languages=record.languages(self.languages)
            )

    def render(self, results: Iterable[Result]) -> Iterator[bytes]:
        for (_, value), result in zip(objects(self._file), results, strict=True):
            terms = [term_record(term) for term in result.terms]
            yield encoded(value | {"output": result.output, "terms": terms}) + b"\n"


class Example(Record):
    """A training example. Without a draft it teaches translation.

    A link joins characters of the source to their translation in the reference: start and end in each.
    """

    source: str = Field(validation_alias=AliasChoices("source", "src"))
    reference: str = Field(validation_alias=AliasChoices("reference", "pe", "post_edit"))
    draft: str | None = Field(default=None, validation_alias=AliasChoices("draft", "mt"))
    links: list[tuple[int, int, int, int]] = []
