"""Russian."""

from redraft.languages.ru.language import Russian

LANGUAGE = Russian
