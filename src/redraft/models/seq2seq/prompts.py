"""The input of a network: the source with its terms, and the draft if the network is to read it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.models.config import Preparation
from redraft.models.seq2seq.protocols import Pieces
from redraft.models.seq2seq.shape import Factor
from redraft.models.seq2seq.tokenizer import Marker, Tokenizer


class Prompt(NamedTuple):
    """`spans` has the place in the source of each piece that stands for some of it. `draft` is for its own encoder."""

    pieces: Pieces
    spans: tuple[Span | None, ...]
    factors: tuple[int, ...]
    draft: Pieces

    def positions(self, span: Span) -> list[int]:
        """Those of the pieces that stand for some of this stretch of the source."""
        return [at for at, own in enumerate(self.spans) if own and own.overlaps(span)]


class _Item(NamedTuple):
    piece: int
    span: Span | None = None
    factor: Factor = Factor.SOURCE


def build_prompt(
    tokenizer: Tokenizer, preparation: Preparation, source: str, hints: Sequence[Hint] = (), draft: str | None = None
) -> Prompt:
    if preparation.draft == "alone":
        source = ""
    items = [_Item(piece) for piece in tokenizer.source.encode(preparation.prefix)]
    pieces = list(map(_Item, tokenizer.source.encode(source), tokenizer.source.spans(source)))
    done = 0
    for hint in sorted(hints):
        if inside := [at for at, (_, span, _) in enumerate(pieces) if at >= done and span and span.overlaps(hint.span)]:
            items += pieces[done : inside[0]]
            done = inside[-1] + 1
            items += _term(tokenizer, preparation, pieces[inside[0] : done], hint)
    items += pieces[done:]
    marked_draft = (tokenizer.marker(Marker.DRAFT), *tokenizer.encode(draft or ""))
    if draft is not None and preparation.draft in ("inline", "alone"):
        items += [_Item(piece, None, Factor.DRAFT) for piece in marked_draft]
    items.append(_Item(tokenizer.end))
    second = (*marked_draft, tokenizer.end) if preparation.draft == "encoder" else ()
    all_pieces, spans, factors = zip(*items, strict=True)
    return Prompt(all_pieces, spans, tuple(map(int, factors)), second)


def _term(tokenizer: Tokenizer, preparation: Preparation, source: list[_Item], hint: Hint) -> Iterator[_Item]:
    """With `folder` for the source term and `Ordner` for its target:

    marked-terms  <term> folder <target> der Ordner </term>
    append        folder₁ Ordner₂
    replace       Ordner₂
    plain         folder₀
    """

    def target(text: str) -> Iterator[_Item]:
        return (_Item(piece, hint.span, Factor.TARGET_TERM) for piece in tokenizer.encode(text))

    match preparation.kind:
        case "marked-terms":
            opening, middle, closing = (
                _Item(tokenizer.marker(marker)) for marker in (Marker.TERM, Marker.TARGET, Marker.TERM_END)
            )
            yield from (opening, *source, middle, *target(hint.shown or hint.target), closing)
        case "append":
            yield from (*(item._replace(factor=Factor.SOURCE_TERM) for item in source), *target(hint.target))
        case "replace":
            yield from target(hint.target)
        case "plain":
            yield from source
