"""A repair's changes, with the Dutch capital IJ."""

from redraft.core.words import has_inner_capital
from redraft.languages import drafts
from redraft.languages.nl.spelling import capitalise, uncapitalise


class Draft(drafts.Draft):
    def capitalised(self, text: str) -> str:
        return capitalise(text)

    def has_own_capitals(self, word: str) -> bool:
        return word == "IJ" or has_inner_capital(uncapitalise(word))
