"""The table of English words with their senses."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from redraft.core.entries import Entry, PartOfSpeech

_TABLE = Path(__file__).with_name("senses.txt")


@dataclass(frozen=True, slots=True)
class Sense:
    word: str
    pos: PartOfSpeech
    definition: str
    translations: Mapping[str, list[str]]

    def entries(self, language: str) -> list[Entry]:
        targets = self.translations.get(language, [])
        return [Entry(self.word, target, self.pos, definition=self.definition) for target in targets]


@dataclass(frozen=True, slots=True)
class SenseTable:
    by_word: Mapping[str, list[Sense]]
    expressions: list[str]

    @classmethod
    def read(cls) -> "SenseTable":
        by_word: dict[str, list[Sense]] = {}
        expressions = []
        for line in _TABLE.read_text(encoding="utf-8").splitlines():
            if line.startswith("#"):
                continue
            if " | " not in line:
                expressions.append(line)
                continue
            word, pos, definition, *columns = line.split(" | ")
            translations = {column[:2]: column[3:].split(", ") for column in columns}
            by_word.setdefault(word, []).append(Sense(word, PartOfSpeech(pos), definition, translations))
        return cls(by_word, expressions)

    def entries(self, word: str, language: str) -> list[Entry]:
        return [entry for sense in self.by_word[word] for entry in sense.entries(language)]
