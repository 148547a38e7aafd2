"""From a pretrained encoder and treebanks to an encoder folder."""

import json
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from zlib import crc32

import torch

from redraft.core.errors import InputError
from redraft.formats.writing import make_folder, write_atomically
from redraft.learning.encoder.examples import Conventions, example_of
from redraft.learning.encoder.fitting import fit
from redraft.learning.encoder.network import Parser
from redraft.learning.encoder.pretrained import Pretrained
from redraft.learning.encoder.scoring import parsing_scores
from redraft.learning.encoder.treebanks import read_treebanks
from redraft.models.config import CONFIG_FILE
from redraft.models.encoder.analyser import EncoderAnalyser
from redraft.models.encoder.config import EncoderConfig, is_encoder
from redraft.models.encoder.model import Encoder
from redraft.models.folder import find_folder

Scores = dict[str, dict[str, float]]


@dataclass(frozen=True, slots=True)
class Settings:
    base: str
    pieces: int
    epochs: int
    parser_layers: int
    bfloat16: bool


def build_encoder(
    settings: Settings, treebanks: Path, texts: Iterable[str], folder: Path, report: Callable[[str], None]
) -> Scores:
    """The pieces that the treebanks and `texts` use are kept first. An interrupted run resumes."""
    if (folder / CONFIG_FILE).exists() and not is_encoder(folder):
        raise InputError(folder, "holds another model; choose another folder")
    sentences, chance = list(read_treebanks(treebanks)), random.Random(0)
    seen = [sentence for sentence in sentences if not sentence.is_held_out]
    fragments = filter(None, (sentence.fragment(chance) for sentence in seen * 2))
    labelled = [(sentence, sentence.labels()) for sentence in (*seen, *fragments)]
    conventions, pretrained = Conventions(labelled), Pretrained(find_folder(settings.base))
    config = _config(pretrained, settings, sorted({sentence.language for sentence in sentences}), conventions)

    make_folder(folder)
    _write(folder, pretrained.frozen_files(config, chain((one.text for one in seen), texts), settings.pieces))
    _write(folder, {CONFIG_FILE: config.model_dump_json(indent=1).encode()})
    report(f"Encoding {len(seen)} sentences and {len(labelled) - len(seen)} phrases from them.")
    encoder = Encoder(folder)
    examples = [example_of(sentence, labels, encoder, conventions) for sentence, labels in labelled]

    torch.manual_seed(0)
    parser = Parser(config, pretrained.layers(config, config.lower_layers, config.parser_layers))
    checkpoint = folder / f".{crc32(f'{settings} {config} {len(examples)}'.encode()):08x}.checkpoint"
    fit(parser, config, examples, settings.epochs, settings.bfloat16, checkpoint, report)
    _write(folder, parser.files())
    scores = parsing_scores(EncoderAnalyser(encoder), (sentence for sentence in sentences if sentence.is_held_out))
    record = {"settings": asdict(settings), "sentences": len(seen), "held_out": len(sentences) - len(seen)}
    _write(folder, {"training.json": json.dumps(record | {"scores": scores}, indent=1).encode()})
    checkpoint.unlink()
    return scores


def _config(
    pretrained: Pretrained, settings: Settings, languages: list[str], conventions: Conventions
) -> EncoderConfig:
    shape = pretrained.shape
    # The middle layer aligns words best.
    lower = shape["num_hidden_layers"] // 2
    upper = shape["num_hidden_layers"] - lower
    return EncoderConfig(
        width=shape["hidden_size"],
        inner_width=shape["intermediate_size"],
        heads=shape["num_attention_heads"],
        norm_epsilon=shape["layer_norm_eps"],
        lower_layers=lower,
        upper_layers=upper,
        parser_layers=min(settings.parser_layers, upper),
        languages=languages,
        features=conventions.features,
    )


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content)
