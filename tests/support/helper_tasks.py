"""Work for helper processes, which must be able to import it."""

import logging
import os
import signal
import time
from dataclasses import dataclass, field
from pathlib import Path


def measured(items):
    return [(item, len(items)) for item in items]


@dataclass(frozen=True)
class Stamping:
    """Gives each item with the process that had it. The parent holds back until a helper has real work.

    That helper then shows its `behaviour`. Every process refuses the item `refused`.
    """

    folder: Path
    behaviour: str = ""
    refused: int = -1
    settings: str = "stamping"
    parent: int = field(default_factory=os.getpid)

    def __call__(self, items):
        if os.getpid() == self.parent:
            self.wait_for_helper()
        elif (rehearsed := self.folder / f"{os.getpid()}.rehearsed").exists():
            (self.folder / f"{os.getpid()}.working").touch()
            self._behave()
        else:
            rehearsed.touch()
            if self.behaviour == "warn":
                logging.getLogger("redraft.languages").warning("%s sure of nothing", "100%")
        if self.refused in items:
            raise ValueError(f"no {self.refused}")
        return [[item, os.getpid()] for item in items]

    def wait_for_helper(self):
        deadline = time.monotonic() + 120
        while not (found := list(self.folder.glob("*.working"))):
            assert time.monotonic() < deadline, "no helper came"
            time.sleep(0.02)
        return int(found[0].stem)

    def _behave(self):
        print("A library's chatter", flush=True)
        if self.behaviour == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        if self.behaviour == "fail":
            raise MemoryError("too much")
        if self.behaviour == "hang":
            time.sleep(600)
