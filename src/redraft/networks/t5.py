"""Starting a Transformer from a pretrained T5 checkpoint."""

import json
import re
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file

from redraft.errors import InputError
from redraft.networks.transformer import Transformer, TransformerConfig

_RENAMES = [
    (r"^shared", "embedding"),
    (r"^(\w+)\.block\.0\.layer\.0\.SelfAttention\.relative_attention_bias", r"\1_positions.table"),
    (r"\.final_layer_norm", "_norm"),
    (r"^(encoder.*)layer\.1\.layer_norm|^(decoder.*)layer\.2\.layer_norm", r"\1\2feed_forward_norm"),
    (r"layer\.0\.layer_norm", "attention_norm"),
    (r"layer\.1\.layer_norm", "cross_attention_norm"),
    (r"layer\.0\.SelfAttention", "attention"),
    (r"layer\.1\.EncDecAttention", "cross_attention"),
    (r"layer\.\d\.DenseReluDense\.wi\.", "feed_forward.up."),
    (r"layer\.\d\.DenseReluDense\.wo\.", "feed_forward.down."),
    (r"\.block\.", "_layers."),
    *((rf"\.{name[0]}\.", f".{name}.") for name in ("query", "key", "value", "output")),
]


def load_t5(folder: Path) -> Transformer:
    """Read a Hugging Face folder of the original T5 family, with safetensors weights."""
    try:
        settings = json.loads((folder / "config.json").read_bytes())
        if settings.get("model_type") != "t5" or settings.get("feed_forward_proj", "relu") != "relu":
            raise InputError(folder, "is not a model of the original T5 family, such as google-t5/t5-small")
        weights = {_renamed(name): tensor for name, tensor in load_file(folder / "model.safetensors").items()}
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(folder, f"the pretrained model cannot be read: {error}") from error
    network = Transformer(
        TransformerConfig(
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
        )
    )
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    return network


def _renamed(name: str) -> str:
    for pattern, replacement in _RENAMES:
        name = re.sub(pattern, replacement, name)
    return name
