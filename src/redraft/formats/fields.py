"""The fields of a glossary entry, in the spellings that people use."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError

from redraft.segment import Entry, Gender, PartOfSpeech

T = TypeVar("T")


def _spellings(meanings: Mapping[T, str], kind: str) -> BeforeValidator:
    known = {spelling.strip(): meaning for meaning, spellings in meanings.items() for spelling in spellings.split(",")}
    examples = ", ".join(spellings.split(",")[0] for meaning, spellings in meanings.items() if meaning is not None)

    def read(value: object) -> T | None:
        text = "" if value is None else str(value).strip().lower().rstrip(".")
        if text and text not in known:
            raise ValueError(f"'{value}' is not {kind}; use one of: {examples}")
        return known.get(text)

    return BeforeValidator(read)


def tidy(text: str) -> str:
    """Composed accents, single plain spaces, and no invisible characters."""
    visible = text.replace("\u200b", "").replace("\ufeff", "").replace("\u00ad", "")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _term(text: str) -> str:
    if not (term := tidy(text)):
        raise ValueError("is empty")
    return term


_PARTS_OF_SPEECH = {
    PartOfSpeech.NOUN: "noun, n, substantiv, subst, nomen, proper noun, propernoun, name, noun phrase",
    PartOfSpeech.VERB: "verb, v, vb, verb phrase",
    PartOfSpeech.ADJECTIVE: "adjective, adj, a, adjektiv",
    PartOfSpeech.OTHER: "other, adverb, adv, preposition, conjunction, interjection, pronoun",
    None: "-, phrase, abbreviation, acronym, unknown",
}
_GENDERS = {
    Gender.MASCULINE: "m, masculine, masc, maskulin, maskulinum, männlich, der",
    Gender.FEMININE: "f, feminine, fem, feminin, femininum, weiblich, w, die",
    Gender.NEUTER: "n, neuter, neut, nt, neutrum, neutral, sächlich, das",
    None: "-, pl, plural, other",
}
_TRUTH = {True: "true, yes, y, 1, 1.0, x, ja, wahr", False: "false, no, n, 0, 0.0, -, nein, falsch"}
_FORBIDS = {
    False: "preferred, admitted, approved, allowed, bevorzugt, erlaubt, zulässig",
    True: "forbidden, deprecated, superseded, rejected, do not use, verboten",
}


class EntryFields(BaseModel):
    source: Annotated[str, AfterValidator(_term)]
    target: Annotated[str, AfterValidator(_term)]
    pos: Annotated[PartOfSpeech | None, _spellings(_PARTS_OF_SPEECH, "a part of speech")] = None
    gender: Annotated[Gender | None, _spellings(_GENDERS, "a gender")] = None
    plural: str | None = None
    case_sensitive: Annotated[bool | None, _spellings(_TRUTH, "a truth value")] = None
    forbidden: Annotated[bool | None, _spellings(_TRUTH, "a truth value")] = None
    status: Annotated[bool | None, _spellings(_FORBIDS, "a status")] = None

    def entry(self) -> Entry:
        plural = tidy(self.plural or "").strip("-") or None
        forbidden = bool(self.forbidden or self.status)
        return Entry(self.source, self.target, self.pos, self.gender, plural, self.case_sensitive, forbidden)


def describe(error: ValidationError) -> str:
    """The first fault of a validation, in plain words."""
    fault = error.errors()[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]).lstrip(".")
    if fault["type"] == "missing":
        return f"the field '{place}' is missing"
    if fault["type"] == "extra_forbidden":
        return f"the field '{place}' is unknown"
    cause = "should be an object" if fault["type"] == "model_type" else fault["msg"]
    cause = cause.removeprefix("Value error, ").removeprefix("Input ")
    return f"the field '{place}': {cause}" if place else cause
