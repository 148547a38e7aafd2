"""French, as a source and as a target."""

from redraft.languages.fr.clitics import FrenchEnclitics
from redraft.languages.romance.language import RomanceLanguage


class French(RomanceLanguage):
    enclitics = FrenchEnclitics()
