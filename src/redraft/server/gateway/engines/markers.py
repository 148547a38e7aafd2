"""A passage's tags as plain numbered ones, which any engine that reads HTML carries over, and the way back."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from redraft.server.gateway.tags import Piece, Role, escaped

_MARKER = re.compile(r"(</?g\d+>|<x\d+>\s*</x\d+>|<x\d+\s*/>)")


class Marked(NamedTuple):
    """`tags` has what each marker stands for: `<g1>` and `</g1>` are around text, and `<x2></x2>` is whole."""

    text: str
    tags: dict[str, str]

    @classmethod
    def of(cls, pieces: Sequence[Piece]) -> "Marked":
        closed = {piece.number for piece in pieces if piece.role is Role.CLOSING}
        paired = closed & {piece.number for piece in pieces if piece.role is Role.OPENING}
        numbers: dict[int, int] = {}
        parts, tags = [], {}
        for piece in pieces:
            if piece.role is Role.TEXT:
                parts.append(escaped(piece.text))
                continue
            number = numbers.setdefault(piece.number, len(numbers) + 1)
            if piece.number not in paired:
                parts.append(f"<x{number}></x{number}>")
            else:
                parts.append(f"<g{number}>" if piece.role is Role.OPENING else f"</g{number}>")
            tags[parts[-1]] = piece.written
        return cls("".join(parts), tags)

    def restored(self, translation: str, is_decoded: bool) -> str | None:
        """The translation with the passage's own tags, or None unless it has each marker once, properly nested."""
        parts = _MARKER.split(translation)
        markers = [re.sub(r"<(x\d+).*", r"<\1></\1>", marker, flags=re.DOTALL) for marker in parts[1::2]]
        if sorted(markers) != sorted(self.tags) or not _is_nested(markers):
            return None
        parts[::2] = [escaped(text if is_decoded else html.unescape(text)) for text in parts[::2]]
        parts[1::2] = [self.tags[marker] for marker in markers]
        return "".join(parts)


def _is_nested(markers: Sequence[str]) -> bool:
    opened: list[str] = []
    for marker in markers:
        if marker.startswith("<g"):
            opened.append(marker)
        elif marker.startswith("</g") and (not opened or opened.pop() != marker.replace("/", "")):
            return False
    return True
