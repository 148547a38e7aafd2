"""Post-edit machine translation: glossary terms in, grammar repaired, nothing else touched.

The names in `__all__` are the public interface. Everything in a submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from redraft.core.entries import Entry, Gender, PartOfSpeech
from redraft.core.errors import RedraftError
from redraft.core.segments import OccurrenceResult, Result, Segment, Status, TermResult
from redraft.core.spans import Span

if TYPE_CHECKING:
    from redraft.editing.editor import Editor
    from redraft.jobs.library import extract_terms, find_inconsistencies
    from redraft.terms.discovery.results import Consistency, ExtractedTerm
    from redraft.terms.glossary import Glossary

__all__ = [
    "Consistency",
    "Editor",
    "Entry",
    "ExtractedTerm",
    "Gender",
    "Glossary",
    "OccurrenceResult",
    "PartOfSpeech",
    "RedraftError",
    "Result",
    "Segment",
    "Span",
    "Status",
    "TermResult",
    "extract_terms",
    "find_inconsistencies",
]

# Loaded on first use, so that importing any part of the package stays cheap.
_MODULES = {"Editor": "redraft.editing.editor", "Glossary": "redraft.terms.glossary"}
_MODULES |= dict.fromkeys(["extract_terms", "find_inconsistencies"], "redraft.jobs.library")
_MODULES |= dict.fromkeys(["Consistency", "ExtractedTerm"], "redraft.terms.discovery.results")


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'redraft' has no attribute '{name}'")
    return getattr(import_module(_MODULES[name]), name)
