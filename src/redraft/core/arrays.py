"""NumPy arrays."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


def softmax(scores: Floats, axis: int) -> Floats:
    weights = np.exp(scores - scores.max(axis=axis, keepdims=True))
    shares: Floats = weights / weights.sum(axis=axis, keepdims=True)
    return shares


def dot_products(rows: Floats, others: Floats) -> Floats:
    """Of each row with each other one. `@` would wake BLAS's threads, which then spin on the models' cores."""
    products: Floats = np.einsum("...id,...jd->...ij", rows, others)
    return products
