"""An encoder folder's `config.json`."""

from pathlib import Path
from typing import Literal

from pydantic import PositiveInt, ValidationError

from redraft.core.errors import InputError
from redraft.formats.fields import describe
from redraft.formats.json_files import read_object
from redraft.models.config import CONFIG_FILE, Strict
from redraft.models.seq2seq.shape import TransformerConfig

FORMAT_VERSION = 1
KIND = "encoder"


class EncoderConfig(Strict):
    """The lower layers read pieces, and their states align words. Two stacks stand on them.

    The upper layers are the rest of the pretrained model, and give a sentence's meaning. The parser's read words.
    """

    format_version: int = FORMAT_VERSION
    kind: Literal["encoder"] = "encoder"
    width: PositiveInt
    inner_width: PositiveInt
    heads: PositiveInt
    norm_epsilon: float
    lower_layers: PositiveInt
    upper_layers: PositiveInt
    parser_layers: PositiveInt
    # The languages that the parser has learnt, and the values of each feature, in the order of their weights.
    languages: list[str]
    features: dict[str, list[str]]

    @property
    def layer_shape(self) -> TransformerConfig:
        """BERT's layers are those of the original Transformer's encoder, with another activation."""
        return TransformerConfig(
            vocabulary=0,
            width=self.width,
            inner_width=self.inner_width,
            heads=self.heads,
            head_width=self.width // self.heads,
            encoder_layers=self.lower_layers,
            decoder_layers=0,
            norm_epsilon=self.norm_epsilon,
            layout="vaswani",
            activation="gelu",
        )

    @property
    def feature_columns(self) -> dict[str, slice]:
        """Where each feature's values stand in the parser's output."""
        columns, start = {}, 0
        for name, values in self.features.items():
            columns[name] = slice(start, start + len(values))
            start += len(values)
        return columns

    @classmethod
    def read(cls, folder: Path) -> "EncoderConfig":
        path = folder / CONFIG_FILE
        fields = read_object(path)
        if isinstance(version := fields.get("format_version"), int) and version > FORMAT_VERSION:
            raise InputError(path, f"encoder format {version} needs a newer redraft; this one reads {FORMAT_VERSION}")
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise InputError(path, describe(error)) from error


def is_encoder(folder: Path) -> bool:
    return read_object(folder / CONFIG_FILE).get("kind") == KIND
