"""The forms that come with files."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple, TypeVar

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

T = TypeVar("T")

_FOR_EACH = "One for all uploaded glossaries, or one for each, where an empty one leaves it to the reader."
_FOR_EACH_FILE = "One for all files, or one for each, where an empty one is none."
_SOURCE_HELP = "The same resource file in the source language."
_COLUMNS_HELP = "Source and draft, by heading, letter or number: 'A,B'."


class FileRequest(NamedTuple):
    file: Upload
    asked: Asked


async def read_upload(file: UploadFile, options: ReadOptions = NO_OPTIONS) -> Upload:
    """Into memory, since the framework may close the file before a streamed answer is done."""
    return Upload(file.filename or "", io.BytesIO(await file.read()), options)


async def _if_chosen(file: UploadFile | None) -> Upload | None:
    """A form has an empty file where none was chosen."""
    return await read_upload(file) if file and file.size else None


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
        _for_each(glossary_columns, "glossary_columns", files, "glossary"),
        _for_each(glossary_sheet, "glossary_sheet", files, "glossary"),
    )
    return [
        await read_upload(file, replace(options, glossary_columns=columns or None, sheet=sheet or None))
        for file, columns, sheet in zip(files, *places, strict=True)
    ]


def _for_each(values: Sequence[T] | None, field: str, files: list[UploadFile], their_field: str) -> Sequence[T | None]:
    if not values or len(values) == 1:
        return [values[0] if values else None] * len(files)
    if len(values) != len(files):
        raise RedraftError(f"the field '{field}' is given {len(values)} times, but '{their_field}' {len(files)} times")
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


async def _languages(
    source_lang: Annotated[LanguageTag, Form()] = None, target_lang: Annotated[LanguageTag, Form()] = None
) -> Wanted:
    return Wanted(source_lang, target_lang)


FormLanguages = Annotated[Wanted, Depends(_languages)]


async def _terms(
    uploaded: Annotated[list[Upload], Depends(_glossaries)],
    languages: FormLanguages,
    glossaries: Annotated[list[str] | None, Form(description=f"{schemas.NAMES_HELP} An empty name is none.")] = None,
    domain: Annotated[str | None, Form(description=schemas.DOMAIN_HELP)] = None,
) -> Asked:
    names = None if glossaries is None else [name for name in glossaries if name]
    return Asked(Settings(), languages, domain, names, glossaries=uploaded)


TermsForm = Annotated[Asked, Depends(_terms)]


async def _file_request(
    file: Annotated[UploadFile, File(description="A bilingual file, or an app's translated resource file.")],
    terms: TermsForm,
    settings: Annotated[Settings, Depends(_settings)],
    options: TextOptions,
    source_file: Annotated[UploadFile | None, File(description=_SOURCE_HELP)] = None,
    columns: Annotated[str | None, Form(description=_COLUMNS_HELP)] = None,
    sheet: Annotated[str | None, Form(description="The file's sheet to read.")] = None,
    include: Annotated[
        list[Literal["locked", "approved", "untranslatable"]] | None, Form(description="Edit such segments too.")
    ] = None,
    fuzzy: Annotated[bool, Form(description="Flag edited PO entries.")] = False,
    review: Annotated[UploadFile | None, File(description="Decisions to apply, as a report saves them.")] = None,
) -> FileRequest:
    asked = terms._replace(
        settings=settings,
        included=[Protection(kind) for kind in include or ()],
        fuzzy=fuzzy,
        review=await read_upload(review) if review else None,
    )
    upload = await read_upload(file, replace(options, columns=columns or None, sheet=sheet or None))
    return FileRequest(upload._replace(source=await _if_chosen(source_file)), asked)


FileForm = Annotated[FileRequest, Depends(_file_request)]


async def _files(
    file: Annotated[list[UploadFile], File(description="Translated files, which are read as one text.")],
    options: TextOptions,
    source_file: Annotated[list[UploadFile] | None, File(description=f"{_SOURCE_HELP} {_FOR_EACH_FILE}")] = None,
    columns: Annotated[list[str] | None, Form(description=f"{_COLUMNS_HELP} {_FOR_EACH_FILE}")] = None,
    sheet: Annotated[list[str] | None, Form(description=f"The sheet to read. {_FOR_EACH_FILE}")] = None,
) -> list[Upload]:
    sources = _for_each([await _if_chosen(one) for one in source_file or ()], "source_file", file, "file")
    places = (_for_each(columns, "columns", file, "file"), _for_each(sheet, "sheet", file, "file"))
    uploads = []
    for one, source, its_columns, its_sheet in zip(file, sources, *places, strict=True):
        upload = await read_upload(one, replace(options, columns=its_columns or None, sheet=its_sheet or None))
        uploads.append(upload._replace(source=source))
    return uploads


FilesForm = Annotated[list[Upload], Depends(_files)]


async def _files_with_reviews(
    files: FilesForm,
    reviewed: Annotated[list[UploadFile] | None, File(description="Each file's reviewed version, in order.")] = None,
) -> list[Upload]:
    if not (versions := [await _if_chosen(one) for one in reviewed or ()]):
        return files
    if len(versions) != len(files):
        raise RedraftError(f"the field 'reviewed' is given {len(versions)} times, but 'file' {len(files)} times")
    return [file._replace(reviewed=version) for file, version in zip(files, versions, strict=True)]


ReviewedFilesForm = Annotated[list[Upload], Depends(_files_with_reviews)]
