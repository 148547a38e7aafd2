"""What DeepL's clients send. The same fields may come as JSON, as a form or in the query."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, Literal, Self, TypeVar
from urllib.parse import parse_qsl

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError, model_validator
from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from redraft.core.language_tags import Languages, language_tag
from redraft.formats.fields import describe
from redraft.server.gateway.languages import checked_code
from redraft.server.schemas import MOST_SEGMENTS
from redraft.server.working import on_own_thread

B = TypeVar("B", bound=BaseModel)

# These limits are DeepL's.
LONGEST_NAME = 1024
_MOST_GLOSSARIES_AT_ONCE = 5

_MOST_FIELDS = 2 * MOST_SEGMENTS
# A larger body is parsed on a thread, so that other requests go on.
_SMALL_BODY = 20_000
_REPEATED = ("text", "ignore_tags", "splitting_tags", "non_splitting_tags", "glossary_ids", "custom_instructions")
_OF_DICTIONARY = re.compile(r"dictionaries\[(\d{1,4})\][.\[](\w+)\]?")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _split_at_commas(items: list[str]) -> list[str]:
    return [part.strip() for item in items for part in item.split(",") if part.strip()]


def _checked_name(name: str) -> str:
    if not 0 < len(name.encode()) <= LONGEST_NAME:
        raise ValueError(f"should have 1 to {LONGEST_NAME} bytes")
    return name


Code = Annotated[str, AfterValidator(checked_code)]
Texts = Annotated[list[str], BeforeValidator(_listed)]
Names = Annotated[Texts, AfterValidator(_split_at_commas)]
Name = Annotated[str, AfterValidator(_checked_name)]


class Order(BaseModel):
    """A request to translate. Fields that it does not know are ignored, as by DeepL."""

    text: Annotated[Texts, Field(min_length=1, max_length=MOST_SEGMENTS)]
    target_lang: Code
    source_lang: Code | None = None
    glossary_id: str | None = None
    glossary_ids: Annotated[Names, Field(max_length=_MOST_GLOSSARIES_AT_ONCE)] = []
    tag_handling: Literal["xml", "html"] | None = None
    ignore_tags: Names = []
    splitting_tags: Names = []
    non_splitting_tags: Names = []
    outline_detection: bool = True
    formality: Literal["default", "more", "less", "prefer_more", "prefer_less"] = "default"
    context: str | None = None
    custom_instructions: Texts = []
    show_billed_characters: bool = False
    split_sentences: Annotated[Literal["0", "1", "nonewlines"], BeforeValidator(str)] = "1"
    preserve_formatting: bool = False
    model_type: str | None = None
    tag_handling_version: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _given(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Connectors send the fields that their user left empty."""
        given = {name: value for name, value in fields.items() if value not in (None, "") or name == "text"}
        if str(given.get("source_lang")).lower() == "auto":
            del given["source_lang"]
        for name in ("style_id", "translation_memory_id"):
            if name in given:
                raise ValueError(f"the field '{name}' is not supported")
        return given

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.glossary_id and self.glossary_ids:
            raise ValueError("give 'glossary_id' or 'glossary_ids', not both")
        if self.glossaries and not self.source_lang:
            raise ValueError("a glossary needs the field 'source_lang'")
        # As a source, DeepL knows no variants.
        self.source_lang = self.source_lang and self.source_lang.partition("-")[0]
        return self

    @property
    def glossaries(self) -> list[str]:
        return [self.glossary_id] if self.glossary_id else self.glossary_ids

    def pair_from(self, source: str) -> Languages:
        return Languages(language_tag(source), language_tag(self.target_lang))


class Pair(BaseModel):
    source_lang: Code
    target_lang: Code

    @property
    def pair(self) -> Languages:
        """A glossary serves all variants of its languages."""
        return Languages(self.source_lang, self.target_lang).codes


class DictionaryFields(Pair):
    entries: str
    entries_format: Literal["tsv", "csv"] = "tsv"


class SingleGlossary(DictionaryFields):
    name: Name


class NewGlossary(BaseModel):
    name: Name
    dictionaries: list[DictionaryFields] = Field(min_length=1)


class GlossaryChanges(BaseModel):
    name: Name | None = None
    dictionaries: list[DictionaryFields] = []


class LanguageType(BaseModel):
    type: Literal["source", "target"] = "source"


class Resource(BaseModel):
    resource: Literal[
        "translate_text", "glossary", "translate_document", "voice", "write", "style_rules", "translation_memory"
    ]


async def read(request: Request, kind: type[B]) -> B:
    """The body counts for any method, since DeepL's Python client sends one with GET."""
    try:
        body, pairs = await request.body(), request.query_params.multi_items()
    except ClientDisconnect as error:
        raise HTTPException(499, "the client has gone") from error
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "multipart/form-data":
        async with request.form(max_files=0) as form:
            body, pairs = b"", [*pairs, *((name, str(value)) for name, value in form.multi_items())]
    parse = partial(_parsed, kind, pairs, body, media_type)
    return parse() if len(body) <= _SMALL_BODY else await on_own_thread(parse)


def _parsed(kind: type[B], pairs: list[tuple[str, str]], body: bytes, media_type: str) -> B:
    try:
        if not body:
            fields = _grouped(pairs)
        elif media_type == "application/json":
            fields = _grouped(pairs) | _json_object(body)
        elif media_type in ("application/x-www-form-urlencoded", ""):
            form = parse_qsl(body.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS)
            fields = _grouped([*pairs, *form])
        else:
            raise HTTPException(415, "send the body as 'application/json' or 'application/x-www-form-urlencoded'")
        return kind.model_validate(fields)
    except ValidationError as error:
        raise HTTPException(400, describe(error)) from error
    except UnicodeDecodeError as error:
        raise HTTPException(400, "the body is not in UTF-8") from error
    except ValueError as error:
        raise HTTPException(400, f"the body cannot be parsed: {error}") from error


def _json_object(body: bytes) -> dict[str, Any]:
    if not isinstance(fields := from_json(body.decode("utf-8-sig")), dict):
        raise ValueError("it is not a JSON object")
    return fields


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """A form's fields in the shape that they have in JSON."""
    fields: dict[str, Any] = {}
    dictionaries: dict[int, dict[str, str]] = {}
    for name, value in pairs:
        if match := _OF_DICTIONARY.fullmatch(name):
            dictionaries.setdefault(int(match[1]), {})[match[2]] = value
        elif (name := name.partition("[")[0]) in _REPEATED:
            fields.setdefault(name, []).append(value)
        else:
            fields[name] = value
    if dictionaries:
        fields["dictionaries"] = [dictionaries[number] for number in sorted(dictionaries)]
    return fields
