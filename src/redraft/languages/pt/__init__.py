"""Portuguese."""

from redraft.languages.pt.language import Portuguese

LANGUAGE = Portuguese
