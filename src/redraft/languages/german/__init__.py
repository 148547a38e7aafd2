"""German as a target language."""

from redraft.languages.german.language import German

__all__ = ["German"]
