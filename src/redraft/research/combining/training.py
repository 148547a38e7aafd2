"""A model folder that combines others."""

import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.files import read_bytes
from redraft.formats.json_files import write_object
from redraft.formats.writing import staged_folder, write_atomically
from redraft.learning.training.cards import write_card
from redraft.learning.training.observing import Observer
from redraft.learning.training.tuning import Judgement
from redraft.models.config import CASINGS_FILE, CONFIG_FILE, ModelConfig, Preparation
from redraft.models.folder import LEXICON_FILE, find_folder
from redraft.models.kinds import MEMBERS_FOLDER, check_member
from redraft.models.seq2seq.tokenizer import TOKENIZER_FILE
from redraft.research.combining.weighing import weigh

_BEAM = 4


def combine(
    models: Sequence[str], out: Path, dev: Sequence[Example], rounds: int, observer: Observer
) -> Judgement | None:
    """The folder holds a copy of each member. Without dev data they weigh the same."""
    names = [re.sub(r"[^\w.+-]", "_", f"{at}-{Path(model).resolve().name}") for at, model in enumerate(models, start=1)]
    members = dict(zip(names, map(find_folder, models), strict=True))
    if within := next((member for member in members.values() if out.resolve().is_relative_to(member.resolve())), None):
        raise InputError(out, f"is inside the member {within}; choose another --out")
    config, files = combination_of(members)
    if dev:
        # Under a high bonus, tuning would see no candidate but the draft.
        config = config.model_copy(update={"keep_bonus": min(config.keep_bonus, 1)})
    with staged_folder(out) as folder:
        for name, member in members.items():
            copy = folder / MEMBERS_FOLDER / name
            shutil.copytree(member, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        for name, data in files.items():
            write_atomically(folder / name, data)
        write_object(folder / CONFIG_FILE, config.model_dump())
        judgement = weigh(folder, dev, rounds, observer) if dev else None
        write_card(folder, config.languages, [members_fact(config)], {}, judgement)
    return judgement


def members_fact(config: ModelConfig) -> str:
    return f"Members: `{'`, `'.join(config.weights)}`. Their cards in `{MEMBERS_FOLDER}/` name their data and licences."


def combination_of(members: Mapping[str, Path]) -> tuple[ModelConfig, dict[str, bytes]]:
    """The settings for members of equal weight, and the files that they share. The vocabulary must be among them."""
    configs = {folder: ModelConfig.read(folder) for folder in members.values()}
    first, vocabularies = next(iter(configs)), {}
    for folder, config in configs.items():
        check_member(folder, config)
        if config.languages.codes != configs[first].languages.codes:
            raise InputError(folder, f"covers {config.languages}, and {first} covers {configs[first].languages}")
        names = [TOKENIZER_FILE, *[CASINGS_FILE] * config.preparation.moses]
        vocabularies[folder] = {name: read_bytes(folder / name) for name in names}
        if vocabularies[folder] != vocabularies[first]:
            raise InputError(folder, f"has another vocabulary than {first}; train it with --base {first}")
    kinds = (config.preparation.kind for config in configs.values() if config.preparation.kind != "plain")
    combined = ModelConfig(
        kind="combination",
        source_lang=configs[first].source_lang,
        target_lang=configs[first].target_lang,
        preparation=Preparation(kind=next(kinds, "plain"), moses=configs[first].preparation.moses),
        keep_bonus=min(config.keep_bonus for config in configs.values()),
        weights=dict.fromkeys(members, round(1 / len(members), 4)),
        most_changed=min(config.most_changed for config in configs.values()),
        beam=_BEAM,
        aligns=False,
    )
    is_blind = all((folder / LEXICON_FILE).exists() for folder in configs)
    return combined, vocabularies[first] | ({LEXICON_FILE: read_bytes(first / LEXICON_FILE)} if is_blind else {})
