"""A model folder that combines others, whether they were trained together or not."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.files import read_bytes
from redraft.learning.training.cards import write_files
from redraft.models.config import CASINGS_FILE, ModelConfig, Preparation
from redraft.models.folder import LEXICON_FILE, MEMBERS_FOLDER
from redraft.models.seq2seq.tokenizer import TOKENIZER_FILE


def write_combination(out: Path, members: Mapping[str, Path], beam: int) -> tuple[ModelConfig, str]:
    """The members weigh the same, and those that lie elsewhere are copied. Returns the config, and the card's fact."""
    configs = {folder: ModelConfig.read(folder) for folder in members.values()}
    first, vocabularies = next(iter(configs)), {}
    for folder, config in configs.items():
        config.check_combinable(folder)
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
        beam=beam,
        aligns=False,
    )
    for name, member in members.items():
        if member != (copy := out / MEMBERS_FOLDER / name):
            shutil.copytree(member, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    write_files(out, vocabularies[first])
    if not combined.is_shown_terms and (first / LEXICON_FILE).exists():
        write_files(out, {LEXICON_FILE: read_bytes(first / LEXICON_FILE)})
    combined.write(out)
    listed = "`, `".join(members)
    return combined, f"Members: `{listed}`. Their cards in `{MEMBERS_FOLDER}/` name their data and licences."
