"""Writing edits into the original file, so that no other byte changes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from redraft.core.spans import Change
from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG, PLACEHOLDER

STAND_IN = re.compile(f"[{OPENING_TAG}{CLOSING_TAG}{PLACEHOLDER}]")


class Spelling(NamedTuple):
    """One character, or none, and how the file writes it."""

    character: str
    written: str


def respelled(old: Sequence[Spelling], text: str, escape: Callable[[str], str]) -> str:
    """How to write `text` in the place of `old`. The characters that stay keep their spelling.

    What spells no character stays too. New text goes after it, except at the end, where it may be a closing quote.
    """
    characters: list[Spelling] = []
    silent_before: defaultdict[int, str] = defaultdict(str)
    for spelling in old:
        if spelling.character:
            characters.append(spelling)
        else:
            silent_before[len(characters)] += spelling.written
    ending = silent_before.pop(len(characters), "")
    pieces = []
    for block in Indel.opcodes("".join(spelling.character for spelling in characters), text):
        if block.tag != "equal":
            pieces += [silent_before.pop(block.src_start, ""), escape(text[block.dest_start : block.dest_end])]
        for at in range(block.src_start, block.src_end):
            pieces += [silent_before.pop(at, ""), characters[at].written if block.tag == "equal" else ""]
    return "".join([*pieces, ending])


def spliced(text: str, changes: Iterable[Change]) -> str:
    """Make changes that all refer to the given text, in linear time. Equal ones are made once."""
    pieces, done = [], 0
    for span, replacement in sorted(set(changes)):
        pieces += [text[done : span.start], replacement]
        done = span.end
    return "".join([*pieces, text[done:]])
