"""Spanish."""

from redraft.languages.es.language import Spanish

LANGUAGE = Spanish
