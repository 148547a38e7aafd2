"""The file that lists a project's accepted findings."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.bilingual.jsonl import encoded
from redraft.formats.fields import describe
from redraft.formats.files import TextFile
from redraft.formats.writing import write_atomically

BASELINE_VERSION = 1


@dataclass(frozen=True, order=True, slots=True)
class Accepted:
    """`file` starts at the baseline's folder. `id` is empty where it may be a position."""

    file: str
    language: str
    source: str
    term: str
    kind: str
    found: tuple[str, ...] = ()
    id: str = ""

    @property
    def identity(self) -> tuple[str, str, str, str]:
        return self.language, self.source, self.term, self.kind


class Comparison(NamedTuple):
    """How many findings the baseline at `path` accepted, and which of its own the run did not find."""

    path: Path
    accepted: int
    gone: Sequence[Accepted]


@dataclass
class _Saved:
    format_version: int
    findings: list[Accepted]


def read_baseline(path: Path, advice: str) -> list[Accepted]:
    """`advice` is for a file that is no baseline."""
    text = TextFile.read(path, limits.FILE_SIZE).text
    try:
        value = json.loads(text)
        version = value.get("format_version") if isinstance(value, dict) and "findings" in value else None
        if isinstance(version, int) and version > BASELINE_VERSION:
            raise InputError(path, f"has format version {version}; upgrade redraft to read it")
        if version is None:
            raise InputError(path, f"is not a baseline: it needs 'format_version' and 'findings'; {advice}")
        return TypeAdapter(_Saved).validate_python(value).findings
    except json.JSONDecodeError as error:
        cause = "has a merge conflict" if "\n<<<<<<< " in text else f"is not a baseline: not valid JSON: {error.msg}"
        raise InputError(path, f"{cause}; {advice}", error.lineno) from error
    except ValidationError as error:
        raise InputError(path, f"is not a baseline: {describe(error)}; {advice}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(path, f"is not a baseline: it is nested too deeply, or has a huge number; {advice}") from error


def write_baseline(path: Path, findings: Iterable[Accepted]) -> None:
    """Sorted, and with a line for each, so that a diff shows just what has changed."""
    records = ({name: value for name, value in asdict(one).items() if value} for one in sorted(findings))
    lines = b",".join(b"\n" + encoded(record) for record in records)
    write_atomically(path, b'{"format_version": %d, "findings": [%s\n]}\n' % (BASELINE_VERSION, lines))
