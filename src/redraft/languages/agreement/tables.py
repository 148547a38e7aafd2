"""A language's closed word classes and rule tables, from an INI file in its folder."""

from configparser import ConfigParser
from importlib.resources import files

Table = dict[str, list[str]]


class Tables:
    """With several packages, a later one's rows replace an earlier one's: a family's defaults come first."""

    def __init__(self, *packages: str, name: str = "tables.ini") -> None:
        parser = ConfigParser(delimiters=("=",), interpolation=None)
        for package in packages:
            parser.read_string(files(package).joinpath(name).read_text(encoding="utf-8"))
        self.sections: dict[str, Table] = {
            section: {key: value.split() for key, value in parser[section].items()} for section in parser.sections()
        }
        self._words = {key: frozenset(words) for key, words in self.sections.get("words", {}).items()}

    def __getitem__(self, section: str) -> Table:
        return self.sections[section]

    def words(self, name: str) -> frozenset[str]:
        return self._words[name]
