"""Reading the value of a file's field, and saying what is wrong with it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from redraft.core.entries import INVISIBLE


def tidy(text: str) -> str:
    """Composed accents, single plain spaces, and no invisible characters."""
    visible = text if text.isascii() else INVISIBLE.sub("", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def whole_number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"\s*[0-9]{1,9}\s*", text) else None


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
