"""A Slavic language's tables.ini."""

from redraft.languages.agreement import tables


class Tables(tables.Tables):
    def ends(self, word: str, endings: str) -> bool:
        """Whether the word has one of the endings that the named class lists."""
        return word.endswith(tuple(self.words(endings)))

    def pairs(self, section: str) -> list[tuple[str, str]]:
        """Each key with each of its values."""
        return [(key, value) for key, values in self[section].items() for value in values]
