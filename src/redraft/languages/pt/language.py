"""Portuguese, as a source and as a target."""

from redraft.languages.pt.clitics import PortugueseEnclitics
from redraft.languages.romance.language import RomanceLanguage


class Portuguese(RomanceLanguage):
    enclitics = PortugueseEnclitics()
