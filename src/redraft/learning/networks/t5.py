"""Starting a Transformer from a pretrained T5 checkpoint."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from babel.core import Locale

from redraft.core.language_tags import Languages
from redraft.learning.networks.pretrained import filled, is_tied, read_encoder_decoder
from redraft.learning.networks.transformer import Transformer
from redraft.models.seq2seq.shape import TransformerConfig

_RENAMES = [
    (r"^(\w+)\.block\.0\.layer\.0\.SelfAttention\.relative_attention_bias", r"\1_positions.table"),
    (r"\.final_layer_norm", "_norm"),
    (r"^(encoder.*)layer\.1\.layer_norm|^(decoder.*)layer\.2\.layer_norm", r"\1\2feed_forward_norm"),
    (r"layer\.0\.layer_norm", "attention_norm"),
    (r"layer\.1\.layer_norm", "cross_attention_norm"),
    (r"layer\.0\.SelfAttention", "attention"),
    (r"layer\.1\.EncDecAttention", "cross_attention"),
    (r"layer\.\d\.DenseReluDense\.wi(_0)?\.", "feed_forward.up."),
    (r"layer\.\d\.DenseReluDense\.wi_1\.", "feed_forward.gate."),
    (r"layer\.\d\.DenseReluDense\.wo\.", "feed_forward.down."),
    (r"\.block\.", "_layers."),
    *((rf"\.{name[0]}\.", f".{name}.") for name in ("query", "key", "value", "output")),
]


def load_t5(folder: Path, settings: Mapping[str, Any]) -> Transformer:
    """The original T5, and those with gated blocks and an output layer of their own: T5 1.1, Flan-T5 and mT5."""
    weights = read_encoder_decoder(folder, _RENAMES)
    projection = settings.get("feed_forward_proj", "relu")
    # Newer versions of transformers tie the layers of any T5 that they make, and say separately whether to scale.
    is_original = settings.get("scale_decoder_outputs", settings.get("tie_word_embeddings", True))
    is_scaled = is_original and settings["model_type"] == "t5"
    if is_scaled and not is_tied(weights):
        weights["output_embedding.weight"] *= settings["d_model"] ** -0.5
    config = TransformerConfig(
        vocabulary=settings["vocab_size"],
        width=settings["d_model"],
        inner_width=settings["d_ff"],
        heads=settings["num_heads"],
        head_width=settings["d_kv"],
        encoder_layers=settings["num_layers"],
        decoder_layers=settings.get("num_decoder_layers") or settings["num_layers"],
        position_buckets=settings["relative_attention_num_buckets"],
        max_distance=settings.get("relative_attention_max_distance", 128),
        norm_epsilon=settings["layer_norm_epsilon"],
        activation="gelu_new" if projection == "gated-gelu" else projection.removeprefix("gated-"),
        gated=projection.startswith("gated-"),
        tied_output=is_scaled and is_tied(weights),
    )
    return filled(folder, config, weights)


def t5_prefix(languages: Languages) -> str:
    source, target = (Locale("en").languages.get(code, code) for code in languages.codes)
    return f"translate {source} to {target}:"
