"""A draft as passages to edit, with one character in the place of each tag, and the way back."""

from collections.abc import Iterator, Sequence

from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG, PLACEHOLDER
from redraft.formats.splicing import STAND_IN, respelled
from redraft.server.gateway.bodies import Order
from redraft.server.gateway.tags import Piece, Role, escaped, has_prose, stretches

_STAND_INS = {Role.OPENING: OPENING_TAG, Role.CLOSING: CLOSING_TAG}


class Passages:
    """`texts` has the source and the draft of each passage."""

    def __init__(self, source: str, draft: str, order: Order) -> None:
        self._drafts: list[list[Piece]] | None = None
        self.texts = [(source, draft)]
        if order.tag_handling:
            sources, self._drafts = (stretches(text, order, for_editing=True) for text in (source, draft))
            # The passages correspond only if the engine has kept the outline.
            if _outline(sources) != _outline(self._drafts):
                sources, self._drafts = _as_one(sources), _as_one(self._drafts)
            pairs = zip(sources, self._drafts, strict=True)
            self.texts = [(_shown(original), _shown(pieces)) for original, pieces in pairs if has_prose(pieces)]

    def written(self, outputs: Iterator[str]) -> str:
        """The edited draft. It takes one output for each of `texts`."""
        if self._drafts is None:
            return next(outputs)
        return "".join(_rewritten(one, next(outputs) if has_prose(one) else _shown(one)) for one in self._drafts)


def _outline(text: Sequence[Sequence[Piece]]) -> list[list[str]]:
    return [[piece.written for piece in stretch if piece.role is Role.BREAK] for stretch in text]


def _as_one(text: Sequence[Sequence[Piece]]) -> list[list[Piece]]:
    return [[piece for stretch in text for piece in stretch]]


def _shown(pieces: Sequence[Piece]) -> str:
    return "".join(one.text if one.role is Role.TEXT else _STAND_INS.get(one.role, PLACEHOLDER) for one in pieces)


def _rewritten(pieces: Sequence[Piece], output: str) -> str:
    """Editing keeps the tags in order, so only the runs of text between them can differ."""
    runs, tags = [Piece("", Role.TEXT)], []
    for piece in pieces:
        if piece.role is Role.TEXT:
            runs[-1] = piece
        else:
            tags.append(piece.written)
            runs.append(Piece("", Role.TEXT))
    return "".join(
        (run.written if new == run.text else respelled(run.spellings, new, escaped)) + tag
        for run, new, tag in zip(runs, STAND_IN.split(output), [*tags, ""], strict=True)
    )
