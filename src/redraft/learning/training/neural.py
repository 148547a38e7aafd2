"""Training one network, from its examples to its model folder."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file

from redraft.core.errors import InputError
from redraft.editing.loading import encoder_models
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.writing import make_folder, remove_partial_files
from redraft.learning.corpus.dictionaries import read_dictionaries
from redraft.learning.training import checkpoints
from redraft.learning.training.architecture import Architecture
from redraft.learning.training.base import SCRATCH, load_base
from redraft.learning.training.cards import write_card, write_files
from redraft.learning.training.checkpoints import CHECKPOINT_FILE, Progress
from redraft.learning.training.data import PRETRAINING, REAL, SYNTHETIC, TrainingData
from redraft.learning.training.encoding import Plan, Store
from redraft.learning.training.job import Job
from redraft.learning.training.loop import Loop, Stage, plan_stages
from redraft.learning.training.observing import Observer
from redraft.learning.training.recipe import Recipe
from redraft.learning.training.trainer import Trainer, make_accelerator
from redraft.learning.training.tuning import Judgement, settle_bonus
from redraft.models.folder import LEXICON_FILE, packed
from redraft.models.kinds import training_of

_DEV_LOSS_EXAMPLES, _LEAST_TUNING_EXAMPLES = 200, 50
# Exporting and tuning get this share of a time budget, and at most so many seconds.
_FINISHING_SHARE, _FINISHING_SECONDS = 0.3, 360


def train_network(
    job: Job, recipe: Recipe, data: TrainingData, observer: Observer, began: float, is_member: bool = False
) -> Judgement | None:
    """The time budget counts from `began`. A member of an ensemble is not tuned."""
    checkpoint = job.out / CHECKPOINT_FILE
    progress = checkpoints.read_progress(checkpoint) if checkpoint.exists() else Progress()
    dictionary = read_dictionaries(job.dictionaries)
    torch.manual_seed(recipe.seed)
    sample = [example for sample in data.samples.values() for example in sample]
    model: Architecture = training_of(recipe.kind)(load_base(recipe, sample), recipe)
    accelerator = make_accelerator(model.network)
    batches_per_step = math.ceil(recipe.batches_per_step / accelerator.num_processes) * accelerator.num_processes
    recipe = recipe.model_copy(update={"batches_per_step": batches_per_step})

    make_folder(job.out)
    with closing(Store(job.out)) as store:
        by_grammar = model.aligns and data.matcher.target_language.grammar(encoder_models().analyser) is not None
        parts = {
            role: store.add(model.encode(data.examples(role, dictionary, by_grammar), data.matcher))
            for role in data.samples
        }
        if not parts[REAL]:
            raise InputError(job.data, f"has no example within the recipe's {recipe.max_pieces} pieces")
        shortlist = model.shortlist_files(store.output_pieces)
        dev_part = store.add(model.encode(data.dev[:_DEV_LOSS_EXAMPLES], data.matcher))
        stages = _stages(store, parts, recipe, job.max_steps)
        observer.note(_summary(data, parts, recipe))

        # The unknown piece is among them so that the network learns to spell instead.
        seen = {model.tokenizer.unknown, *store.output_pieces}
        pieces = range(len(model.tokenizer)) if recipe.base == SCRATCH else seen
        trainer = Trainer(model.objective(pieces), recipe, accelerator)
        if progress.format_version == 1:
            identity = checkpoints.first_identity_of(job.data, recipe, stages[0].steps)
        else:
            identity = checkpoints.identity_of(data.digest.hexdigest(), recipe, job.max_steps)
        if progress.identity:
            checkpoints.check_identity(checkpoint, progress.identity, identity)
            trainer.restore(load_file(checkpoint))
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
    if not recipe.uses_terms:
        write_files(job.out, {LEXICON_FILE: packed(data.lexicon().lines())})
    write_files(job.out, shortlist)
    _export(model, recipe, job.out)
    judgement = None
    if data.drafted_dev and not is_member:
        terms = data.terms_to_judge(dictionary)
        judgement = settle_bonus(job.out, _until(deadline, observer.tuning(data.drafted_dev)), recipe.bonuses, terms)
    _describe(recipe, progress, job, judgement)
    checkpoint.unlink(missing_ok=True)
    return judgement


def _until(deadline: float, dev: Iterable[Example]) -> Iterator[Example]:
    for number, example in enumerate(dev):
        if number >= _LEAST_TUNING_EXAMPLES and time.monotonic() > deadline:
            return
        yield example


def _stages(store: Store, parts: Mapping[str, range], recipe: Recipe, max_steps: int | None) -> Sequence[Stage]:
    plans = {}
    if PRETRAINING in parts:
        plans["Pretraining"] = Plan(store, [parts[PRETRAINING]], recipe.pretrain_epochs, recipe)
    mixed = [*[parts[REAL]] * recipe.upsample, parts[SYNTHETIC]] if SYNTHETIC in parts else [parts[REAL]]
    plans["Training"] = Plan(store, mixed, recipe.epochs, recipe)
    return plan_stages(plans, recipe.batches_per_step, max_steps)


def _export(model: Architecture, recipe: Recipe, folder: Path) -> None:
    write_files(folder, model.files() | model.tokenizer.files() | (model.moses.files() if model.moses else {}))
    shape = asdict(model.network.config)
    recipe.config_with(preparation=model.preparation, aligns=model.aligns, network=shape).write(folder)


def _describe(recipe: Recipe, progress: Progress, job: Job, judgement: Judgement | None) -> None:
    facts = [f"Base: `{recipe.base}`, whose licence applies.", job.data_fact, f"Training: {sum(progress.steps)} steps."]
    record = {"recipe": recipe.model_dump(), **progress.model_dump(include={"steps", "seconds", "curve"})}
    write_card(job.out, recipe.languages, facts, record, judgement)


def _summary(data: TrainingData, parts: Mapping[str, range], recipe: Recipe) -> str:
    counts = data.counts
    too_long = counts["given"] + counts["added"] - sum(map(len, parts.values()))
    return (
        f"{recipe.languages}, from {recipe.base}: {counts['given']} examples, {counts['added']} added term examples, "
        f"and {len(data.dev)} for dev.\n"
        f"Left out: {counts['held out']} whose source is in dev or test data, {counts['empty']} with an empty text, "
        f"{too_long} too long."
    )
