"""Italian, as a source and as a target."""

from redraft.languages.it.clitics import ItalianEnclitics
from redraft.languages.romance.language import RomanceLanguage


class Italian(RomanceLanguage):
    enclitics = ItalianEnclitics()
