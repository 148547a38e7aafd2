"""German as a target language."""

from redraft.terminology.german.language import German

__all__ = ["German"]
