"""The network and tokenizer that training starts from."""

from dataclasses import replace
from os import PathLike
from typing import Any

import torch
from sentencepiece import sentencepiece_model_pb2

from redraft.errors import InputError
from redraft.formats.files import TextFile
from redraft.networks.quantisation import dequantised
from redraft.networks.t5 import load_t5
from redraft.networks.transformer import Transformer, TransformerConfig
from redraft.runtime.config import CONFIG_FILE, ModelConfig
from redraft.runtime.folder import TOKENIZER_FILE, WEIGHT_PARTS, find_folder, read_weights
from redraft.runtime.tokenizer import Marker, Tokenizer
from redraft.training.recipe import Recipe


def load_network(model: str | PathLike[str] | None = None) -> Transformer:
    """A redraft model's network in PyTorch, with its int8 weights turned back into floats."""
    folder = find_folder(model)
    config = TransformerConfig(**ModelConfig.read(folder).network)
    parts = (read_weights(folder / f"{part}.safetensors") for part in WEIGHT_PARTS)
    return dequantised(config, {name: torch.from_numpy(array) for part in parts for name, array in part.items()})


def load_base(recipe: Recipe) -> tuple[Transformer, Tokenizer]:
    """A redraft model as it is, or a T5 model with a vocabulary that can spell anything."""
    folder = find_folder(recipe.base)
    if '"format_version"' in TextFile.read(folder / CONFIG_FILE).text:
        return load_network(folder), Tokenizer.read(folder / TOKENIZER_FILE)
    network, tokenizer = _extended(load_t5(folder), Tokenizer.read(folder / "spiece.model"))
    shape, layer, head = network.config, recipe.alignment_layer, recipe.alignment_head
    if any(
        at >= shape.decoder_layers or index >= shape.heads for at, index in [(layer, head), *recipe.next_word_heads]
    ):
        raise InputError(recipe.base, "has fewer layers or heads than the recipe's alignment settings need")
    network.config = replace(shape, alignment_layer=layer, alignment_head=head, next_word_heads=recipe.next_word_heads)
    return network, tokenizer


def _extended(network: Transformer, tokenizer: Tokenizer) -> tuple[Transformer, Tokenizer]:
    """Add the markers, the capitals that T5 lacks, and byte fallback."""
    messages: Any = sentencepiece_model_pb2
    proto, kinds = messages.ModelProto.FromString(tokenizer.model), messages.ModelProto.SentencePiece
    table = network.embedding.weight.detach()
    known = {piece.piece: table[index] for index, piece in enumerate(proto.pieces)}
    rows = list(known.values())
    lowest = min(piece.score for piece in proto.pieces)

    def add(piece: str, kind: int, row: torch.Tensor) -> None:
        proto.pieces.add(piece=piece, score=lowest, type=kind)
        rows.append(row)

    # T5's last sentinels marked spans in pretraining, which is close to the markers' job.
    for index, marker in enumerate(Marker):
        add(marker.value, kinds.CONTROL, table[min(len(known) + 99, len(table) - 1) - index])
    letters = [piece for piece in known if len(piece) == 1 and piece.islower()]
    to_capital = [known[letter.upper()] - known[letter] for letter in letters if letter.upper() in known]
    for letter in letters:
        if letter.upper() not in known and len(letter.upper()) == 1 and to_capital:
            add(letter.upper(), kinds.NORMAL, known[letter] + torch.stack(to_capital).mean(0))
    characters = torch.stack([row for piece, row in known.items() if len(piece) == 1])
    generator = torch.Generator().manual_seed(0)
    for byte in range(256):
        noise = torch.randn(table.shape[1], generator=generator)
        add(f"<0x{byte:02X}>", kinds.BYTE, characters.mean(0) + characters.std(0) * noise / 2)
    proto.trainer_spec.byte_fallback = True
    proto.trainer_spec.vocab_size = len(rows)
    network.embedding = torch.nn.Embedding.from_pretrained(torch.stack(rows))  # type: ignore[no-untyped-call]
    network.config = replace(network.config, vocabulary=len(rows))
    return network, Tokenizer(proto.SerializeToString())
