"""NumPy arrays."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


def softmax(scores: Floats, axis: int) -> Floats:
    weights = np.exp(scores - scores.max(axis=axis, keepdims=True))
    shares: Floats = weights / weights.sum(axis=axis, keepdims=True)
    return shares
