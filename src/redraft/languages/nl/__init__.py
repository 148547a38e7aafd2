"""Dutch."""

from redraft.languages.nl.language import Dutch

LANGUAGE = Dutch
