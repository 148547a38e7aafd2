"""The experiments' models: what each starts from, and how long it trains."""

import json
import subprocess
import sys
from typing import NamedTuple

from redraft.formats.files import make_folder
from redraft.training.checkpoints import CHECKPOINT_FILE
from redraft.training.publishing import RECORD_FILE

TRIAL_STEPS = 2


class Model(NamedTuple):
    """Without a `base` it starts from the bundled model, which is t5-small after the open data."""

    recipe: str
    base: str | None
    data: str
    epochs: float
    is_scored: bool = True


def variants(task, family, base, epochs):
    recipes = (f"{family}-append", family, f"{family}-replace")
    return {f"{task}/{recipe}": Model(recipe, base, f"{task}.train", epochs) for recipe in recipes}


def with_augmentation(recipe, base, pretraining_epochs, epochs):
    start = f"nmt/{recipe}+start"
    return {
        start: Model(recipe, base, "pbmt.augmented", pretraining_epochs, is_scored=False),
        f"nmt/{recipe}+pretrain": Model(recipe, start, "nmt.train", epochs),
        f"nmt/{recipe}+pretrain+ft": Model(recipe, start, "nmt.augmented", epochs),
    }


# In the order of training: the most promising first.
MODELS = {
    "pbmt/mst+start": Model("mst-append", None, "pbmt.train", 1.5, is_scored=False),
    **variants("pbmt", "mst", "pbmt/mst+start", 1),
    **variants("nmt", "mst", "pbmt/mst+start", 1),
    **with_augmentation("mst-append", "pbmt/mst+start", 0.3, 1),
    "pbmt/ms-levt": Model("ms-levt", "pbmt/mst+start", "pbmt.train", 1.5),
    "nmt/ms-levt": Model("ms-levt", "pbmt/ms-levt", "nmt.train", 0.5),
    **with_augmentation("ms-levt", "pbmt/ms-levt", 0.2, 0.5),
    "pbmt/levt+start": Model("levt-append", "pbmt/mst+start", "pbmt.train", 0.75, is_scored=False),
    **variants("pbmt", "levt", "pbmt/levt+start", 0.25),
    **variants("nmt", "levt", "pbmt/levt+start", 0.3),
    "open/mt": Model("mt", None, "open.train", 1),
    "open/mt-append": Model("mt-append", None, "open.train", 1),
}


class Workshop:
    """Trains with `redraft train`, which resumes what was interrupted."""

    def __init__(self, tasks, folder, trial_recipe, processes):
        self._tasks, self._folder, self._trial_recipe, self._processes = tasks, folder, trial_recipe, processes

    def is_trained(self, name):
        return (self._folder / name / RECORD_FILE).exists() and not (self._folder / name / CHECKPOINT_FILE).exists()

    def trained(self, name):
        """The model's folder."""
        if not self.is_trained(name):
            self._train(name, MODELS[name])
        return self._folder / name

    def record(self, name):
        return json.loads((self.trained(name) / RECORD_FILE).read_text())

    def _train(self, name, model):
        task, settings = model.data.partition(".")[0], self._folder / f"{name}.toml"
        make_folder(settings.parent)
        lines = [f"epochs = {model.epochs}", *["dev_size = 0"] * (task == "open" or not model.is_scored)]
        settings.write_text("\n".join(lines))
        arguments = ["--data", self._tasks.path(model.data), "--out", self._folder / name]
        arguments += ["--recipe", model.recipe, "--recipe", settings, "--processes", self._processes]
        if model.base:
            arguments += ["--base", self.trained(model.base)]
        if task != "open":
            arguments += ["--dev", self._tasks.path(f"{task}.dev")]
        if self._trial_recipe:
            arguments += ["--recipe", self._trial_recipe, "--max-steps", TRIAL_STEPS]
        print(f"== {name}", flush=True)
        subprocess.run([sys.executable, "-m", "redraft", "train", *map(str, arguments)], check=True)
