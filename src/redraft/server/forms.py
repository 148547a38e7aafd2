"""The form that comes with a file."""

import io
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from fastapi import Depends, File, Form, UploadFile

from redraft.core.errors import RedraftError
from redraft.core.options import MIN_CONFIDENCE, Scope, Settings
from redraft.core.segments import Protection
from redraft.formats.bilingual.jsonl import LanguageTag
from redraft.formats.language_choice import Wanted
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.server import schemas
from redraft.server.service import Asked
from redraft.server.uploads import Upload

_FOR_EACH = "One for all uploaded glossaries, or one for each, where an empty one leaves it to the reader."


class FileRequest(NamedTuple):
    file: Upload
    asked: Asked


async def read_upload(file: UploadFile, options: ReadOptions = NO_OPTIONS) -> Upload:
    """Into memory, since the framework may close the file before a streamed answer is done."""
    return Upload(file.filename or "", io.BytesIO(await file.read()), options)


async def _text_options(
    encoding: Annotated[str | None, Form(max_length=40, description="Of text that is not Unicode.")] = None,
    delimiter: Annotated[
        str | None, Form(description="Of CSV files in which several fit: a character, or 'tab'.")
    ] = None,
    synonym_separator: Annotated[
        str | None, Form(max_length=20, description="What divides synonyms in a cell.")
    ] = None,
) -> ReadOptions:
    delimiter = "\t" if delimiter == "tab" else delimiter
    if delimiter and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise RedraftError(f"the delimiter is one character or 'tab', not '{delimiter[:20]}'")
    return ReadOptions(encoding or None, delimiter or None, synonym_separator=synonym_separator or None)


TextOptions = Annotated[ReadOptions, Depends(_text_options)]


async def _glossaries(
    options: TextOptions,
    glossary: Annotated[list[UploadFile] | None, File(description="Glossaries, preferred to the server's.")] = None,
    glossary_columns: Annotated[list[str] | None, Form(description=f"Source and target, as 'A,B'. {_FOR_EACH}")] = None,
    glossary_sheet: Annotated[list[str] | None, Form(description=f"The sheet to read. {_FOR_EACH}")] = None,
) -> list[Upload]:
    files = glossary or []
    places = (
        _for_each(glossary_columns, "glossary_columns", files),
        _for_each(glossary_sheet, "glossary_sheet", files),
    )
    return [
        await read_upload(file, replace(options, glossary_columns=columns or None, sheet=sheet or None))
        for file, columns, sheet in zip(files, *places, strict=True)
    ]


def _for_each(values: list[str] | None, field: str, files: list[UploadFile]) -> list[str]:
    if not values or len(values) == 1:
        return (values or [""]) * len(files)
    if len(values) != len(files):
        raise RedraftError(f"the field '{field}' is given {len(values)} times, but 'glossary' {len(files)} times")
    return values


async def _settings(
    scope: Annotated[Scope, Form()] = Scope.TERMS,
    min_confidence: Annotated[float, Form(ge=0, le=1)] = MIN_CONFIDENCE,
    only_forbidden: Annotated[bool, Form()] = False,
    protect: Annotated[
        list[schemas.Pattern] | None, Form(max_length=schemas.MOST_PATTERNS, description=schemas.PROTECT_HELP)
    ] = None,
) -> Settings:
    return Settings(scope, min_confidence, only_forbidden, tuple(protect or ()))


async def _file_request(
    file: Annotated[UploadFile, File(description="A bilingual file.")],
    uploaded_glossaries: Annotated[list[Upload], Depends(_glossaries)],
    settings: Annotated[Settings, Depends(_settings)],
    options: TextOptions,
    glossaries: Annotated[list[str] | None, Form(description=f"{schemas.NAMES_HELP} An empty name is none.")] = None,
    source_lang: Annotated[LanguageTag, Form()] = None,
    target_lang: Annotated[LanguageTag, Form()] = None,
    domain: Annotated[str | None, Form(description=schemas.DOMAIN_HELP)] = None,
    columns: Annotated[str | None, Form(description="Source and draft, by heading, letter or number: 'A,B'.")] = None,
    sheet: Annotated[str | None, Form(description="The file's sheet to read.")] = None,
    include: Annotated[
        list[Literal["locked", "approved", "untranslatable"]] | None, Form(description="Edit such segments too.")
    ] = None,
    fuzzy: Annotated[bool, Form(description="Flag edited PO entries.")] = False,
    review: Annotated[UploadFile | None, File(description="Decisions to apply, as a report saves them.")] = None,
) -> FileRequest:
    asked = Asked(
        settings,
        Wanted(source_lang, target_lang),
        domain,
        names=None if glossaries is None else [name for name in glossaries if name],
        glossaries=uploaded_glossaries,
        included=[Protection(kind) for kind in include or ()],
        fuzzy=fuzzy,
        review=await read_upload(review) if review else None,
    )
    return FileRequest(await read_upload(file, replace(options, columns=columns or None, sheet=sheet or None)), asked)


FileForm = Annotated[FileRequest, Depends(_file_request)]
