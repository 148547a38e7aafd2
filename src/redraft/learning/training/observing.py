"""How a long job tells of its progress."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from redraft.formats.bilingual.jsonl import Example


class Point(BaseModel):
    """The mean training loss since the point before."""

    step: int
    loss: float
    dev_loss: float | None = None


class Report(NamedTuple):
    """After a step. `total` falls if the time budget calls for that, and `point` is new on the curve."""

    stage: str
    step: int
    total: int
    seconds_left: float
    point: Point | None


class Observer:
    """Hears how a run goes. This one keeps quiet."""

    def note(self, message: str) -> None: ...

    def step(self, report: Report) -> None: ...

    def tuning(self, dev: Sequence[Example]) -> Iterable[Example]:
        return dev
