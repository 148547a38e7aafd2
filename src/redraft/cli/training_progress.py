"""How a training run shows its progress."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Self

from redraft.cli.common import printable, progress_bar
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.training.observing import Observer, Report


class TerminalObserver(Observer):
    """A bar on a terminal, and lines that serve in a log too."""

    def __enter__(self) -> Self:
        self._bar = progress_bar()
        self._task = self._bar.add_task("Preparing", total=None)
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def note(self, message: str) -> None:
        self._bar.console.out("\n".join(map(printable, message.splitlines())), highlight=False)

    def step(self, report: Report) -> None:
        self._bar.update(self._task, description=report.stage, completed=report.step, total=report.total)
        if point := report.point:
            dev = "" if point.dev_loss is None else f", dev loss {point.dev_loss:.3f}"
            left = timedelta(seconds=round(report.seconds_left))
            self.note(f"{report.stage} step {report.step} of {report.total}: loss {point.loss:.3f}{dev}; {left} left")

    def tuning(self, dev: Sequence[Example]) -> Iterable[Example]:
        self.note(f"Editing {len(dev)} dev segments.")
        self._bar.reset(self._task, description="Tuning")
        return self._bar.track(dev, task_id=self._task)
