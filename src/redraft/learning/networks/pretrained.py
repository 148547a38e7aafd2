"""Reading the weights of a Hugging Face folder."""

import pickle
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from redraft.core.errors import InputError
from redraft.learning.networks.layers import ACTIVATIONS
from redraft.learning.networks.transformer import Transformer
from redraft.models.seq2seq.shape import TransformerConfig


def read_renamed(folder: Path, renames: Iterable[tuple[str, str]]) -> dict[str, Tensor]:
    """Most Marian models come only as a PyTorch file, of which nothing but the tensors is loaded."""
    try:
        if files := sorted(folder.glob("model*.safetensors")):
            weights = {name: tensor for file in files for name, tensor in load_file(file).items()}
        else:
            weights = torch.load(folder / "pytorch_model.bin", "cpu", weights_only=True)
    except FileNotFoundError as error:
        raise InputError(folder, "has neither model.safetensors nor pytorch_model.bin") from error
    except (OSError, RuntimeError, EOFError, SafetensorError, pickle.UnpicklingError) as error:
        raise InputError(folder, f"the weights cannot be read: {str(error).partition('. ')[0]}") from error
    for pattern, replacement in renames:
        weights = {re.sub(pattern, replacement, name): tensor for name, tensor in weights.items()}
    return weights


def read_encoder_decoder(folder: Path, renames: Iterable[tuple[str, str]]) -> dict[str, Tensor]:
    weights = read_renamed(folder, (*renames, (r"^lm_head", "output_embedding")))
    # A layer is stored beside the shared embedding only if it may differ from it.
    embedding = weights.get("encoder.embed_tokens.weight", weights.get("shared.weight"))
    if embedding is None or not embedding.equal(weights.get("decoder.embed_tokens.weight", embedding)):
        raise InputError(folder, "its encoder and decoder do not share one embedding, which redraft needs")
    return {"output_embedding.weight": embedding} | weights | {"embedding.weight": embedding}


def is_tied(weights: Mapping[str, Tensor]) -> bool:
    return weights["embedding.weight"].equal(weights["output_embedding.weight"])


def filled(folder: Path, config: TransformerConfig, weights: Mapping[str, Tensor]) -> Transformer:
    if config.activation not in ACTIVATIONS:
        raise InputError(folder, f"the activation '{config.activation}' is not one of {', '.join(ACTIVATIONS)}")
    network = Transformer(config)
    for name, tensor in network.state_dict().items():
        if name not in weights or weights[name].numel() != tensor.numel():
            raise InputError(folder, f"the weights do not fit config.json: {name} is missing or has another size")
        tensor.copy_(weights[name].reshape(tensor.shape))
    return network
