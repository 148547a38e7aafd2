"""Dutch terms in dictionary form."""

import re
from collections.abc import Sequence
from itertools import pairwise

from redraft.core.entries import Gender, PartOfSpeech
from redraft.core.words import fold
from redraft.languages.agreement.terms import with_capitals_of
from redraft.languages.nl import adjectives, nouns, verbs
from redraft.languages.nl.lexicon import lexicon
from redraft.languages.nl.tables import words as listed_words
from redraft.languages.phrasing import ADJECTIVE, NOUN, VERB, Headword, Phrasing, Tagged, Word

_GENDERS = {"c": Gender.COMMON, "n": Gender.NEUTER}


class DutchPhrasing(Phrasing):
    noun_shape = re.compile("A*N?(N)")

    def verb(self, tagged: Tagged, first: int, last: int) -> Headword | None:
        for index in range(first, last + 1):
            word = tagged.words[index]
            if word.kind not in (VERB, ADJECTIVE) or fold(word.text) in listed_words("auxiliaries"):
                continue
            found = [verb for verb, _ in verbs.readings(fold(word.text))]
            particle = token.lower if (token := tagged.particle_of(index)) else ""
            parted = (particle + one.lemma for one in found if particle in lexicon().particles[one.infinitive])
            unlisted = fold(word.text) if word.kind == VERB and word.text.endswith("en") else None
            if lemma := next(parted, found[0].lemma if found else unlisted):
                return Headword(lemma, (lemma,), PartOfSpeech.VERB)
        return None

    def part_of_compound(self, part: str) -> Headword | None:
        stems = (part, part.removesuffix("s"))
        return super().part_of_compound(next((one for one in stems if nouns.listed(fold(one))), part))

    def _kinds(self, word: str) -> str:
        adjective = adjectives.reading(word)
        is_adjective = adjective is not None and not adjective.is_guess
        return NOUN * bool(nouns.readings(word)) + VERB * bool(verbs.readings(word)) + ADJECTIVE * is_adjective

    def _noun(self, words: Sequence[Word], head: int, plural: bool) -> Headword | None:
        # Two Dutch nouns in a row are two phrases.
        if any(word.kind == NOUN and word.text.islower() for word in words[:head]):
            return None
        written = self.usual_case(words[head].text)
        readings = [] if written.isupper() else nouns.readings(fold(written))
        reading = max(readings, key=lambda one: one.is_plural == words[head].is_plural, default=None)
        lemma = reading.noun.lemma if reading else fold(written)
        if not reading and words[head].is_plural and lemma.endswith("s"):
            lemma = nouns.possible_singulars(lemma)[0]
        gender = _GENDERS.get(reading.noun.genders) if reading else None
        texts, parts = [], []
        for word in words[:head]:
            adjective = adjectives.reading(fold(word.text)) if word.kind == ADJECTIVE else None
            if adjective and gender:
                texts.append(adjective.bare if gender is Gender.NEUTER and not plural else adjective.inflected)
            else:
                texts.append(self.usual_case(word.text))
            parts.append(adjective.bare if adjective else fold(word.text))
        for piece in lemma.split("-"):
            parts += (piece[start:end] for start, end in pairwise([0, *nouns.cuts(piece), len(piece)]))
        texts.append(written if plural else with_capitals_of(written, lemma))
        return Headword(" ".join(texts), tuple(parts), gender=gender)
