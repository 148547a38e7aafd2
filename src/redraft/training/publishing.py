"""A trained network as a model folder, with its tuned settings and its card."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from redraft.formats.files import write_atomically
from redraft.formats.jsonl import Example
from redraft.runtime.config import CONFIG_FILE, ModelConfig
from redraft.training.base import Start
from redraft.training.checkpoints import Progress
from redraft.training.export import network_files
from redraft.training.job import Job
from redraft.training.recipe import Recipe
from redraft.training.tuning import Verdict, tune

RECORD_FILE = "training.json"
UNJUDGED = "There is no dev data with drafts, so nothing shows whether the model beats doing nothing."

_CARD = """\
# redraft model, {languages}

Use it with `redraft edit --model FOLDER --scope full`.

- Base: `{base}`. The licences of the base and of the data apply to these weights.
- Data: `{data}`.
- Training: {steps} steps. `{record}` has the recipe, the losses and the scores.

{verdict}
"""


def publish(
    start: Start, recipe: Recipe, dev: Iterable[Example] | None, progress: Progress, job: Job
) -> Verdict | None:
    """Until it is tuned, a model has the most cautious of the recipe's bonuses."""
    config = ModelConfig(
        kind=recipe.kind,
        source_lang=recipe.source_lang,
        target_lang=recipe.target_lang,
        preparation=start.preparation,
        keep_bonus=recipe.bonuses[0],
        most_changed=recipe.most_changed,
        beam=recipe.beam,
        protect_terms=recipe.protect_terms,
        copy_draft=recipe.copy_draft,
        aligns=start.aligns,
        network=asdict(start.network.config),
    )
    files = network_files(start.network) | start.tokenizer.files() | (start.moses.files() if start.moses else {})
    for name, data in files.items():
        write_atomically(job.out / name, data)
    _write_json(job.out / CONFIG_FILE, config.model_dump())

    verdict = None
    if dev is not None:
        verdict = tune(job.out, dev, recipe.bonuses)
        _write_json(job.out / CONFIG_FILE, config.model_dump() | {"keep_bonus": verdict.keep_bonus})
    record = {
        "recipe": recipe.model_dump(),
        **progress.model_dump(include={"steps", "seconds", "curve"}),
        "verdict": verdict and asdict(verdict),
    }
    _write_json(job.out / RECORD_FILE, record)
    card = _CARD.format(
        languages=recipe.languages,
        base=recipe.base,
        data="`, `".join(path.resolve().name for path in (job.pretrain, job.synthetic, job.data) if path),
        steps=sum(progress.steps),
        record=RECORD_FILE,
        verdict=verdict or UNJUDGED,
    )
    write_atomically(job.out / "README.md", card.encode())
    return verdict


def _write_json(path: Path, value: object) -> None:
    write_atomically(path, json.dumps(value, indent=2).encode() + b"\n")
