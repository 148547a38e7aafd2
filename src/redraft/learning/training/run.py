"""A training run, from a team's files to a model folder."""

import os
import time
from dataclasses import replace

from redraft.core.errors import InputError, RedraftError
from redraft.formats.json_files import read_object
from redraft.learning.corpus.dictionaries import read_dictionaries
from redraft.learning.training.cards import RECORD_FILE, write_card
from redraft.learning.training.checkpoints import CHECKPOINT_FILE, read_progress
from redraft.learning.training.data import PRETRAINING, REAL, SYNTHETIC, TrainingData
from redraft.learning.training.ensembles import write_combination
from redraft.learning.training.job import Job
from redraft.learning.training.neural import train_network
from redraft.learning.training.observing import Observer
from redraft.learning.training.recipe import Recipe
from redraft.learning.training.tuning import Judgement, settle_bonus
from redraft.models.folder import MEMBERS_FOLDER
from redraft.models.kinds import training_of


def train(job: Job, observer: Observer) -> Judgement | None:
    """Train, export and tune. A run that was interrupted goes on from its last checkpoint, to the same result."""
    began, checkpoint = time.monotonic(), job.out / CHECKPOINT_FILE
    has_members = (job.out / MEMBERS_FOLDER).is_dir() and not (job.out / RECORD_FILE).exists()
    if job.out.is_dir() and not (checkpoint.exists() or has_members) and any(job.out.glob("[!.]*")):
        raise InputError(job.out, "is not empty and holds no run to resume; choose another --out")
    if checkpoint.exists() and read_progress(checkpoint).format_version == 1:
        # Then, a recipe was laid over what is now the recipe `bundled`.
        job = replace(job, recipes=["bundled", *(name for name in job.recipes if name != "default")])
    recipe, corpora, dev = job.open()
    if checkpoint.exists() if recipe.ensemble > 1 else has_members:
        raise InputError(job.out, "belongs to a run with another 'ensemble'; choose another --out")
    if recipe.kind == "phrase-based" and int(os.environ.get("WORLD_SIZE", 1)) > 1:
        raise RedraftError("a phrase-based model trains in one process")
    data = TrainingData(corpora, dev, recipe)
    _check_samples(data, recipe, job)
    if recipe.kind == "phrase-based":
        judgement: Judgement | None = training_of(recipe.kind)(job, recipe, data, observer)
        return judgement
    if recipe.ensemble > 1:
        return _train_ensemble(job, recipe, data, observer)
    return train_network(job, recipe, data, observer, began)


def _train_ensemble(job: Job, recipe: Recipe, data: TrainingData, observer: Observer) -> Judgement | None:
    """The members share data, dev split and vocabulary, and differ in their seeds."""
    members = {str(number): job.out / MEMBERS_FOLDER / str(number) for number in range(1, recipe.ensemble + 1)}
    budget = job.time_budget and job.time_budget / (recipe.ensemble + 0.5)
    for name, folder in members.items():
        own = recipe.model_copy(update={"seed": recipe.seed + int(name) - 1})
        if (folder / CHECKPOINT_FILE).exists() or not (folder / RECORD_FILE).exists():
            observer.note(f"Member {name} of {recipe.ensemble}.")
            member = replace(job, out=folder, time_budget=budget)
            train_network(member, own, data.anew(), observer, time.monotonic(), is_member=True)
    if os.environ.get("RANK", "0") != "0":
        return None
    _, fact = write_combination(job.out, members, recipe.beam)
    judgement = None
    if data.drafted_dev:
        terms = data.terms_to_judge(read_dictionaries(job.dictionaries))
        judgement = settle_bonus(job.out, observer.tuning(data.drafted_dev), recipe.bonuses, terms)
    records = [read_object(folder / RECORD_FILE) for folder in members.values()]
    record = {key: [value for one in records for value in one[key]] for key in ("steps", "seconds")}
    write_card(job.out, recipe.languages, [fact], {"recipe": recipe.model_dump(), **record}, judgement)
    return judgement


def _check_samples(data: TrainingData, recipe: Recipe, job: Job) -> None:
    for role, path in ((REAL, job.data), (SYNTHETIC, job.synthetic), (PRETRAINING, job.pretrain)):
        if path and not data.samples[role]:
            raise InputError(path, "has no examples to train on, apart from dev and test data")
    if job.dev and recipe.dev_size and not data.dev:
        raise InputError(job.dev, "has no example with a draft")
    if recipe.needs_drafts and not any(example.draft for example in data.samples[REAL]):
        raise InputError(job.data, "has no drafts, which this recipe needs")
