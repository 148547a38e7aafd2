"""The order in which training takes its examples, and their tensors."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from redraft.learning.networks.transformer import PADDING
from redraft.learning.training.encoding import Store
from redraft.learning.training.recipe import Recipe


class Plan:
    """The batches of some epochs, as numbers of examples. Those of a batch are of like length, and need little padding.

    An example that is in several of the `parts` is upsampled.
    """

    def __init__(self, store: Store, parts: Sequence[range], epochs: float, recipe: Recipe) -> None:
        self._store, self._parts, self._epochs, self._recipe = store, parts, epochs, recipe
        self._windows = math.ceil(sum(map(len, parts)) / recipe.shuffle_window)

    def __iter__(self) -> Iterator[list[int]]:
        rng = random.Random(self._recipe.seed)
        for epoch in range(math.ceil(self._epochs)):
            share = min(self._epochs - epoch, 1)
            for window in range(self._windows):
                batches = self._batches(self._window(window, epoch), rng)
                yield from islice(batches, math.ceil(share * len(batches)))

    def _window(self, window: int, epoch: int) -> list[int]:
        """Every so-manieth example of all the data, so that a sorted corpus is mixed too."""
        shifted = (
            part[(window + epoch + index) % self._windows :: self._windows] for index, part in enumerate(self._parts)
        )
        return [number for part in shifted for number in part]

    def _batches(self, numbers: list[int], rng: random.Random) -> list[list[int]]:
        inputs, outputs = self._store.input_lengths, self._store.output_lengths
        batches: list[list[int]] = []
        for number in sorted(rng.sample(numbers, len(numbers)), key=lambda at: (inputs[at] // 6, outputs[at])):
            if not batches or (len(batches[-1]) + 1) * (inputs[number] + outputs[number]) > self._recipe.batch_pieces:
                batches.append([])
            batches[-1].append(number)
        return rng.sample(batches, len(batches))


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=PADDING).to(device)
