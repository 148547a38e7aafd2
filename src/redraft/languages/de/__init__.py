"""German."""

from redraft.languages.de.language import German

LANGUAGE = German
