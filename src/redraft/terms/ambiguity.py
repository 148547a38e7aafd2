"""How many senses a term has. A term with one cannot be meant in another."""

import gzip
from pathlib import Path

from redraft.core.entries import PartOfSpeech
from redraft.core.once import once
from redraft.core.words import fold

_ENGLISH = Path(__file__).with_name("sense_counts.txt.gz")
# In other languages a short word is taken to have as many senses as a common English one.
_LONGEST_SHORT_WORD, _USUAL_COUNT = 8, 4


def sense_count(term: str, part_of_speech: PartOfSpeech, language: str) -> int:
    word = fold(term)
    if language != "en":
        return _USUAL_COUNT if word.isalpha() and len(word) <= _LONGEST_SHORT_WORD else 1
    counts = _english_counts()[part_of_speech]
    return counts.get(word) or counts.get(word.removesuffix("s"), 1)


@once
def _english_counts() -> dict[PartOfSpeech, dict[str, int]]:
    counts: dict[PartOfSpeech, dict[str, int]] = {name: {} for name in PartOfSpeech}
    for line in gzip.decompress(_ENGLISH.read_bytes()).decode().splitlines():
        name, count, *words = line.split()
        counts[PartOfSpeech(name)] |= dict.fromkeys(words, int(count))
    return counts
