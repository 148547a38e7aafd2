"""A model folder that combines others, whether they were trained together or not."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.files import read_bytes
from redraft.learning.training.cards import write_files
from redraft.models.config import CASINGS_FILE, ModelConfig, Preparation
from redraft.models.folder import LEXICON_FILE, MEMBERS_FOLDER
from redraft.models.seq2seq.tokenizer import TOKENIZER_FILE

_VOCABULARY = (TOKENIZER_FILE, CASINGS_FILE)


def check_members(folders: Sequence[Path]) -> None:
    first, languages = folders[0], ModelConfig.read(folders[0]).languages
    for folder in folders:
        config = ModelConfig.read(folder)
        config.check_combinable(folder)
        if config.languages.codes != languages.codes:
            raise InputError(folder, f"covers {config.languages}, and {first} covers {languages}")
        if _files(folder, _VOCABULARY) != _files(first, _VOCABULARY):
            raise InputError(folder, f"has another vocabulary than {first}; train it with --base {first}")


def write_combination(out: Path, members: Mapping[str, Path], beam: int) -> tuple[ModelConfig, str]:
    """The members weigh the same, and those that lie elsewhere are copied. Returns the config, and the card's fact."""
    folders = list(members.values())
    configs = list(map(ModelConfig.read, folders))
    kinds = (config.preparation.kind for config in configs if config.is_shown_terms)
    combined = ModelConfig(
        kind="combination",
        source_lang=configs[0].source_lang,
        target_lang=configs[0].target_lang,
        preparation=Preparation(kind=next(kinds, "plain"), moses=configs[0].preparation.moses),
        keep_bonus=min(config.keep_bonus for config in configs),
        weights=dict.fromkeys(members, round(1 / len(members), 4)),
        most_changed=min(config.most_changed for config in configs),
        beam=beam,
        aligns=False,
    )
    for name, member in members.items():
        if member != (copy := out / MEMBERS_FOLDER / name):
            shutil.copytree(member, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    write_files(out, _files(folders[0], _VOCABULARY if combined.is_shown_terms else (*_VOCABULARY, LEXICON_FILE)))
    combined.write(out)
    listed = "`, `".join(members)
    return combined, f"Members: `{listed}`. Their cards in `{MEMBERS_FOLDER}/` name their data and licences."


def _files(folder: Path, names: Sequence[str]) -> dict[str, bytes]:
    return {name: read_bytes(folder / name) for name in names if (folder / name).exists()}
