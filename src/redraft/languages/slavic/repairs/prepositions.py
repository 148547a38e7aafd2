"""Prepositions that take a longer form before some sounds: "со списком", "we wniosku"."""

import re

from redraft.languages.slavic.lexicon.tables import Tables


def short_form(tables: Tables, preposition: str) -> str:
    families = (key.split() for key in tables["longer prepositions"])
    return next((short for short, longer in families if longer == preposition), preposition)


def preposition_before(tables: Tables, preposition: str, following: str) -> str:
    """Its form before a lower-case word."""
    short = short_form(tables, preposition)
    for key, openings in tables["longer prepositions"].items():
        if key.split()[0] == short and any(re.match(opening, following) for opening in openings):
            return key.split()[1]
    return short
