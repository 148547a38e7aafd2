"""English."""

from redraft.languages.en.language import English

LANGUAGE = English
