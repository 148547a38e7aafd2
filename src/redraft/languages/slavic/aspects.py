"""The two aspects of a verb, which the dictionaries list as unrelated words.

Rules propose a partner, and it counts only if the dictionary has it in the other aspect.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from redraft.languages.agreement.paradigms import Form
from redraft.languages.slavic.paradigms import SlavicParadigms, is_infinitive


class Aspects:
    def __init__(self, paradigms: SlavicParadigms, reflexive_ending: str | None = None) -> None:
        self._paradigms, self._reflexive_ending = paradigms, reflexive_ending
        tables = paradigms.tables
        # Each is the end of a perfective verb, and that of its imperfective.
        self._suffixes = [(one, other) for one, others in tables["aspect suffixes"].items() for other in others]
        self._suffixes.sort(key=lambda pair: -len(pair[0]))
        self._pairs = [(one, other) for one, others in tables["aspect pairs"].items() for other in others]
        self._prefixes, self._borrowed = tables["words"]["empty_prefixes"], tuple(tables.words("borrowed_verb_endings"))
        (self._vowels, self._lengthened) = tables["words"]["lengthened_vowel"], tuple(tables.words("lengthening"))
        self.partners = lru_cache(maxsize=5_000)(self._partners)

    def infinitives(self, lemma: str) -> list[Form]:
        """The verb in each aspect that it has itself, and then its partners."""
        return [*filter(is_infinitive, self._paradigms.readings(lemma)), *self.partners(lemma)]

    def _partners(self, lemma: str) -> list[Form]:
        aspects = {form.features.get("Aspect") for form in self._paradigms.readings(lemma) if is_infinitive(form)}
        verb, ending = lemma, ""
        if self._reflexive_ending and lemma.endswith(self._reflexive_ending):
            verb, ending = lemma.removesuffix(self._reflexive_ending), self._reflexive_ending
        partners: list[Form] = []
        for own, other, candidates in (("Perf", "Imp", self._imperfectives), ("Imp", "Perf", self._perfectives)):
            if own in aspects:
                known = (form for one in candidates(verb) for form in self._paradigms.known_readings(one + ending))
                partners += [form for form in known if is_infinitive(form) and form.fits({"Aspect": other})]
        return list(dict.fromkeys(form for form in partners if form.lemma != lemma))

    def _imperfectives(self, verb: str) -> Iterator[str]:
        if listed := [imperfective for perfective, imperfective in self._pairs if perfective == verb]:
            yield from listed
            return
        if verb.endswith(self._borrowed):
            bare = (verb.removeprefix(prefix) for prefix in self._prefixes if verb.startswith(prefix))
            yield from (one for one in bare if verb in self._perfectives(one))
        for perfective, imperfective in self._suffixes:
            if verb.endswith(perfective):
                stem = verb.removesuffix(perfective)
                if imperfective.endswith(self._lengthened):
                    yield _with_last_vowel(stem, *self._vowels) + imperfective
                yield stem + imperfective

    def _perfectives(self, verb: str) -> Iterator[str]:
        if listed := [perfective for perfective, imperfective in self._pairs if imperfective == verb]:
            yield from listed
            return
        for perfective, imperfective in self._suffixes:
            if verb.endswith(imperfective):
                stem = verb.removesuffix(imperfective)
                yield stem + perfective
                if imperfective.endswith(self._lengthened):
                    yield _with_last_vowel(stem, *reversed(self._vowels)) + perfective
        # A native verb changes its meaning with most prefixes, and a borrowed one seldom does.
        if verb.endswith(self._borrowed):
            yield from (prefix + verb for prefix in self._prefixes)


def _with_last_vowel(stem: str, old: str, new: str) -> str:
    """As "обработ-" becomes "обрабат-"."""
    return re.sub(f"{old}(?=[^аеёиоуыэюяaąeęioóuy]*$)", new, stem)
