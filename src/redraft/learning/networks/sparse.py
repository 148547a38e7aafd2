"""A feed-forward block that skips its inactive units. In a pretrained T5, the ReLU zeroes about 19 in 20."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag


class _Places(NamedTuple):
    """Where a sparse matrix has its values, row by row. `starts` has the first of each row."""

    rows: Tensor
    columns: Tensor
    starts: Tensor

    @classmethod
    def of(cls, rows: Tensor, columns: Tensor, height: int) -> "_Places":
        return cls(rows, columns, torch.searchsorted(rows, torch.arange(height)))

    def times(self, values: Tensor, dense: Tensor) -> Tensor:
        return embedding_bag(self.columns, dense, self.starts, mode="sum", per_sample_weights=values)

    def sampled(self, left: Tensor, right: Tensor) -> Tensor:
        """The values of `left @ right.T` at these places."""
        gradient = torch.ops.aten._embedding_bag_per_sample_weights_backward
        values: Tensor = gradient(left, right, self.columns, self.starts, self.rows, 0)
        return values


class _SparseFeedForward(torch.autograd.Function):
    """Of the six matrix products in a step of training, only the first is dense."""

    @staticmethod
    def forward(context: Any, states: Tensor, up: Tensor, down: Tensor) -> Tensor:
        inner = states @ up.T
        # NumPy finds them five times as fast.
        active = torch.from_numpy(np.flatnonzero(inner.numpy() > 0))
        places = _Places.of(active // len(up), active % len(up), len(states))
        values, down_rows = inner.flatten()[active], down.detach().T.contiguous()
        context.save_for_backward(states, up, down_rows, values, *places)
        return places.times(values, down_rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states, up, down_rows, values, *where = (saved.detach() for saved in context.saved_tensors)
        places, gradient = _Places(*where), gradient.contiguous()
        inner = places.sampled(gradient, down_rows)
        order = places.columns.argsort(stable=True)
        by_unit = _Places.of(places.columns[order], places.rows[order], len(up))
        return places.times(inner, up), by_unit.times(inner[order], states), by_unit.times(values[order], gradient).T


def sparse_feed_forward(states: Tensor, up: Tensor, down: Tensor) -> Tensor:
    """`relu(states @ up.T) @ down.T`, with the same gradients. Only for the CPU."""
    result: Tensor = _SparseFeedForward.apply(states.flatten(0, -2), up, down)  # type: ignore[no-untyped-call]
    return result.view_as(states)
