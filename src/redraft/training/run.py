"""A training run, from a team's files to a model folder."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace

import torch

from redraft.corpus.dictionaries import read_dictionaries
from redraft.errors import InputError
from redraft.formats.files import make_folder, remove_partial_files
from redraft.formats.jsonl import Example
from redraft.networks.levenshtein import LevenshteinTransformer
from redraft.training.base import SCRATCH, Start, load_start
from redraft.training.batches import Plan
from redraft.training.checkpoints import (
    CHECKPOINT_FILE,
    Progress,
    check_identity,
    first_identity_of,
    identity_of,
    read_progress,
    read_tensors,
)
from redraft.training.data import PRETRAINING, REAL, SYNTHETIC, TrainingData
from redraft.training.encoding import Store, encode
from redraft.training.imitation import Imitation
from redraft.training.job import Job, Observer
from redraft.training.loop import Loop, Stage, plan_stages
from redraft.training.objectives import NextPiece, Objective
from redraft.training.publishing import publish
from redraft.training.recipe import Recipe
from redraft.training.trainer import Trainer, make_accelerator
from redraft.training.tuning import Verdict

_DEV_LOSS_EXAMPLES, _LEAST_TUNING_EXAMPLES = 200, 50
# Exporting and tuning get this share of a time budget, and at most so many seconds.
_FINISHING_SHARE, _FINISHING_SECONDS = 0.3, 360


def train(job: Job, observer: Observer) -> Verdict | None:
    """Train, export and tune. A run that was interrupted goes on from its last checkpoint, to the same result."""
    began = time.monotonic()
    checkpoint = job.out / CHECKPOINT_FILE
    if job.out.is_dir() and not checkpoint.exists() and any(job.out.glob("[!.]*")):
        raise InputError(job.out, "is not empty and holds no run to resume; choose another --out")
    progress = read_progress(checkpoint) if checkpoint.exists() else Progress()
    if progress.format_version == 1:
        # Then, a recipe was laid over what is now the recipe `bundled`.
        job = replace(job, recipes=["bundled", *(name for name in job.recipes if name != "default")])
    recipe, corpora, dev = job.open()
    dictionary = read_dictionaries(job.dictionaries)
    accelerator = make_accelerator()
    batches_per_step = math.ceil(recipe.batches_per_step / accelerator.num_processes) * accelerator.num_processes
    recipe = recipe.model_copy(update={"batches_per_step": batches_per_step})

    data = TrainingData(corpora, dev, recipe)
    _check_samples(data, recipe, job)
    torch.manual_seed(recipe.seed)
    start = load_start(recipe, [example for sample in data.samples.values() for example in sample])
    make_folder(job.out)
    with closing(Store(job.out)) as store:
        by_grammar = start.aligns and data.matcher.target_language.has_repairs
        parts = {
            role: store.add(encode(data.examples(role, dictionary, by_grammar), start, recipe, data.matcher))
            for role in corpora
        }
        if not parts[REAL]:
            raise InputError(job.data, f"has no example within the recipe's {recipe.max_pieces} pieces")
        dev_part = store.add(encode(data.dev[:_DEV_LOSS_EXAMPLES], start, recipe, data.matcher))
        stages = _stages(store, parts, recipe, job.max_steps)
        observer.note(_summary(data, parts, recipe))

        trainer = Trainer(_objective(start, recipe, store), recipe, accelerator)
        if progress.format_version == 1:
            identity = first_identity_of(job.data, recipe, stages[0].steps)
        else:
            identity = identity_of(data.digest.hexdigest(), recipe, job.max_steps)
        if progress.identity:
            check_identity(checkpoint, progress.identity, identity)
            trainer.restore(read_tensors(checkpoint))
            observer.note(f"Resuming after step {sum(progress.steps)}.")
        progress.identity = identity
        if accelerator.is_main_process:
            remove_partial_files(job.out)

        dev_batches = [[store[number] for number in batch] for batch in Plan(store, [dev_part], 1, recipe)]
        loop = Loop(trainer, accelerator, recipe, store, dev_batches, job.out, progress)
        left = (job.time_budget or math.inf) - (time.monotonic() - began)
        deadline = time.monotonic() + left - sum(progress.seconds)
        if job.time_budget:
            loop.budget = loop.agreed(left - min(_FINISHING_SHARE * job.time_budget, _FINISHING_SECONDS))
        loop.run(stages, observer.step)

    if not accelerator.is_main_process:
        return None
    drafted = [example for example in data.dev if example.draft]
    verdict = publish(start, recipe, _until(deadline, observer.tuning(drafted)) if drafted else None, progress, job)
    checkpoint.unlink(missing_ok=True)
    return verdict


def _until(deadline: float, dev: Iterable[Example]) -> Iterator[Example]:
    for number, example in enumerate(dev):
        if number >= _LEAST_TUNING_EXAMPLES and time.monotonic() > deadline:
            return
        yield example


def _check_samples(data: TrainingData, recipe: Recipe, job: Job) -> None:
    for role, path in ((REAL, job.data), (SYNTHETIC, job.synthetic), (PRETRAINING, job.pretrain)):
        if path and not data.samples[role]:
            raise InputError(path, "has no examples to train on, apart from dev and test data")
    if job.dev and recipe.dev_size and not data.dev:
        raise InputError(job.dev, "has no example with a draft")
    needs_drafts = not recipe.translates and recipe.draft_input != "inline"
    if needs_drafts and not any(example.draft for example in data.samples[REAL]):
        raise InputError(job.data, "has no drafts, which this recipe needs")


def _stages(store: Store, parts: Mapping[str, range], recipe: Recipe, max_steps: int | None) -> Sequence[Stage]:
    plans = {}
    if PRETRAINING in parts:
        plans["Pretraining"] = Plan(store, [parts[PRETRAINING]], recipe.pretrain_epochs, recipe)
    mixed = [*[parts[REAL]] * recipe.upsample, parts[SYNTHETIC]] if SYNTHETIC in parts else [parts[REAL]]
    plans["Training"] = Plan(store, mixed, recipe.epochs, recipe)
    return plan_stages(plans, recipe.batches_per_step, max_steps)


def _objective(start: Start, recipe: Recipe, store: Store) -> Objective:
    network, tokenizer = start.network, start.tokenizer
    # The unknown piece is among them so that the network learns to spell instead.
    pieces = range(len(tokenizer)) if recipe.base == SCRATCH else {tokenizer.unknown, *store.output_pieces}
    if isinstance(network, LevenshteinTransformer):
        return Imitation(network, recipe, pieces, tokenizer.unknown)
    return NextPiece(network, recipe, pieces)


def _summary(data: TrainingData, parts: Mapping[str, range], recipe: Recipe) -> str:
    counts = data.counts
    too_long = counts["given"] + counts["added"] - sum(map(len, parts.values()))
    return (
        f"{recipe.languages}, from {recipe.base}: {counts['given']} examples, {counts['added']} added term examples, "
        f"and {len(data.dev)} for dev.\n"
        f"Left out: {counts['held out']} whose source is in dev or test data, {counts['empty']} with an empty text, "
        f"{too_long} too long."
    )
