"""The fields of a glossary entry."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError

from redraft.core.entries import Entry, Gender, PartOfSpeech
from redraft.formats.vocabulary import GENDERS, PARTS_OF_SPEECH, STATUSES, TRUTH, TermStatus


def tidy(text: str) -> str:
    """Composed accents, single plain spaces, and no invisible characters."""
    visible = text.replace("\u200b", "").replace("\ufeff", "").replace("\u00ad", "")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _term(text: str) -> str:
    if not (term := tidy(text)):
        raise ValueError("is empty")
    return term


def plural_of(text: str | None) -> str | None:
    return (text and tidy(text).strip("-")) or None


class EntryFields(BaseModel):
    source: Annotated[str, AfterValidator(_term)]
    target: Annotated[str, AfterValidator(_term)]
    pos: Annotated[PartOfSpeech | None, BeforeValidator(PARTS_OF_SPEECH.read)] = None
    gender: Annotated[Gender | None, BeforeValidator(GENDERS.read)] = None
    plural: str | None = None
    case_sensitive: Annotated[bool | None, BeforeValidator(TRUTH.read)] = None
    forbidden: Annotated[bool | None, BeforeValidator(TRUTH.read)] = None
    status: Annotated[TermStatus | None, BeforeValidator(STATUSES.read)] = None

    def entry(self) -> Entry:
        forbidden = bool(self.forbidden) or self.status is TermStatus.FORBIDDEN
        plural = plural_of(self.plural)
        return Entry(self.source, self.target, self.pos, self.gender, plural, self.case_sensitive, forbidden)


def describe(error: ValidationError) -> str:
    """The first fault of a validation, in plain words."""
    return describe_fault(error.errors()[0])


def describe_fault(fault: Mapping[str, Any]) -> str:
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]).lstrip(".")
    if fault["type"] == "missing":
        return f"the field '{place}' is missing"
    if fault["type"] == "extra_forbidden":
        return f"the field '{place}' is unknown"
    cause = "should be an object" if fault["type"] == "model_type" else fault["msg"]
    cause = cause.removeprefix("Value error, ").removeprefix("Input ")
    return f"the field '{place}': {cause}" if place else cause
