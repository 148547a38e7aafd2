"""Starting a Transformer from a pretrained Marian checkpoint, such as those of OPUS-MT."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from redraft.core.errors import InputError
from redraft.learning.networks.pretrained import filled, is_tied, read_encoder_decoder
from redraft.learning.networks.transformer import Transformer
from redraft.models.seq2seq.shape import TransformerConfig

_RENAMES = [
    (r"^model\.", ""),
    (r"^final_logits_bias", "output_bias"),
    (r"\.layers\.", "_layers."),
    (r"self_attn", "attention"),
    (r"encoder_attn", "cross_attention"),
    (r"final_layer_norm", "feed_forward_norm"),
    (r"_layer_norm", "_norm"),
    (r"fc1", "feed_forward.up"),
    (r"fc2", "feed_forward.down"),
    (r"out_proj", "output"),
    *((rf"\.{name[0]}_proj", f".{name}") for name in ("query", "key", "value")),
]


def load_marian(folder: Path, settings: Mapping[str, Any]) -> Transformer:
    if not settings.get("share_encoder_decoder_embeddings", True):
        raise InputError(folder, "has a vocabulary for each language, so its encoder could not read a draft")
    width, heads = settings["d_model"], settings["encoder_attention_heads"]
    if settings["decoder_attention_heads"] != heads:
        raise InputError(folder, "its encoder and decoder have different numbers of heads")
    weights = read_encoder_decoder(folder, _RENAMES)
    config = TransformerConfig(
        vocabulary=settings["vocab_size"],
        width=width,
        inner_width=settings["encoder_ffn_dim"],
        heads=heads,
        head_width=width // heads,
        encoder_layers=settings["encoder_layers"],
        decoder_layers=settings["decoder_layers"],
        norm_epsilon=1e-5,
        layout="vaswani",
        activation=settings.get("activation_function", "gelu"),
        embedding_scale=width**0.5 if settings.get("scale_embedding") else 1.0,
        tied_output=is_tied(weights),
    )
    return filled(folder, config, {"output_bias": torch.zeros(config.vocabulary)} | weights)
