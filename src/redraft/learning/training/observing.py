"""How a long job tells of its progress."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from redraft.formats.bilingual.jsonl import Example

if TYPE_CHECKING:
    from redraft.learning.training.loop import Report


class Observer:
    """Hears how a run goes. This one keeps quiet."""

    def note(self, message: str) -> None: ...

    def step(self, report: "Report") -> None: ...

    def tuning(self, dev: Sequence[Example]) -> Iterable[Example]:
        return dev
