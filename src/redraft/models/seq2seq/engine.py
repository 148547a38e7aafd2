"""Running a Transformer: on all cores for a segment that is alone, and in batches on one core each for many."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from redraft.core.arrays import Floats
from redraft.core.cores import usable_cores
from redraft.core.errors import InputError
from redraft.core.once import once
from redraft.core.options import Device
from redraft.models.config import CONFIG_FILE, ModelConfig
from redraft.models.folder import WEIGHT_PARTS, read_weights
from redraft.models.scheduling import BATCH, Batcher, in_background, is_crowded
from redraft.models.seq2seq.calls import SHORTLIST, Cache, Calls, Decoded, DecoderRequest
from redraft.models.seq2seq.embeddings import Embeddings
from redraft.models.seq2seq.prompts import Prompt
from redraft.models.seq2seq.protocols import Choices, Pieces
from redraft.models.seq2seq.shape import Factor, TransformerConfig
from redraft.models.seq2seq.shortlist import read_shortlist

# The operators of one segment are too small to share among more.
_MOST_THREADS = 8


class Engine:
    def __init__(self, folder: Path, config: ModelConfig, device: Device, int8: bool) -> None:
        self.weights = {name: array for part in WEIGHT_PARTS for name, array in read_weights(folder, part).items()}
        try:
            self.shape = TransformerConfig(**config.network)
            self.embeddings = Embeddings(self.shape, self.weights)
            self._check_shape()
        except (TypeError, LookupError, ValueError) as error:
            raise InputError(folder / CONFIG_FILE, "its 'network' does not fit the weights") from error
        self._shortlist = read_shortlist(folder, self.shape.vocabulary)
        self._short_columns = {piece: column for column, piece in enumerate(self._shortlist)}
        for part in ("int8", "scale") if self._shortlist else ():
            whole = self.weights[f"{self.shape.output_layer}.{part}"]
            self.weights[f"{SHORTLIST}.{part}"] = whole.take(self._shortlist, axis=-1)
        # Each kind of calls holds a copy of the weights, and so is opened only when it is needed.
        calls = partial(Calls, self.shape, self.weights, device, int8)
        self._for_one = once(lambda: calls(threads=min(usable_cores(), _MOST_THREADS), batch=1))
        self._for_many = once(lambda: calls(threads=1, batch=BATCH))
        self._encoder, self._decoder = Batcher(self._encode_batch, 1), Batcher(self._decode_batch, BATCH)

    def expect_many(self) -> None:
        """Get ready on a free core, while the first segments wait for their word lists."""
        in_background(self._for_many)

    def encode(self, prompt: Prompt) -> Cache:
        """What the decoder attends to."""
        parts = {"encoder": (prompt.pieces, prompt.factors)}
        if self.shape.draft_encoder:
            parts["encoder_draft"] = prompt.draft, (Factor.DRAFT,) * len(prompt.draft)
        inputs = {}
        for name, (pieces, factors) in parts.items():
            positions = np.arange(len(pieces))
            inputs[name] = self.embeddings.states(pieces, positions, factors)[None]
            inputs[f"{name}_bias"] = self.embeddings.bias(name, positions, positions)
        return self._encoder(inputs) if is_crowded() else self._for_one().encode(inputs)

    def decode(self, request: DecoderRequest) -> Decoded:
        return self._decoder(request) if is_crowded() else self._for_one().decode([request])[0]

    def logits(self, decoded: Decoded) -> Iterator[Floats]:
        """The products become logits in place. Row by row, that fits into the cache."""
        bias = self.weights.get("output_bias")
        for row, peak in zip(decoded.products, decoded.peaks, strict=True):
            row *= peak
            yield row if bias is None else np.add(row, bias, out=row)

    def are_shortlisted(self, pieces: Iterable[int]) -> bool:
        return all(piece in self._short_columns for piece in pieces)

    def choices(self, decoded: Decoded, draft: Pieces, is_shortlisted: bool) -> Choices:
        """Without a bias, the products have the order of the logits, and only the draft's columns need their peaks."""
        rows, peaks = decoded.products, decoded.peaks
        if (bias := self.weights.get("output_bias")) is not None:
            rows, peaks = rows * peaks + (bias[self._shortlist] if is_shortlisted else bias), np.ones_like(peaks)
        best = rows.argmax(axis=1)
        columns = [self._short_columns[piece] for piece in draft] if is_shortlisted else list(draft)
        behind = (rows[np.arange(len(rows)), best][:, None] - rows[:, columns]) * peaks
        return Choices([self._shortlist[column] for column in best] if is_shortlisted else best.tolist(), behind)

    def attention(self, decoded: Decoded, memory: Cache, layer: int, head: int) -> Floats:
        """Of each new piece to the prompt. The graph's fused operators do not give it out."""
        queries = decoded.queries[layer].reshape(-1, self.shape.heads, self.shape.head_width)[:, head]
        scores = np.einsum("qd,kd->qk", queries, memory[2 * layer][0, head]) * self.shape.attention_scale
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares: Floats = weights / weights.sum(axis=1, keepdims=True)
        return shares

    def _check_shape(self) -> None:
        shape = self.shape
        for stack, layers in (("encoder", shape.encoder_layers), ("decoder", shape.decoder_layers)):
            query = self.weights[f"{stack}_layers.{layers - 1}.attention.query.int8"]
            query.reshape(shape.width, shape.heads, shape.head_width)

    def _encode_batch(self, batch: Sequence[dict[str, Floats]]) -> list[Cache]:
        return list(map(self._for_many().encode, batch))

    def _decode_batch(self, batch: Sequence[DecoderRequest]) -> list[Decoded]:
        return self._for_many().decode(batch)
