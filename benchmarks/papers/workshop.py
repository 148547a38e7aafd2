"""Training the models of a plan, each once."""

import json
import subprocess
import sys
from typing import NamedTuple

from filelock import FileLock

from redraft.formats.writing import make_folder, write_atomically
from redraft.learning.training.cards import RECORD_FILE
from redraft.learning.training.checkpoints import CHECKPOINT_FILE

TRIAL_STEPS, COMBINING_ROUNDS = 2, 2


class Model(NamedTuple):
    """Without a `base` it starts from the bundled model. `settings` are laid over the recipe.

    `data`, `dev` and `synthetic` name sets, and `base` another model. `steps` cuts the epochs short.
    """

    recipe: str
    base: str | None
    data: str
    settings: dict
    dev: str | None = None
    synthetic: str | None = None
    steps: int | None = None


class Combination(NamedTuple):
    members: list[str]
    dev: str
    has_penalty: bool = True


def cut_short(plan, steps):
    return {name: model._replace(steps=steps[name]) if name in steps else model for name, model in plan.items()}


def redraft(*arguments):
    subprocess.run([sys.executable, "-m", "redraft", *map(str, arguments)], check=True)


def alone_at(path):
    """Commands may run side by side in one folder. One makes the file, and the others wait for it."""
    make_folder(path.parent)
    return FileLock(path.with_name(f"{path.name}.lock"), poll_interval=0.5)


class Workshop:
    """Trains with `redraft train`, which resumes what was interrupted. `path_of` gives a set's file."""

    def __init__(self, plan, path_of, arguments):
        self._plan, self._path_of, self._work = plan, path_of, arguments.work
        self._trial_recipe, self._processes = arguments.trial, arguments.processes
        self._is_shortened = bool(arguments.limit)

    def trained(self, name):
        """The model's folder."""
        folder = self._folder(name)
        with alone_at(folder):
            if not (folder / RECORD_FILE).exists() or (folder / CHECKPOINT_FILE).exists():
                model = self._plan[name]
                arguments = self._combining(model) if isinstance(model, Combination) else self._training(name, model)
                arguments += ["--dev", self._path_of(model.dev)] if model.dev else []
                print(f"== {name}", flush=True)
                redraft(*arguments, "--out", folder)
        return folder

    def summary(self, name):
        """How the model was trained, and how it did on dev data."""
        record = json.loads((self.trained(name) / RECORD_FILE).read_text())
        summary = (
            {"steps": sum(record["steps"]), "minutes": round(sum(record["seconds"]) / 60)} if "steps" in record else {}
        )
        if verdict := record["verdict"]:
            ter = verdict["dev"]["scores"]["TER"]
            summary |= {"keep_bonus": verdict["keep_bonus"], "TER change": round(ter["output"] - ter["draft"], 2)}
        return summary

    def kept(self, name, label, make):
        """A model's outputs for some purpose, made once."""
        if not (path := self._work / "outputs" / name / f"{label}.json").exists():
            make_folder(path.parent)
            write_atomically(path, json.dumps(make(), indent=0).encode())
        return json.loads(path.read_text())

    def _folder(self, name):
        return self._work / "models" / name

    def _combining(self, model):
        rounds = ["--rounds", 1 if self._is_shortened else COMBINING_ROUNDS]
        return ["combine", *map(self.trained, model.members), *rounds, *([] if model.has_penalty else ["--no-penalty"])]

    def _training(self, name, model):
        settings = self._folder(f"{name}.toml")
        make_folder(settings.parent)
        settings.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in model.settings.items()))
        arguments = ["train", "--data", self._path_of(model.data), "--recipe", model.recipe, "--recipe", settings]
        if not model.recipe.startswith("phrase-based"):
            arguments += ["--processes", self._processes]
        if model.base:
            arguments += ["--base", self.trained(model.base)]
        if model.synthetic:
            arguments += ["--synthetic", self._path_of(model.synthetic)]
        if self._trial_recipe:
            arguments += ["--recipe", self._trial_recipe]
        if self._is_shortened:
            arguments += ["--max-steps", TRIAL_STEPS]
        elif model.steps:
            arguments += ["--max-steps", model.steps]
        return arguments
