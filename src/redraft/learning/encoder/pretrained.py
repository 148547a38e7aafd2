"""The frozen parts of an encoder folder, from a pretrained BERT with XLM-R's pieces."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save
from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2
from torch import Tensor, nn

from redraft.core.errors import InputError
from redraft.formats.json_files import read_object
from redraft.learning.networks.layers import EncoderLayer
from redraft.learning.networks.pretrained import read_renamed
from redraft.learning.networks.quantisation import quantised
from redraft.models.config import CONFIG_FILE
from redraft.models.encoder.config import EncoderConfig
from redraft.models.encoder.pieces import PIECES_FILE

_MESSAGES: Any = sentencepiece_model_pb2
_RENAMES = [
    (r"^bert\.", ""),
    (r"^encoder\.layer\.", ""),
    (r"attention\.self\.", "attention."),
    (r"attention\.output\.dense", "attention.output"),
    (r"attention\.output\.LayerNorm", "attention_norm"),
    (r"intermediate\.dense", "feed_forward.up"),
    (r"output\.dense", "feed_forward.down"),
    (r"output\.LayerNorm", "feed_forward_norm"),
]
# <unk>, <s> and </s> have these rows in the embedding. Every other piece has the row after its number.
_SPECIAL_ROWS = [3, 0, 2]
# Five bits. The embedding is the largest part, and a wheel compresses what is left of each byte.
_LARGEST_IN_EMBEDDING = 15


class Pretrained:
    def __init__(self, folder: Path) -> None:
        self._folder, self.shape = folder, read_object(folder / CONFIG_FILE)
        if self.shape.get("model_type") != "bert" or not (folder / "sentencepiece.bpe.model").exists():
            raise InputError(folder, "is not a BERT with XLM-R's pieces, as the multilingual MiniLM models are")
        self._weights = read_renamed(folder, _RENAMES)

    def layers(self, config: EncoderConfig, first: int, count: int) -> nn.ModuleList:
        layers = nn.ModuleList(EncoderLayer(config.layer_shape) for _ in range(count))
        for index, layer in enumerate(layers, start=first):
            layer.load_state_dict({name: self._weights[f"{index}.{name}"] for name in layer.state_dict()})
        return layers

    def frozen_files(self, config: EncoderConfig, texts: Iterable[str], most_pieces: int) -> dict[str, bytes]:
        weights = self._weights
        lower = quantised(nn.ModuleDict({"lower": self.layers(config, 0, config.lower_layers)}))
        lower |= {f"embedding_norm.{part}": weights[f"embeddings.LayerNorm.{part}"] for part in ("weight", "bias")}
        upper = quantised(nn.ModuleDict({"upper": self.layers(config, config.lower_layers, config.upper_layers)}))
        tokenizer, kept = _pruned((self._folder / "sentencepiece.bpe.model").read_bytes(), texts, most_pieces)
        rows = [*_SPECIAL_ROWS, *(number + 1 for number in kept[len(_SPECIAL_ROWS) :])]
        embedding = int8_rows("pieces", weights["embeddings.word_embeddings.weight"][rows], _LARGEST_IN_EMBEDDING)
        first_sentence = weights["embeddings.token_type_embeddings.weight"][0]
        embedding["positions"] = weights["embeddings.position_embeddings.weight"] + first_sentence
        parts = {"embedding": embedding, "lower": lower, "upper": upper}
        return {PIECES_FILE: tokenizer} | {f"{name}.safetensors": save(tensors) for name, tensors in parts.items()}


def int8_rows(name: str, table: Tensor, largest: int) -> dict[str, Tensor]:
    scale = table.abs().amax(dim=1).clamp(min=1e-8) / largest
    return {f"{name}.int8": (table / scale[:, None]).round().to(torch.int8), f"{name}.scale": scale}


def _pruned(model: bytes, texts: Iterable[str], most: int) -> tuple[bytes, list[int]]:
    """A tokenizer with all characters, the pieces that the texts use and the commonest others; and their numbers."""
    processor, proto = SentencePieceProcessor(model_proto=model), _MESSAGES.ModelProto.FromString(model)
    used = Counter(number for text in texts for number in processor.encode(text))
    pieces = list(proto.pieces)

    def priority(number: int) -> tuple[bool, bool, float]:
        return number < len(_SPECIAL_ROWS), number in used or len(pieces[number].piece) == 1, pieces[number].score

    kept = sorted(sorted(range(len(pieces)), key=priority, reverse=True)[:most])
    pruned = _MESSAGES.ModelProto(
        trainer_spec=proto.trainer_spec, normalizer_spec=proto.normalizer_spec, pieces=[pieces[at] for at in kept]
    )
    pruned.trainer_spec.vocab_size = len(kept)
    return bytes(pruned.SerializeToString()), kept
