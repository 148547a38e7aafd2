"""Japanese."""

from redraft.languages.ja.language import Japanese

LANGUAGE = Japanese
