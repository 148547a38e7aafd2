"""General dictionaries, which say which words of a sentence pair translate each other."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.errors import InputError
from redraft.formats.files import TextFile

_ANNOTATION = re.compile(r"\([^()]*\)|\[[^\]]*\]|\{[^}]*\}|<[^>]*>|/[^/ ]+/|\b(?:etw|jdn|jdm|jds|jd|sth|sb)\.(?:/)?")
_TERM = re.compile(r"[^\W\d_]{3,}(?:[ -][^\W\d_]{2,}){0,2}")
_PARTS_OF_SPEECH = {"noun": PartOfSpeech.NOUN, "verb": PartOfSpeech.VERB, "adj": PartOfSpeech.ADJECTIVE}


def read_dictionary(path: Path) -> list[Entry]:
    """Ding's `German :: English` format, or tab-separated source, target and part of speech (noun, verb, adj)."""
    lines = [line for line, _ in TextFile.read(path).lines() if not line.startswith("#")]
    entries = [entry for line in lines for entry in (_ding(line) if " :: " in line else _tab_separated(line))]
    if not entries:
        raise InputError(path, "has no dictionary entries")
    return entries


def read_dictionaries(paths: Iterable[Path]) -> list[Entry]:
    return [entry for path in paths for entry in read_dictionary(path)]


def read_word_pairs(path: Path) -> list[tuple[str, str]]:
    """Two tab-separated words of one language on each line, such as synonyms."""
    rows = ([cell.strip() for cell in line.split("\t")[:2]] for line, _ in TextFile.read(path).lines())
    pairs = [(row[0], row[1]) for row in rows if len(row) == 2 and all(map(_TERM.fullmatch, row))]
    if not pairs:
        raise InputError(path, "has no line with two words and a tab between them")
    return pairs


def _tab_separated(line: str) -> Iterator[Entry]:
    source, target, pos, *_ = [*map(str.strip, line.split("\t")), "", ""]
    if _TERM.fullmatch(source) and _TERM.fullmatch(target):
        yield Entry(source, target, _PARTS_OF_SPEECH.get(pos))


def _ding(line: str) -> Iterator[Entry]:
    """Only the headwords: what follows a bar is inflected forms and example sentences."""
    german, english = (side.split(" | ")[0] for side in line.split(" :: ", 1))
    if re.search(r"\{[mfn]\}", german):
        pos = PartOfSpeech.NOUN
    elif re.search(r"\{v[tir]?\}", german) or english.startswith("to "):
        pos = PartOfSpeech.VERB
    elif "{adj}" in german:
        pos = PartOfSpeech.ADJECTIVE
    else:
        return
    targets, sources = (
        [" ".join(term.split()).removeprefix("to ") for term in _ANNOTATION.sub("", side).split(";")]
        for side in (german, english)
    )
    yield from (
        Entry(source, target, pos)
        for source in filter(_TERM.fullmatch, sources)
        for target in filter(_TERM.fullmatch, targets)
    )
