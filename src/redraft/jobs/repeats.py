"""Working on each repeated item once, in bounded memory."""

import hashlib
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

# A result is taken to be as long as its item.
_MOST_BYTES = 32 * 2**20
_BYTES_PER_ENTRY = 250


@dataclass(slots=True)
class _Slot:
    """Where the result for an item and for its repeats arrives."""

    size: int
    result: str | None = None


class Repeats:
    """Which items count as repeats depends on the input alone, so a resumed run forms the same batches."""

    def __init__(self) -> None:
        self._recent: OrderedDict[bytes, _Slot] = OrderedDict()
        self._size = self._unfilled = 0

    def results(
        self, batches: Iterable[list[T]], work: Callable[[Iterator[list[T]]], Iterator[tuple[list[T], Sequence[str]]]]
    ) -> Iterator[tuple[T, str]]:
        """Each item with its result. `work` gets the batches without their repeats, and may read ahead."""
        if self._unfilled:  # the last call was given up midway
            self._recent.clear()
            self._size = self._unfilled = 0
        waiting: deque[list[tuple[T, _Slot]]] = deque()

        def without_repeats(batch: list[T]) -> list[T]:
            new: list[T] = []
            waiting.append([(item, self._slot(item, new)) for item in batch])
            return new

        for _, results in work(map(without_repeats, batches)):
            remaining = iter(results)
            for item, slot in waiting.popleft():
                if slot.result is None:
                    slot.result = next(remaining)
                    self._unfilled -= 1
                yield item, slot.result

    def _slot(self, item: T, new: list[T]) -> _Slot:
        text = ascii(item).encode()
        if slot := self._recent.get(key := hashlib.blake2b(text, digest_size=16).digest()):
            self._recent.move_to_end(key)
            return slot
        new.append(item)
        slot = self._recent[key] = _Slot(_BYTES_PER_ENTRY + len(text))
        self._size += slot.size
        self._unfilled += 1
        while self._size > _MOST_BYTES:
            self._size -= self._recent.popitem(last=False)[1].size
        return slot
