"""What training starts from: a redraft model, a pretrained T5 or Marian, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Generic, TypeVar

import torch

from redraft.core.errors import InputError, RedraftError
from redraft.core.language_tags import DEFAULT_PAIR, Languages, language_code
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.json_files import read_object
from redraft.learning.networks.building import adapted, from_scratch, gru_from
from redraft.learning.networks.marian import load_marian
from redraft.learning.networks.quantisation import dequantised
from redraft.learning.networks.t5 import load_t5, t5_prefix
from redraft.learning.networks.transformer import Transformer
from redraft.learning.training.recipe import Recipe
from redraft.learning.training.vocabulary import extend, learnt_tokenizer, marian_tokenizer
from redraft.models.config import CONFIG_FILE, ModelConfig, Preparation
from redraft.models.folder import WEIGHT_PARTS, find_folder, read_weights
from redraft.models.kinds import MEMBERS_FOLDER
from redraft.models.seq2seq.moses import Moses, MosesPair
from redraft.models.seq2seq.shape import TransformerConfig
from redraft.models.seq2seq.tokenizer import Tokenizer
from redraft.research.gru.model import load_gru
from redraft.research.gru.network import Gru, GruConfig

N = TypeVar("N", Transformer, Gru)

SCRATCH, AUTO = "scratch", "auto"

_MOST_INSERTIONS = 255
_ALIGNMENT_KEYS = ("alignment_layer", "alignment_head", "next_word_heads")
_T5_SMALL = (512, 2048, 8, 6, False)


@dataclass(slots=True)
class Start(Generic[N]):
    """A network that is ready for training, and all that turns text into its input."""

    network: N
    tokenizer: Tokenizer
    preparation: Preparation
    moses: MosesPair | None = None
    aligns: bool = False


AnyStart = Start[Transformer] | Start[Gru]


def load_network(model: str | PathLike[str] | None = None) -> Transformer:
    """A redraft model's network in PyTorch, with its int8 weights turned back into floats."""
    folder = find_folder(model)
    config = TransformerConfig(**ModelConfig.read(folder).network)
    parts = (read_weights(folder, part) for part in WEIGHT_PARTS)
    return dequantised(config, {name: torch.from_numpy(array) for part in parts for name, array in part.items()})


def base_for(languages: Languages) -> str:
    source, target = languages.codes
    if languages.codes == DEFAULT_PAIR:
        return "bundled"
    if source == "en" and target in ("fr", "ro"):
        return "google-t5/t5-small"
    return f"Helsinki-NLP/opus-mt-{source}-{target}"


def languages_of(base: str) -> Languages | None:
    """The pair that a redraft or Marian model names."""
    if base in (SCRATCH, AUTO):
        return None
    for path in (find_folder(base) / name for name in (CONFIG_FILE, "tokenizer_config.json")):
        settings = read_object(path) if path.exists() else {}
        pair = Languages(*(str(settings.get(key) or "") for key in ("source_lang", "target_lang")))
        if all(len(language_code(tag)) == 2 for tag in pair):
            return pair
    return None


def load_start(recipe: Recipe, sample: Sequence[Example]) -> AnyStart:
    """From scratch, the vocabulary is learnt from the sample."""
    base = _scratch(recipe, sample) if recipe.base == SCRATCH else _base(recipe)
    if recipe.kind == "gru":
        return _as_gru(base, recipe)
    if not isinstance(base.network, Transformer):
        raise InputError(recipe.base, "is a GRU, from which no Transformer can start")
    return _as_transformer(Start(base.network, base.tokenizer, base.preparation, base.moses, base.aligns), recipe)


def _base(recipe: Recipe) -> AnyStart:
    try:
        folder = find_folder(recipe.base)
    except InputError as error:
        raise RedraftError(f"{error}; name a model to start from with --base") from error
    return (
        _redraft(folder, recipe)
        if "format_version" in read_object(folder / CONFIG_FILE)
        else _pretrained(folder, recipe)
    )


def _as_gru(base: AnyStart, recipe: Recipe) -> Start[Gru]:
    shape = base.network.config
    width = shape.width if isinstance(shape, GruConfig) else min(recipe.width, shape.width)
    config = GruConfig(shape.vocabulary, width, recipe.draft_input == "encoder", recipe.source_input, recipe.attention)
    preparation = Preparation(
        kind="plain", prefix=recipe.prefix or "", draft=recipe.draft_input, moses=bool(base.moses)
    )
    network = Gru(config) if recipe.base == SCRATCH else gru_from(base.network, config)
    return Start(network, base.tokenizer, preparation, base.moses)


def _as_transformer(start: Start[Transformer], recipe: Recipe) -> Start[Transformer]:
    shape = replace(
        start.network.config,
        draft_encoder=recipe.draft_input == "encoder",
        factor_width=recipe.factor_width * (recipe.terms in ("append", "replace")),
        most_insertions=_MOST_INSERTIONS * (recipe.kind == "levenshtein"),
    )
    start.network = from_scratch(shape) if recipe.base == SCRATCH else adapted(start.network, shape)
    start.aligns &= (recipe.terms, recipe.draft_input) == ("marked-terms", "inline")
    prefix = start.preparation.prefix if recipe.prefix is None else recipe.prefix
    start.preparation = Preparation(kind=recipe.terms, prefix=prefix, draft=recipe.draft_input, moses=bool(start.moses))
    return start


def _redraft(folder: Path, recipe: Recipe) -> AnyStart:
    """A combination's first member stands for it."""
    config = ModelConfig.read(folder)
    if config.kind == "combination" and config.weights:
        return _redraft(folder / MEMBERS_FOLDER / next(iter(config.weights)), recipe)
    if config.kind == "phrase-based":
        raise InputError(folder, "is a phrase-based model, which has no network to start from")
    moses = MosesPair.read(folder, config.languages) if config.preparation.moses else None
    is_same_task = config.languages.codes == recipe.languages.codes or not config.preparation.prefix
    preparation = config.preparation if is_same_task else Preparation(prefix=t5_prefix(recipe.languages))
    if config.kind == "gru":
        return Start(load_gru(folder), Tokenizer.of_folder(folder), preparation, moses)
    return Start(load_network(folder), Tokenizer.of_folder(folder), preparation, moses, config.aligns)


def _pretrained(folder: Path, recipe: Recipe) -> Start[Transformer]:
    settings = read_object(folder / CONFIG_FILE)
    try:
        if settings.get("model_type") == "marian":
            start = Start(load_marian(folder, settings), marian_tokenizer(folder), Preparation())
        elif settings.get("model_type") in ("t5", "mt5"):
            start = Start(
                load_t5(folder, settings),
                Tokenizer.read(folder / "spiece.model"),
                Preparation(prefix=t5_prefix(recipe.languages)),
            )
        else:
            raise InputError(recipe.base, f"is of the family '{settings.get('model_type')}', not T5 or Marian")
    except KeyError as error:
        raise InputError(recipe.base, f"its config or weights lack {error}") from error
    if len(start.tokenizer) > start.network.config.vocabulary:
        raise InputError(recipe.base, "its tokenizer has more pieces than its network")
    start.tokenizer = extend(start.network, start.tokenizer)
    shape = start.network.config
    is_t5_small = (shape.width, shape.inner_width, shape.heads, shape.decoder_layers, shape.gated) == _T5_SMALL
    if (is_t5_small and shape.layout == "t5") or any(map(recipe.stated, _ALIGNMENT_KEYS)):
        heads = [(recipe.alignment_layer, recipe.alignment_head), *recipe.next_word_heads]
        if any(layer >= shape.decoder_layers or head >= shape.heads for layer, head in heads):
            raise InputError(recipe.base, "has fewer layers or heads than the recipe's alignment settings need")
        start.network.config = replace(shape, **{key: getattr(recipe, key) for key in _ALIGNMENT_KEYS})
        start.aligns = True
    return start


def _scratch(recipe: Recipe, sample: Sequence[Example]) -> Start[Transformer]:
    sources = [example.source for example in sample]
    targets = [text for example in sample for text in (example.draft, example.reference) if text]
    moses = None
    if recipe.moses:
        moses = MosesPair(*map(Moses.learnt, recipe.languages.codes, (sources, targets)))
        sources, targets = list(map(moses.source.prepared, sources)), list(map(moses.target.prepared, targets))
    tokenizer = learnt_tokenizer([*sources, *targets], recipe.vocabulary)
    config = TransformerConfig(
        vocabulary=len(tokenizer),
        width=recipe.width,
        inner_width=recipe.inner_width,
        heads=recipe.heads,
        head_width=recipe.width // recipe.heads,
        encoder_layers=recipe.layers,
        decoder_layers=recipe.layers,
        norm_epsilon=1e-5,
        layout="vaswani",
        embedding_scale=recipe.width**0.5,
    )
    return Start(Transformer(config), tokenizer, Preparation(), moses)
