"""The word that a draft had for a term, in a form that groups its inflections and suits a glossary."""

from functools import lru_cache
from typing import NamedTuple

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.spans import Span
from redraft.core.words import capitalise, cased_like, has_inner_capital
from redraft.languages.lookup import language_for
from redraft.markup.icu import Branch
from redraft.markup.masking import plain_text


class OldWord(NamedTuple):
    """The forms of a phrase share its `stem`, but each keeps its own `wording`, since its words agree."""

    wording: str
    stem: str


@lru_cache(maxsize=10_000)
def old_word(written: str, source: str, target: str, tag: str) -> OldWord:
    """`written` stood for the term `source`, whose `target` is in the language `tag`."""
    language = language_for(tag)
    text = " ".join(plain_text(written, Branch(Span(0, len(written))))[0].split())
    if not text:
        return OldWord("", "")
    # A capital may be due to the word's place in the sentence, and so may the lack of one in a compound.
    if target[0].islower() and not has_inner_capital(text):
        text = text[0].lower() + text[1:]
    elif target[0].isupper() and source[0].islower():
        text = capitalise(text)
    if " " in text:
        return OldWord(text, " ".join(map(language.morphology.stem, text.lower().split())))

    def is_verb(word: str) -> bool:
        return language.part_of_speech(Entry(source, word)) is PartOfSpeech.VERB

    lemma = cased_like(text, language.morphology.lemma(text))
    # Spanish "cuenta" is a noun, and also a form of the verb "contar".
    if (
        lemma.lower() != text.lower()
        and is_verb(lemma) == is_verb(target)
        and language.find(Entry(source, lemma), text)
    ):
        text = lemma
    return OldWord(text, text.lower())
