"""Files of plain JSON, such as a model's settings."""

import json
from pathlib import Path
from typing import Any

from redraft.core.errors import InputError
from redraft.formats.files import TextFile
from redraft.formats.writing import write_atomically


def read_object(path: Path) -> dict[str, Any]:
    try:
        value = json.loads(TextFile.read(path).text)
    except json.JSONDecodeError as error:
        raise InputError(path, f"not valid JSON: {error.msg}", error.lineno) from error
    if not isinstance(value, dict):
        raise InputError(path, "must hold one JSON object")
    return value


def write_object(path: Path, value: object) -> None:
    write_atomically(path, json.dumps(value, indent=2).encode() + b"\n")
