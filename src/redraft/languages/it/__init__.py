"""Italian."""

from redraft.languages.it.language import Italian

LANGUAGE = Italian
