"""Reading a glossary's target as a noun, a verb or an adjective, whichever it can be."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.words import fold, has_inner_capital
from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.terms import InflectingTerm
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.noun_targets import UNKNOWN_WORD, NounTargets
from redraft.languages.romance.paradigms import RomanceParadigms
from redraft.languages.romance.sounds import Sounds

_ELIDED_OPENING = re.compile(r"^([lsLS]['’])(?=\w)")


@dataclass(frozen=True, slots=True)
class VerbTerm(InflectingTerm):
    """Its `words` have neither the reflexive pronoun, nor the preposition that the glossary gives for its object."""

    is_reflexive: bool = False
    preposition: str | None = None


class Targets:
    def __init__(self, paradigms: RomanceParadigms, sounds: Sounds) -> None:
        self._paradigms, self._sounds = paradigms, sounds
        self._noun_targets, self._words = NounTargets(paradigms, sounds), paradigms.tables.words

    def terms(self, entry: Entry) -> list[InflectingTerm]:
        words = _ELIDED_OPENING.sub(r"\1 ", entry.target).split()
        wanted = entry.pos or (PartOfSpeech.NOUN if entry.gender or entry.plural else None)
        first = fold(words[0])
        is_phrase = self._opens_with_preposition(first) and (len(words) > 1 or "'" in first)
        if wanted == PartOfSpeech.OTHER or (is_phrase and wanted != PartOfSpeech.NOUN):
            return []
        readers = {
            PartOfSpeech.NOUN: self._nouns,
            PartOfSpeech.VERB: self._verbs,
            PartOfSpeech.ADJECTIVE: self._adjectives,
        }
        if wanted:
            return list(readers[wanted](replace(entry, pos=wanted), words))
        terms = [term for reader in readers.values() for term in reader(entry, words)]
        known = [term for term in terms if not term.head.is_guess]
        is_adverb = first in self._paradigms.lexicon.others or first.endswith("mente")
        if is_adverb and len(words) == 1 and not known:
            return []
        return known or terms

    def _verbs(self, entry: Entry, words: list[str]) -> Iterator[InflectingTerm]:
        is_reflexive = len(words) > 1 and fold(words[0]) in ("se", "s'")
        words = words[is_reflexive:]
        first = fold(words[0])
        hosts = [host for host in self._paradigms.hosts(first) if host.verb.text == host.verb.lemma]
        if hosts and set(hosts[0].clitics) <= self._words("reflexives"):
            head, is_reflexive = hosts[0].verb, is_reflexive or bool(hosts[0].clitics)
        elif self._paradigms.may_be_verb(first) or (entry.pos and first.endswith(("r", "re"))):
            head = self._paradigms.verb(first)[0]
        else:
            return
        preposition = None
        if len(words) > 1 and fold(words[-1]) in self._words("prepositions"):
            words, preposition = words[:-1], fold(words[-1])
        followers = {
            index: self._paradigms.verb(word)[0]
            for index, (before, word) in enumerate(pairwise(map(fold, words)), start=1)
            if before in self._words("coordinators") and self._paradigms.may_be_verb(word)
        }
        doubt = UNKNOWN_WORD * head.is_guess
        yield VerbTerm([head.text, *words[1:]], 0, head, followers, None, doubt, is_reflexive, preposition)

    def _adjectives(self, entry: Entry, words: list[str]) -> Iterator[InflectingTerm]:
        index = next((at for at, word in enumerate(words) if fold(word) not in self._words("adverbs")), 0)
        word, rest = fold(words[index]), words[index + 1 :]
        forms = [] if has_inner_capital(words[index]) else self._paradigms.as_adjective(word)
        if entry.pos:
            form = forms[0] if forms else Form(word, word, "ADJ", CELLS[0], is_guess=True)
            yield InflectingTerm(words, index, form, doubt=UNKNOWN_WORD * form.is_guess)
            return
        # A short participle such as "porto" is far more often a noun, and "porta" is another.
        participles = (form for form in self._paradigms.readings(word) if form.features.get("VerbForm") == "Part")
        is_participle = any(len(word) + 1 < len(form.lemma) for form in participles)
        is_noun = is_participle and self._paradigms.declension.is_noun(word) and not entry.source.endswith(("ed", "en"))
        # Only a complement may follow: "listo para usar".
        # Few infinitives are adjectives too, and English spells those alike: "regular", "auxiliar".
        is_verb = word in self._paradigms.lexicon.stem_changes and not entry.source.endswith(("ar", "ary"))
        if not (is_noun or is_verb) and (not rest or self._opens_with_preposition(rest[0])):
            for form in [form for form in forms if form.fits(CELLS[0])][:1]:
                yield InflectingTerm(words, index, form, doubt=UNKNOWN_WORD * form.is_guess)

    def _nouns(self, entry: Entry, words: list[str]) -> Iterator[InflectingTerm]:
        term = self._noun_targets.term(entry, words)
        word = term.head.text
        # French has many nouns in -er, and the others have few that look like a verb.
        looks_like_verb = (
            word.endswith(("ar", "are")) and self._paradigms.may_be_verb(word) and word != fold(entry.source)
        )
        is_verb = any(
            host.verb.text == host.verb.lemma and not host.verb.is_guess for host in self._paradigms.hosts(word)
        )
        if entry.pos or not (term.head.is_guess and (is_verb or looks_like_verb)):
            yield term

    def _opens_with_preposition(self, word: str) -> bool:
        first, apostrophe, _ = fold(word).partition("'")
        return bool(self._sounds.parts(first + apostrophe)[0])
