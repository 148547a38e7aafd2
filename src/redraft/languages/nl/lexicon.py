"""The table of nouns, adjectives and verbs that scripts/build_dutch_words.py builds.

Its labels are "noun GENDER OPENER PLURAL...", "adjective INFLECTED" and "verb". Forms are given as in endings.py, and
"?" is unknown. A verb is its forms, and then its particles.
"""

from pathlib import Path
from typing import NamedTuple

from redraft.core.once import once
from redraft.languages.endings import all_with_ending, with_ending
from redraft.languages.nl.conjugation import Verb
from redraft.languages.word_lists import read_dictionary


class Noun(NamedTuple):
    """`genders` has "c" for a de-word, "n" for a het-word, both, or neither if that is unknown.

    `opener` is the form that opens a compound. `is_guess` says that it and the plurals come from rules.
    """

    lemma: str
    genders: str
    plurals: tuple[str, ...]
    opener: str | None = None
    is_guess: bool = False


class Lexicon:
    def __init__(self) -> None:
        self._nouns: dict[str, list[str]] = {}
        self.singulars: dict[str, str] = {}
        # From the bare form to the one with -e, and back.
        self.adjectives: dict[str, str] = {}
        # Without their particles, of which "" is none.
        self.verbs: dict[str, Verb] = {}
        self.particles: dict[str, list[str]] = {}
        self.infinitives: dict[str, tuple[str, ...]] = {}
        self.openers: set[str] = set()
        for (kind, *tags), words in read_dictionary(Path(__file__).with_name("words.txt.xz")):
            if kind == "noun":
                self._add_nouns(tags, words)
            elif kind == "adjective":
                self.adjectives.update(zip(words, all_with_ending(words, tags[0]), strict=True))
            else:
                self._add_verbs(words)
        self.bare_adjectives = {inflected: bare for bare, inflected in self.adjectives.items() if inflected != bare}
        self.all_particles = frozenset(particle for own in self.particles.values() for particle in own if particle)

    def has_noun(self, lemma: str) -> bool:
        return lemma in self._nouns

    def noun(self, lemma: str) -> Noun | None:
        if lemma not in self._nouns:
            return None
        genders, opener, *endings = self._nouns[lemma]
        plurals = tuple(with_ending(lemma, ending) for ending in endings)
        return Noun(lemma, genders.strip("?"), plurals, None if opener == "?" else with_ending(lemma, opener))

    def _add_nouns(self, tags: list[str], words: list[str]) -> None:
        self._nouns.update(dict.fromkeys(words, tags))
        if tags[1] != "?":
            self.openers.update(all_with_ending(words, tags[1]))
        for ending in tags[2:]:
            self.singulars.update(zip(all_with_ending(words, ending), words, strict=True))

    def _add_verbs(self, rows: list[str]) -> None:
        for row in rows:
            infinitive, stem, third, past, past_plural, participle, particles = row.split(",")
            self.verbs[infinitive] = Verb(infinitive, stem, third, past, past_plural, participle)
            self.particles.setdefault(infinitive, []).extend(particles.replace("-", "").split("/"))
            for form in {infinitive, stem, third, past, past_plural, participle}:
                self.infinitives[form] = (*self.infinitives.get(form, ()), infinitive)


@once
def lexicon() -> Lexicon:
    return Lexicon()
