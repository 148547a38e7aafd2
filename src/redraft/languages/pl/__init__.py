"""Polish."""

from redraft.languages.pl.language import polish

LANGUAGE = polish
