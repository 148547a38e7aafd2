"""Tokenizers that can spell anything and have the markers: a pretrained model's, extended, or a new one."""

import io
import re
from base64 import b64decode
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from sentencepiece import SentencePieceTrainer, sentencepiece_model_pb2
from torch import Tensor, nn

from redraft.core.errors import InputError, RedraftError
from redraft.formats.json_files import read_object
from redraft.learning.networks.transformer import Transformer
from redraft.models.seq2seq.tokenizer import Marker, Tokenizer

_MESSAGES: Any = sentencepiece_model_pb2
_KINDS = _MESSAGES.ModelProto.SentencePiece
_SPECIAL = {"<unk>": _KINDS.UNKNOWN, "</s>": _KINDS.CONTROL, "<pad>": _KINDS.CONTROL}
_T5_SENTINELS = 100


def learnt_tokenizer(texts: Iterable[str], size: int) -> Tokenizer:
    """Joint BPE of at most `size` pieces."""
    model = io.BytesIO()
    try:
        SentencePieceTrainer.train(
            sentence_iterator=iter(texts),
            model_writer=model,
            model_type="bpe",
            vocab_size=size,
            hard_vocab_limit=False,
            byte_fallback=True,
            control_symbols=[marker.value for marker in Marker],
            normalization_rule_name="identity",
            pad_id=0,
            eos_id=1,
            unk_id=2,
            bos_id=-1,
            minloglevel=2,
        )
    except RuntimeError as error:
        raise RedraftError(f"the data has too many characters for a 'vocabulary' of {size}; raise it") from error
    return Tokenizer(model.getvalue())


def marian_tokenizer(folder: Path) -> Tokenizer:
    """Marian numbers the pieces of its two SentencePiece models in a third file. Here each model has them all."""
    numbers = read_object(folder / "vocab.json")
    if set(numbers.values()) != set(range(len(numbers))) or not numbers.keys() >= _SPECIAL.keys():
        raise InputError(folder / "vocab.json", f"must number its pieces without gaps, and have {', '.join(_SPECIAL)}")

    def renumbered(name: str) -> bytes:
        proto = _proto(Tokenizer.read(folder / name))
        scores = {piece.piece: piece.score for piece in proto.pieces if piece.type == _KINDS.NORMAL}
        lowest = min(scores.values())
        del proto.pieces[:]
        for piece in sorted(numbers, key=numbers.__getitem__):
            # A multilingual model's input opens with a word such as >>fra<<.
            is_tag = piece.startswith(">>") and piece.endswith("<<")
            kind = _KINDS.NORMAL if piece in scores or len(piece) == 1 or is_tag else _KINDS.UNUSED
            proto.pieces.add(
                piece="▁" * is_tag + piece, score=scores.get(piece, lowest), type=_SPECIAL.get(piece, kind)
            )
        return bytes(proto.SerializeToString())

    return Tokenizer(renumbered("target.spm"), Tokenizer(renumbered("source.spm")))


def t5_tokenizer(folder: Path) -> Tokenizer:
    """Since version 5, transformers saves the SentencePiece model only in the form of `tokenizer.json`."""
    if (folder / "spiece.model").exists():
        return Tokenizer.read(folder / "spiece.model")
    saved, proto = read_object(folder / "tokenizer.json"), _MESSAGES.ModelProto()
    for piece, score in saved["model"]["vocab"]:
        if re.fullmatch("<0x[0-9A-F]{2}>", piece):
            proto.pieces.add(piece=piece, score=score, type=_KINDS.BYTE)
            proto.trainer_spec.byte_fallback = True
        elif not piece.startswith("<extra_id_"):
            proto.pieces.add(piece=piece, score=score, type=_SPECIAL.get(piece, _KINDS.NORMAL))
    normaliser = saved["normalizer"] or {}
    for step in normaliser.get("normalizers", [normaliser]):
        proto.normalizer_spec.precompiled_charsmap += b64decode(step.get("precompiled_charsmap", ""))
    return Tokenizer(proto.SerializeToString())


def extend(network: Transformer, tokenizer: Tokenizer) -> Tokenizer:
    """Add the markers, the capitals that the vocabulary lacks, and byte fallback, each with a row in the network."""
    known = {piece.piece: index for index, piece in enumerate(_proto(tokenizer).pieces)}
    letters = [piece for piece in known if len(piece) == 1 and piece.islower() and len(piece.upper()) == 1]
    cased = [letter for letter in letters if letter.upper() in known]
    uncased = {letter.upper(): letter for letter in letters if letter not in cased and cased}
    new_bytes = [piece for byte in range(256) if (piece := f"<0x{byte:02X}>") not in known]

    def grown(table: Tensor) -> nn.Embedding:
        characters = table[[index for piece, index in known.items() if len(piece) == 1]]
        generator = torch.Generator().manual_seed(0)

        def like_a_character() -> Tensor:
            return characters.mean(0) + characters.std(0) * torch.randn(table.shape[1], generator=generator) / 2

        to_capital = [table[known[letter.upper()]] - table[known[letter]] for letter in cased]
        capitals = [table[known[letter]] + torch.stack(to_capital).mean(0) for letter in uncased.values()]
        byte_rows = [like_a_character() for _ in new_bytes]
        # T5's last sentinels marked spans in pretraining, which is close to the markers' job.
        last = min(len(known) + _T5_SENTINELS, len(table)) - 1
        markers = [
            table[last - at] if network.config.layout == "t5" else like_a_character() for at in range(len(Marker))
        ]
        rows = torch.stack([*table[: len(known)], *markers, *capitals, *byte_rows])
        return nn.Embedding(len(rows), table.shape[1], _weight=rows)

    def extended(old: Tokenizer) -> bytes:
        proto = _proto(old)
        lowest = min(piece.score for piece in proto.pieces)
        for pieces, kind in ((map(str, Marker), _KINDS.CONTROL), (uncased, _KINDS.NORMAL), (new_bytes, _KINDS.BYTE)):
            proto.pieces.extend(_KINDS(piece=piece, score=lowest, type=kind) for piece in pieces)
        proto.trainer_spec.byte_fallback = True
        proto.trainer_spec.vocab_size = len(proto.pieces)
        return bytes(proto.SerializeToString())

    network.embedding = grown(network.embedding.weight.detach())
    size = network.embedding.num_embeddings
    if network.output_embedding is not None:
        network.output_embedding = grown(network.output_embedding.weight.detach())
    if network.output_bias is not None:
        network.output_bias = nn.functional.pad(network.output_bias[: len(known)], (0, size - len(known)))
    network.config = replace(network.config, vocabulary=size)
    return Tokenizer(
        extended(tokenizer), None if tokenizer.source is tokenizer else Tokenizer(extended(tokenizer.source))
    )


def _proto(tokenizer: Tokenizer) -> Any:
    return _MESSAGES.ModelProto.FromString(tokenizer.model)
