"""The edits that a reviewer has unticked."""

import logging
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ValidationError

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.bilingual.units import Unit, with_tags
from redraft.formats.fields import describe
from redraft.formats.files import TextFile
from redraft.jobs.run import FORMAT_VERSION

_log = logging.getLogger(__name__)


class _Rejection(BaseModel, frozen=True, coerce_numbers_to_str=True):
    id: str
    file: str | None = None
    draft: str | None = None


class _SavedList(BaseModel):
    format_version: int = FORMAT_VERSION
    rejected: list[_Rejection]


class Rejections:
    def __init__(self, path: Path | None, names: list[str]) -> None:
        """`names` are those of the run's files."""
        self._path, self._names = path, set(names)
        self._unused = dict.fromkeys(_read(path) if path else ())
        self._by_id: dict[str, list[_Rejection]] = {}
        for rejection in self._unused:
            self._by_id.setdefault(rejection.id, []).append(rejection)

    def covers(self, name: str, unit: Unit) -> bool:
        """A rejection is of one draft's edit, so it lapses if the draft has changed."""
        found = [
            rejection
            for rejection in self._by_id.get(unit.id, ())
            if self._is_about(rejection, name) and rejection.draft in (None, with_tags(unit.draft, unit.draft_tags))
        ]
        for rejection in found:
            self._unused.pop(rejection, None)
        return bool(found)

    def _is_about(self, rejection: _Rejection, name: str) -> bool:
        if rejection.file is None or rejection.file in self._names:
            return rejection.file in (None, name)
        # The run may start in another folder than the one that made the report.
        saved, current = PurePosixPath(rejection.file), PurePosixPath(name)
        if len(self._names) == 1:
            return saved.name == current.name
        return all(one == other for one, other in zip(reversed(saved.parts), reversed(current.parts), strict=False))

    def warn_of_unused(self) -> None:
        if first := next(iter(self._unused), None):
            cause = "rejections that match no edit; they apply to the files as they were before editing"
            _log.warning("%s: %s: %d, such as segment %s", self._path, cause, len(self._unused), first.id)


def _read(path: Path) -> list[_Rejection]:
    try:
        saved = _SavedList.model_validate_json(TextFile.read(path, limits.FILE_SIZE).text)
    except ValidationError as error:
        raise InputError(path, f"is not a list of rejections as the report saves it: {describe(error)}") from error
    if saved.format_version > FORMAT_VERSION:
        raise InputError(path, f"has format version {saved.format_version}; upgrade redraft to read it")
    return saved.rejected
