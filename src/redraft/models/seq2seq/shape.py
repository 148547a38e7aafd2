"""The shape of a Transformer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal


@dataclass(frozen=True, slots=True)
class TransformerConfig:
    """The layout `t5` has RMS norms before each block, relative positions and no biases.

    The layout `vaswani`, which is Marian's and fairseq's, has layer norms after each block, sinusoids and biases.
    """

    vocabulary: int
    width: int
    inner_width: int
    heads: int
    head_width: int
    encoder_layers: int
    decoder_layers: int
    position_buckets: int = 32
    max_distance: int = 128
    norm_epsilon: float = 1e-6
    alignment_layer: int = 0
    alignment_head: int = 0
    # Layer and head of those heads that attend to what is to be translated next.
    next_word_heads: Sequence[Sequence[int]] = ((0, 0),)
    layout: Literal["t5", "vaswani"] = "t5"
    activation: str = "relu"
    gated: bool = False
    embedding_scale: float = 1.0
    tied_output: bool = True
    draft_encoder: bool = False
    factor_width: int = 0
    # Above 0, this is a Levenshtein Transformer that can put so many pieces into one gap.
    most_insertions: int = 0

    @property
    def attention_scale(self) -> float:
        """T5 has the scaling of the scores folded into its weights."""
        return 1.0 if self.layout == "t5" else float(self.head_width**-0.5)

    @property
    def output_layer(self) -> str:
        """The name of its weights."""
        return "embedding" if self.tied_output else "output_embedding"

    def buckets(self, bidirectional: bool) -> list[int]:
        """T5's bucket for each offset of a key from its query, within `max_distance`. They widen logarithmically."""
        count = self.position_buckets // (1 + bidirectional)
        exact = count // 2

        def bucket(distance: int) -> int:
            if distance < exact:
                return distance
            share = math.log(distance / exact) / math.log(self.max_distance / exact)
            return min(exact + int(share * (count - exact) + 1e-9), count - 1)

        offsets = range(-self.max_distance, self.max_distance + 1)
        return [bucket(-offset) if offset <= 0 else bidirectional * (count + bucket(offset)) for offset in offsets]


class Factor(IntEnum):
    """What a piece of a network's input belongs to (Wan et al. 2020, section 4.1)."""

    SOURCE = 0
    SOURCE_TERM = 1
    TARGET_TERM = 2
    DRAFT = 3
