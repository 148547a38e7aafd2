"""A training run, from a file of examples to a model folder."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import torch

from redraft.errors import InputError
from redraft.formats.files import TextFile, make_folder, write_atomically
from redraft.formats.jsonl import Example, records
from redraft.runtime.config import ModelConfig, Preparation
from redraft.training.base import load_base
from redraft.training.batches import encode, plan_batches
from redraft.training.export import export
from redraft.training.recipe import Recipe
from redraft.training.trainer import Trainer

CHECKPOINT_FILE = "checkpoint.safetensors"

_CARD = """\
# redraft model, {recipe.source_lang} to {recipe.target_lang}

Use it with `redraft edit --model FOLDER`.

- Base: `{recipe.base}`. The licences of the base and of the data apply to these weights.
- Data: {examples} examples from `{data}`.
- Training: {steps} steps. `redraft evaluate` scores the model's output.

```json
{settings}
```
"""


def train(
    data: Path,
    out: Path,
    recipe: Recipe,
    max_steps: int | None = None,
    on_step: Callable[[int, int, float], None] = lambda step, total, loss: None,
) -> None:
    """Train and export. A run that was interrupted goes on from its last checkpoint, to the same result."""
    checkpoint = out / CHECKPOINT_FILE
    if out.is_dir() and not checkpoint.exists() and any(out.glob("[!.]*")):
        raise InputError(out, "is not empty and holds no run to resume; choose another --out")
    file = TextFile.read(data)
    examples = list(records(file, Example))
    if not examples:
        raise InputError(data, "has no examples")
    torch.manual_seed(recipe.seed)
    network, tokenizer = load_base(recipe)
    encoded = list(encode(examples, tokenizer, recipe))
    if not encoded:
        raise InputError(data, f"has no example within the recipe's {recipe.max_pieces} pieces")
    plan = plan_batches(encoded, recipe)[:max_steps]
    make_folder(out)

    trainer = Trainer(network, plan, recipe, tokenizer.unknown)
    run = hashlib.sha256(repr((file.text, recipe, len(plan))).encode()).hexdigest()
    if checkpoint.exists():
        trainer.resume(checkpoint, run)
    for loss in trainer.steps():
        if trainer.step % recipe.checkpoint_steps == 0 or trainer.step == len(plan):
            trainer.save(checkpoint, run)
        on_step(trainer.step, len(plan), loss)

    config = ModelConfig(
        source_lang=recipe.source_lang,
        target_lang=recipe.target_lang,
        preparation=Preparation(prefix=recipe.prefix),
        keep_bonus=recipe.keep_bonus,
        network=asdict(network.config),
    )
    export(network, tokenizer, config, out)
    settings = recipe.model_dump_json(indent=2)
    card = _CARD.format(recipe=recipe, examples=len(encoded), data=data.name, steps=len(plan), settings=settings)
    write_atomically(out / "README.md", card.encode())
    checkpoint.unlink(missing_ok=True)
