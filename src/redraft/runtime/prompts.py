"""The input of a network: the source with its terms marked, and the draft if the network is to edit it."""

from collections.abc import Sequence
from typing import NamedTuple

from redraft.decoding.protocols import Hint
from redraft.runtime.config import Preparation
from redraft.runtime.tokenizer import Marker, Tokenizer
from redraft.segment import Span


class Prompt(NamedTuple):
    """`spans` gives the place in the source of each piece that stands for some of it."""

    pieces: tuple[int, ...]
    spans: tuple[Span | None, ...]


def build_prompt(
    tokenizer: Tokenizer, preparation: Preparation, source: str, hints: Sequence[Hint] = (), draft: str | None = None
) -> Prompt:
    """`Open the <term> folder <target> der Ordner </term>. <draft> Öffnen Sie die Mappe.`"""
    items: list[tuple[int, Span | None]] = [(piece, None) for piece in tokenizer.encode(preparation.prefix)]
    pieces = list(zip(tokenizer.encode(source), tokenizer.spans(source), strict=True))
    done = 0
    for hint in sorted(hints):
        inside = [index for index in range(done, len(pieces)) if pieces[index][1].overlaps(hint.span)]
        if inside:
            items += [*pieces[done : inside[0]], (tokenizer.marker(Marker.TERM), None)]
            done = inside[-1] + 1
            items += [*pieces[inside[0] : done], (tokenizer.marker(Marker.TARGET), None)]
            items += [(piece, hint.span) for piece in tokenizer.encode(hint.target)]
            items.append((tokenizer.marker(Marker.TERM_END), None))
    items += pieces[done:]
    if draft is not None:
        items += [(piece, None) for piece in (tokenizer.marker(Marker.DRAFT), *tokenizer.encode(draft))]
    items.append((tokenizer.end, None))
    return Prompt(tuple(piece for piece, _ in items), tuple(span for _, span in items))
