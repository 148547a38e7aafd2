"""What training starts from: a redraft model, a pretrained T5 or Marian, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from redraft.core.errors import InputError, RedraftError
from redraft.core.language_tags import DEFAULT_PAIR, Languages, language_code
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.json_files import read_object
from redraft.learning.networks.marian import load_marian
from redraft.learning.networks.t5 import load_t5, t5_prefix
from redraft.learning.networks.transformer import Network, Transformer
from redraft.learning.training.recipe import Recipe
from redraft.learning.training.vocabulary import extend, learnt_tokenizer, marian_tokenizer, t5_tokenizer
from redraft.models.config import CONFIG_FILE, ModelConfig, Preparation
from redraft.models.folder import MEMBERS_FOLDER, find_folder
from redraft.models.kinds import training_of
from redraft.models.seq2seq.moses import Moses, MosesPair
from redraft.models.seq2seq.shape import TransformerConfig
from redraft.models.seq2seq.tokenizer import Tokenizer

SCRATCH, AUTO = "scratch", "auto"

_ALIGNMENT_KEYS = ("alignment_layer", "alignment_head", "next_word_heads")
_T5_SMALL = (512, 2048, 8, 6, False)


@dataclass(slots=True)
class Start:
    """A network, and all that turns text into its input."""

    network: Network
    tokenizer: Tokenizer
    preparation: Preparation
    moses: MosesPair | None = None
    aligns: bool = False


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


def load_base(recipe: Recipe, sample: Sequence[Example]) -> Start:
    """From scratch, the vocabulary is learnt from the sample."""
    if recipe.base == SCRATCH:
        return _scratch(recipe, sample)
    try:
        folder = find_folder(recipe.base)
    except InputError as error:
        raise RedraftError(f"{error}; name a model to start from with --base") from error
    load = _redraft if "format_version" in read_object(folder / CONFIG_FILE) else _pretrained
    return load(folder, recipe)


def _redraft(folder: Path, recipe: Recipe) -> Start:
    """A combination's first member stands for it."""
    config = ModelConfig.read(folder)
    if config.kind == "combination" and config.weights:
        return _redraft(folder / MEMBERS_FOLDER / next(iter(config.weights)), recipe)
    if config.kind in ("phrase-based", "combination"):
        raise InputError(folder, f"is a {config.kind} model, which has no network to start from")
    is_same_task = config.languages.codes == recipe.languages.codes or not config.preparation.prefix
    preparation = config.preparation if is_same_task else Preparation(prefix=t5_prefix(recipe.languages))
    network = training_of(config.kind).read(folder)
    return Start(network, Tokenizer.of_folder(folder), preparation, MosesPair.read(folder, config), config.aligns)


def _pretrained(folder: Path, recipe: Recipe) -> Start:
    settings = read_object(folder / CONFIG_FILE)
    try:
        if settings.get("model_type") == "marian":
            network, tokenizer, prefix = load_marian(folder, settings), marian_tokenizer(folder), ""
        elif settings.get("model_type") in ("t5", "mt5"):
            network, tokenizer, prefix = load_t5(folder, settings), t5_tokenizer(folder), t5_prefix(recipe.languages)
        else:
            raise InputError(recipe.base, f"is of the family '{settings.get('model_type')}', not T5 or Marian")
    except KeyError as error:
        raise InputError(recipe.base, f"its files lack {error}") from error
    if len(tokenizer) > network.config.vocabulary:
        raise InputError(recipe.base, "its tokenizer has more pieces than its network")
    start = Start(network, extend(network, tokenizer), Preparation(prefix=prefix))
    shape = network.config
    is_t5_small = (shape.width, shape.inner_width, shape.heads, shape.decoder_layers, shape.gated) == _T5_SMALL
    if (is_t5_small and shape.layout == "t5") or any(map(recipe.stated, _ALIGNMENT_KEYS)):
        heads = [(recipe.alignment_layer, recipe.alignment_head), *recipe.next_word_heads]
        if any(layer >= shape.decoder_layers or head >= shape.heads for layer, head in heads):
            raise InputError(recipe.base, "has fewer layers or heads than the recipe's alignment settings need")
        network.config = replace(shape, **{key: getattr(recipe, key) for key in _ALIGNMENT_KEYS})
        start.aligns = True
    return start


def _scratch(recipe: Recipe, sample: Sequence[Example]) -> Start:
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
