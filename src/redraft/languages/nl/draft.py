"""A repair's changes, with the Dutch capital IJ."""

from redraft.core.trees import Token
from redraft.core.words import has_inner_capital
from redraft.languages import drafts
from redraft.languages.nl.spelling import capitalise, uncapitalise


class Draft(drafts.Draft):
    def capitalised(self, text: str) -> str:
        return capitalise(text)

    def open_with(self, token: Token, text: str) -> None:
        """Insert the text before a word. If that opened the sentence, its capital moves."""
        opens_sentence = token.text.istitle() and not self.tree.lower(token.index - 1).isalnum()
        self.insert_before(token, capitalise(text) if opens_sentence else text)
        if opens_sentence and token.pos != "PROPN":
            self.replace(token.span, uncapitalise(token.text))

    def has_own_capitals(self, word: str) -> bool:
        return word == "IJ" or has_inner_capital(uncapitalise(word))
