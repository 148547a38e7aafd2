"""A language's closed word classes and rule tables, from the tables.ini in its folder."""

from configparser import ConfigParser
from importlib.resources import files


class Tables:
    def __init__(self, package: str) -> None:
        parser = ConfigParser(delimiters=("=",), interpolation=None)
        parser.read_string(files(package).joinpath("tables.ini").read_text(encoding="utf-8"))
        self._sections = {
            name: {key: value.split() for key, value in parser[name].items()} for name in parser.sections()
        }
        self._words = {name: frozenset(words) for name, words in self._sections["words"].items()}

    def __getitem__(self, section: str) -> dict[str, list[str]]:
        return self._sections[section]

    def words(self, name: str) -> frozenset[str]:
        return self._words[name]

    def ends(self, word: str, endings: str) -> bool:
        """Whether the word has one of the endings that the named class lists."""
        return word.endswith(tuple(self._words[endings]))

    def pairs(self, section: str) -> list[tuple[str, str]]:
        """Each key with each of its values."""
        return [(key, value) for key, values in self[section].items() for value in values]
