"""A bilingual file whose edits go into its own bytes, and are read back before they are handed out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Generic, TypeVar

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.core.segments import Result
from redraft.formats.bilingual.units import Document, Unit, with_tags

# What a format notes for each edit, and applies all at once.
Patch = TypeVar("Patch")


@dataclass(eq=False, repr=False)
class SplicedDocument(ABC, Generic[Patch]):
    """`_patched` gives the file with patches applied, and `_reopened` reads that in the same way as this one."""

    path: Path
    _data: bytes
    languages: Languages
    _patched: Callable[[list[Patch]], bytes]
    _reopened: Callable[[bytes], Document]
    names_target: bool

    def pairs(self) -> list[Languages | None]:
        return [None]

    @abstractmethod
    def _targets(self) -> Iterator[tuple[Unit, Callable[[str], Iterable[Patch]]]]:
        """Each segment, and a function from an output to the patches that write it and mark it for review."""

    def segments(self) -> Iterator[Unit]:
        return (unit for unit, _ in self._targets())

    def render(self, results: Iterable[Result]) -> Iterator[bytes]:
        patches: list[Patch] = []
        expected = []
        for (unit, write), result in zip(self._targets(), results, strict=True):
            expected.append(_fingerprint(unit, result.output))
            if result.changed:
                patches += write(result.output)
        yield self._verified(self._patched(patches), expected) if patches else self._data

    def _verified(self, data: bytes, expected: list[int]) -> bytes:
        cause = "the edited file would not read back as it should, so it is not written"
        try:
            pairs = zip_longest(self._reopened(data).segments(), expected)
            wrong = [unit for unit, wanted in pairs if not unit or _fingerprint(unit, unit.draft) != wanted]
        except InputError as error:
            raise InputError(self.path, f"{cause} ({error})") from error
        if wrong:
            raise InputError(self.path, cause, wrong[0].line if wrong[0] else None)
        return data


def _fingerprint(unit: Unit, target: str) -> int:
    return hash((unit.id, unit.source, with_tags(target, unit.draft_tags)))
