"""French."""

from redraft.languages.fr.language import French

LANGUAGE = French
