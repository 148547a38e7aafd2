"""A trained network as a model folder, with its tuned settings and its card."""

from collections.abc import Iterable
from dataclasses import asdict

from safetensors.torch import save

from redraft.formats.bilingual.jsonl import Example
from redraft.formats.json_files import write_object
from redraft.formats.writing import write_atomically
from redraft.learning.training.base import AnyStart
from redraft.learning.training.cards import write_card
from redraft.learning.training.checkpoints import Progress
from redraft.learning.training.export import network_files
from redraft.learning.training.job import Job
from redraft.learning.training.recipe import Recipe
from redraft.learning.training.tuning import Judgement, settle_bonus
from redraft.models.config import CONFIG_FILE
from redraft.research.gru.model import GRU_WEIGHTS
from redraft.research.gru.network import Gru


def publish(
    start: AnyStart, recipe: Recipe, dev: Iterable[Example] | None, progress: Progress, job: Job
) -> Judgement | None:
    network = start.network
    files = _gru_files(network) if isinstance(network, Gru) else network_files(network)
    for name, data in (files | start.tokenizer.files() | (start.moses.files() if start.moses else {})).items():
        write_atomically(job.out / name, data)
    config = recipe.config_with(preparation=start.preparation, aligns=start.aligns, network=asdict(network.config))
    write_object(job.out / CONFIG_FILE, config.model_dump())

    judgement = None if dev is None else settle_bonus(job.out, dev, recipe.bonuses)
    facts = [f"Base: `{recipe.base}`, whose licence applies.", job.data_fact, f"Training: {sum(progress.steps)} steps."]
    record = {"recipe": recipe.model_dump(), **progress.model_dump(include={"steps", "seconds", "curve"})}
    write_card(job.out, recipe.languages, facts, record, judgement)
    return judgement


def _gru_files(network: Gru) -> dict[str, bytes]:
    weights = {name: one.half() if one.is_floating_point() else one for name, one in network.state_dict().items()}
    return {f"{GRU_WEIGHTS}.safetensors": save({name: one.cpu().contiguous() for name, one in weights.items()})}
