"""A reviewer's decisions as the review page saves them, and the lists of rejections that earlier pages saved."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ValidationError

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.bilingual.units import Unit, with_tags
from redraft.formats.fields import describe
from redraft.formats.files import TextFile
from redraft.jobs.outcomes import Ruling

DECISIONS_VERSION = 1

_log = logging.getLogger(__name__)


class TermDecision(BaseModel, frozen=True, extra="forbid"):
    """`term` is null for the further corrections of the scope "full". With `new`, it holds only for those new words."""

    term: str | None
    decision: Ruling
    new: str | None = None


class _Place(BaseModel, frozen=True, coerce_numbers_to_str=True):
    id: str
    file: str | None = None
    source: str | None = None
    draft: str | None = None


class SegmentDecision(_Place, frozen=True, extra="forbid"):
    """`decision` is for the edits that `terms` does not name. `text` is a correction, in pieces if there are tags."""

    decision: Ruling | None = None
    terms: tuple[TermDecision, ...] = ()
    text: str | tuple[str, ...] | None = None


class _Version(BaseModel):
    format_version: int = DECISIONS_VERSION


class _Saved(BaseModel):
    decisions: list[SegmentDecision] | None = None
    rejected: list[_Place] | None = None


def read_decisions(path: Path, kind: str = "decisions") -> list[SegmentDecision]:
    """Either kind of file will do. `kind` names the one that the user meant to give."""
    text, cause = TextFile.read(path, limits.FILE_SIZE).text, f"is not a list of {kind} as the report saves it"
    try:
        # Unlike pydantic's parser, this one takes half a surrogate pair, which a draft may have.
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(path, f"{cause}: not valid JSON at line {error.lineno}: {error.msg}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(path, f"{cause}: it is nested too deeply, or has a huge number") from error
    try:
        if (version := _Version.model_validate(value).format_version) > DECISIONS_VERSION:
            raise InputError(path, f"has format version {version}; upgrade redraft to read it")
        saved = _Saved.model_validate(value)
    except ValidationError as error:
        raise InputError(path, f"{cause}: {describe(error)}") from error
    if saved.decisions is None and saved.rejected is None:
        raise InputError(path, f"{cause}: the field '{'decisions' if kind == 'decisions' else 'rejected'}' is missing")
    rejections = (SegmentDecision(**dict(place), decision=Ruling.REJECT) for place in saved.rejected or ())
    return [*(saved.decisions or ()), *rejections]


class Decisions:
    """Those of the `review` file and the `reject` file. `names` are those of the run's files."""

    def __init__(self, names: Iterable[str], review: Path | None = None, reject: Path | None = None) -> None:
        self._names = set(names)
        self._files = {kind: path for kind, path in (("decisions", review), ("rejections", reject)) if path}
        self._kinds = {one: kind for kind, path in self._files.items() for one in read_decisions(path, kind)}
        self._unused = dict.fromkeys(self._kinds)
        self._by_id: dict[str, list[SegmentDecision]] = {}
        for decision in self._kinds:
            self._by_id.setdefault(decision.id, []).append(decision)

    def about(self, name: str, unit: Unit) -> list[SegmentDecision]:
        """A decision is on one draft, so it lapses if the draft has changed."""
        return [
            decision
            for decision in self._by_id.get(unit.id, ())
            if self._is_for_file(decision, name)
            and decision.draft in (None, with_tags(unit.draft, unit.draft_tags))
            and decision.source in (None, with_tags(unit.source, unit.source_tags))
        ]

    def _is_for_file(self, decision: SegmentDecision, name: str) -> bool:
        if decision.file is None or decision.file in self._names:
            return decision.file in (None, name)
        # The run may start in another folder than the one that made the report.
        saved, current = PurePosixPath(decision.file), PurePosixPath(name)
        if len(self._names) == 1:
            return saved.name == current.name
        return all(one == other for one, other in zip(reversed(saved.parts), reversed(current.parts), strict=False))

    def note_use(self, decisions: Sequence[SegmentDecision]) -> None:
        for decision in decisions:
            self._unused.pop(decision, None)

    def warn_of_unused(self) -> None:
        for kind, path in self._files.items():
            if unused := list(self._unused_of(kind)):
                cause = f"{kind} that match no edit; they apply to the same edits of the files as they were before"
                _log.warning("%s: %s: %d, such as segment %s", path, cause, len(unused), unused[0].id)

    def _unused_of(self, kind: str) -> Iterator[SegmentDecision]:
        return (decision for decision in self._unused if self._kinds[decision] == kind)
