"""A redraft Transformer that writes for thousands of segments at once, through PyTorch."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch

from redraft.learning.networks.greedy import greedy_outputs
from redraft.learning.networks.transformer import Transformer
from redraft.learning.training.architecture import Architecture
from redraft.models.config import ModelConfig
from redraft.models.seq2seq.prompts import Prompt, build_prompt
from redraft.models.seq2seq.tokenizer import Tokenizer

_MOST_PIECES = 1000
# For each piece of a batch, unit of width and decoder layer. That is about twice what a piece takes.
_BYTES = 128
_CPU_MEMORY = 2**32


class GpuWriter:
    """A `Write`. It computes as training does: in bfloat16 if the GPU can."""

    def __init__(self, folder: Path, device: str = "cuda") -> None:
        network = Architecture.read(folder)
        assert isinstance(network, Transformer)
        self._network, self._device = network.to(device).eval(), device
        self._tokenizer, self._preparation = Tokenizer.of_folder(folder), ModelConfig.read(folder).preparation
        self._is_mixed = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        memory = torch.cuda.mem_get_info()[0] if device == "cuda" else _CPU_MEMORY
        self._batch_pieces = memory // (_BYTES * network.config.width * network.config.decoder_layers)

    def __call__(self, segments: Sequence[tuple[str, str]]) -> list[str]:
        tokenizer, texts = self._tokenizer, [""] * len(segments)
        prompts = [build_prompt(tokenizer, self._preparation, source, (), draft) for source, draft in segments]
        for batch in self._batches(prompts):
            own = [prompts[at] for at in batch]
            with torch.autocast(self._device, torch.bfloat16, enabled=self._is_mixed):
                outputs = greedy_outputs(self._network, own, tokenizer.start, tokenizer.end, 2 * _length(own[-1]) + 10)
            for at, output in zip(batch, outputs, strict=True):
                if output and tokenizer.unknown not in output:
                    texts[at] = tokenizer.decode(output)
        return texts

    def _batches(self, prompts: Sequence[Prompt]) -> Iterator[list[int]]:
        """The numbers of prompts of like length, the longest last."""
        batch: list[int] = []
        for length, at in sorted((_length(prompt), at) for at, prompt in enumerate(prompts)):
            if length > _MOST_PIECES:
                break
            if batch and (len(batch) + 1) * length > self._batch_pieces:
                yield batch
                batch = []
            batch.append(at)
        if batch:
            yield batch


def _length(prompt: Prompt) -> int:
    return len(prompt.pieces) + len(prompt.draft)
