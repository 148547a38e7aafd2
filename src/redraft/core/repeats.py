"""Working on each repeated item once, in bounded memory."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

V = TypeVar("V")

BYTES_PER_ENTRY = 250


class RepeatCache(Generic[V]):
    """Holds a value for each recent item. A value is taken to need as much memory as its item's text.

    What it forgets depends on the items alone, so a resumed run finds the same repeats and forms the same batches.
    """

    def __init__(self, most_bytes: int) -> None:
        self._recent: OrderedDict[bytes, tuple[V, int]] = OrderedDict()
        self._free_bytes = most_bytes

    def get(self, item: object, start: Callable[[], V]) -> V:
        """The value of a recent item with the same `repr`, or else what `start` gives, such as a future."""
        text = ascii(item).encode()
        key = hashlib.blake2b(text, digest_size=16).digest()
        if key in self._recent:
            self._recent.move_to_end(key)
            return self._recent[key][0]
        value, size = self._recent[key] = start(), BYTES_PER_ENTRY + len(text)
        self._free_bytes -= size
        while self._free_bytes < 0:
            _, (_, freed) = self._recent.popitem(last=False)
            self._free_bytes += freed
        return value
