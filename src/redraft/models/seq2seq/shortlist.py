"""The pieces that a model's training data has. Greedy search scores only these, which spares much of the decoder."""

import json
from collections import Counter
from pathlib import Path

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from redraft.core.errors import InputError
from redraft.formats.files import read_bytes

SHORTLIST_FILE = "shortlist.json"

# The share of the pieces that occur only once estimates how often new text needs another (Good 1953).
_MOST_UNSEEN = 0.005
_LEAST_COUNTED = 100_000


def shortlist_files(counts: Counter[int], vocabulary: int) -> dict[str, bytes]:
    """None if the data is too small to show which pieces are needed, or needs most of them."""
    singles = sum(count == 1 for count in counts.values())
    if counts.total() < _LEAST_COUNTED or singles > _MOST_UNSEEN * counts.total() or len(counts) > vocabulary / 2:
        return {}
    return {SHORTLIST_FILE: json.dumps(sorted(counts)).encode()}


def read_shortlist(folder: Path, vocabulary: int) -> list[int]:
    """Empty if the model has none."""
    if not (path := folder / SHORTLIST_FILE).exists():
        return []
    try:
        pieces = TypeAdapter(set[NonNegativeInt]).validate_json(read_bytes(path))
    except ValidationError as error:
        raise InputError(path, "is not a list of pieces' numbers") from error
    if max(pieces, default=0) >= vocabulary:
        raise InputError(path, f"has the piece {max(pieces)}, and the network only {vocabulary}")
    return sorted(pieces)
