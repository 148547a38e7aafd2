"""Spanish, as a source and as a target."""

from redraft.languages.es.clitics import SpanishEnclitics
from redraft.languages.romance.language import RomanceLanguage


class Spanish(RomanceLanguage):
    enclitics = SpanishEnclitics()
