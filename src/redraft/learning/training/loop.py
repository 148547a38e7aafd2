"""The training loop: stages, learning rates, a time budget and checkpoints."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import torch
from accelerate import Accelerator

from redraft.core.errors import RedraftError
from redraft.learning.training.checkpoints import CHECKPOINT_FILE, Progress, write_checkpoint
from redraft.learning.training.curves import plot_curves
from redraft.learning.training.encoding import Encoded, Plan, Store
from redraft.learning.training.observing import Point, Report
from redraft.learning.training.recipe import Recipe
from redraft.learning.training.trainer import Trainer

# The first steps are slower than the rest, so the speed is judged only after these.
_STEPS_TO_JUDGE = 5
_CURVE_POINTS, _DEV_POINTS = 50, 10


class Stage(NamedTuple):
    name: str
    plan: Plan
    steps: int


def plan_stages(plans: dict[str, Plan], batches_per_step: int, max_steps: int | None) -> list[Stage]:
    """`max_steps` is shared among the stages in proportion."""
    steps = [math.ceil(sum(1 for _ in plan) / batches_per_step) for plan in plans.values()]
    if max_steps is not None and sum(steps) > max_steps:
        steps = [one * max_steps // sum(steps) for one in steps]
        steps[-1] += max_steps - sum(steps)
    return list(map(Stage, plans, plans.values(), steps))


def learning_rate(recipe: Recipe, step: int, total: int) -> float:
    warmed = (step + 1) / (recipe.warmup_steps + 1)
    if recipe.schedule == "inverse-sqrt":
        return recipe.learning_rate * min(warmed, 1 / math.sqrt(warmed))
    return recipe.learning_rate * min(warmed, 1) * (1 - step / total)


@dataclass(slots=True)
class Loop:
    """`budget` is in seconds, for all stages and including what an interrupted run has used."""

    trainer: Trainer
    accelerator: Accelerator
    recipe: Recipe
    store: Store
    dev: Sequence[Sequence[Encoded]]
    out: Path
    progress: Progress
    budget: float = math.inf

    def run(self, stages: Sequence[Stage], on_step: Callable[[Report], None]) -> None:
        progress = self.progress
        for index in range(max(progress.finished_stages, len(progress.steps) - 1), len(stages)):
            if index == len(progress.steps):
                progress.steps.append(0)
                progress.seconds.append(0.0)
            if stages[index].steps:
                share = stages[index].steps / sum(stage.steps for stage in stages[index:])
                for report in self._stage(stages[index], share * (self.budget - sum(progress.seconds[:-1]))):
                    on_step(report)

    def _stage(self, stage: Stage, budget: float) -> Iterator[Report]:
        progress, losses = self.progress, self.progress.unplotted_losses
        total = self._affordable(stage, budget)
        clock = time.monotonic()
        steps = islice(self._steps(stage), progress.steps[-1], None)
        while (step := progress.steps[-1]) < total:
            batches = {(stage.name, label): [self.store[at] for at in batch] for label, batch in next(steps)}
            losses.append(self.trainer.step(batches, learning_rate(self.recipe, step, total)))
            if not math.isfinite(losses[-1]):
                raise RedraftError(f"the loss is no longer finite at step {step + 1}; lower the 'learning_rate'")
            progress.steps[-1] = step = step + 1
            elapsed, clock = time.monotonic() - clock, time.monotonic()
            progress.seconds[-1] = seconds = self.agreed(progress.seconds[-1] + elapsed)
            total = self._affordable(stage, budget)
            point = self._point(losses, step, total)
            if step == total:
                progress.finished_stages = len(progress.steps)
            if (step % self.recipe.checkpoint_steps == 0 or step == total) and self.accelerator.is_main_process:
                write_checkpoint(self.out / CHECKPOINT_FILE, progress, self.trainer.state())
                plot_curves(progress.curve, self.out)
            yield Report(stage.name, step, total, seconds / step * (total - step), point)

    def _affordable(self, stage: Stage, budget: float) -> int:
        """How many steps the stage can have at the speed so far."""
        step, seconds = self.progress.steps[-1], self.progress.seconds[-1]
        if not seconds or (step < _STEPS_TO_JUDGE and seconds <= budget):
            return stage.steps
        return max(step, int(min(stage.steps, step * budget / seconds)))

    def _steps(self, stage: Stage) -> Iterator[list[tuple[int, list[int]]]]:
        """This process's numbered batches for each step. The last step is filled up from the plan's start."""
        batches = enumerate(batch for _ in count() for batch in stage.plan)
        own = slice(self.accelerator.process_index, None, self.accelerator.num_processes)
        while True:
            yield list(islice(batches, self.recipe.batches_per_step))[own]

    def agreed(self, seconds: float) -> float:
        """Processes that went by their own clocks would stop at different steps."""
        own = torch.tensor(
            seconds * self.accelerator.is_main_process, dtype=torch.float64, device=self.accelerator.device
        )
        return float(self.accelerator.reduce(own, "sum"))

    def _point(self, losses: list[float], step: int, total: int) -> Point | None:
        def is_due(points: int) -> bool:
            return step * points // total > (step - 1) * points // total

        if not (is_due(_CURVE_POINTS) and self.accelerator.is_main_process):
            return None
        # Measuring the dev loss takes as long as a few steps.
        measures = self.dev and is_due(max(min(_DEV_POINTS, total // (2 * len(self.dev))), 1))
        dev_loss = self.trainer.loss_on(self.dev) if measures else None
        self.progress.curve.append(Point(step=sum(self.progress.steps), loss=fmean(losses), dev_loss=dev_loss))
        losses.clear()
        return self.progress.curve[-1]
