"""Prepositions that depend on the word after them: on its sound, as "со списком", or its sense, as "на диске"."""

import re

from redraft.languages.slavic.lexicon.frames import Frame
from redraft.languages.slavic.lexicon.tables import Tables
from redraft.languages.slavic.reading.cases import Reading
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.words import Word
from redraft.languages.slavic.repairs.following import Rewriting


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


def mend_preposition(rewriting: Rewriting, noun: Word, old: Reading, new_lemma: str) -> str | None:
    """Things are "in" a folder, but "on" a disk. The result is the preposition that the new noun has."""
    sentence, case = rewriting.sentence, old.features["Case"]
    if not (word := sentence.preposition(noun)):
        return None
    preposition = short_form(sentence.tables, word.text)
    by_kind = dict(zip(("containers", "surfaces"), sentence.tables["places"].get(case.lower(), ()), strict=False))
    before, after = (by_kind.get(_kind_of_place(sentence, lemma)) for lemma in (old.form.lemma, new_lemma))
    if preposition != before or after in (None, before) or not _names_a_place(rewriting, word, Frame(case, before)):
        return preposition
    rewriting.spot(word).rewrite(after)
    return after


def _kind_of_place(sentence: Sentence, lemma: str) -> str:
    lemma = sentence.paradigms.plain(lemma.rpartition("-")[2])
    return next((kind for kind in ("containers", "surfaces") if lemma in sentence.tables.words(kind)), "")


def _names_a_place(rewriting: Rewriting, preposition: Word, frame: Frame) -> bool:
    """It does not where another word asks for it, as in "ссылаться на сайт"."""
    sentence, frames = rewriting.sentence, rewriting.syntax.frames
    verb = sentence.verb_before(preposition)
    if sentence.before(preposition).is_in("governing_a_preposition") or (verb and frame in frames.of(verb.best.lemma)):
        return False
    return frame.case != "Acc" or (verb is not None and frames.is_motion(verb.best.lemma))
