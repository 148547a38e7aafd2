"""Setting dev data aside, and keeping it out of training."""

import hashlib
import heapq
import random
from collections.abc import Iterable, Iterator
from typing import TypeVar

from redraft.formats.bilingual.jsonl import Example

T = TypeVar("T")

_MOST_DEV_SHARE = 0.1


def digest(*parts: object) -> int:
    """A 63-bit hash that is the same in every process."""
    return int.from_bytes(hashlib.blake2b(ascii(parts).encode(), digest_size=8).digest()) >> 1


def source_key(example: Example) -> str:
    """Two sources that differ only in case and spacing, as tokenised ones do, are the same."""
    return "".join(example.source.lower().split())


def sample(items: Iterable[T], size: int, seed: int) -> list[T]:
    """In one pass, and without holding more than the sample."""
    rng = random.Random(seed)
    return heapq.nsmallest(size, items, key=lambda _: rng.random())


def pick_dev(examples: Iterable[Example], size: int, seed: int) -> list[Example]:
    """About a tenth of the different sources, and at most `size`. A repeated source is no likelier to be picked."""
    chosen: dict[int, Example] = {}
    for example in examples:
        if (rank := digest(seed, source_key(example))) < _MOST_DEV_SHARE * 2**63:
            chosen.setdefault(rank, example)
            if len(chosen) > size:
                del chosen[max(chosen)]
    return [chosen[rank] for rank in sorted(chosen)]


class HeldOut:
    """The sources that training must not see."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._keys = set(map(source_key, examples))

    def __contains__(self, example: Example) -> bool:
        return source_key(example) in self._keys

    def dropped_from(self, examples: Iterable[Example]) -> Iterator[Example]:
        return (example for example in examples if example not in self)
