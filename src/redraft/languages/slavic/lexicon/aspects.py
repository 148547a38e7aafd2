"""The two aspects of a verb, which the dictionaries list as unrelated words.

A table has the irregular pairs. For other verbs rules propose a partner, and the first that the dictionary has counts.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from redraft.languages.agreement.paradigms import Form
from redraft.languages.slavic.lexicon.forms import has, is_infinitive
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms


class Aspects:
    def __init__(self, paradigms: SlavicParadigms) -> None:
        self._paradigms, self._tables = paradigms, paradigms.tables
        # In both, the perfective comes first.
        self._pairs = self._tables.pairs("aspect pairs")
        self._suffixes = self._tables.pairs("aspect suffixes")
        self.partners = lru_cache(maxsize=5_000)(self._partners)

    def infinitives(self, lemma: str) -> list[Form]:
        """The verb in each aspect that it has itself, and then its partners."""
        return [*filter(is_infinitive, self._paradigms.readings(lemma)), *self.partners(lemma)]

    def _partners(self, lemma: str) -> list[Form]:
        aspects = {form.features["Aspect"] for form in self._paradigms.readings(lemma) if is_infinitive(form)}
        partners = self._imperfectives(lemma) if "Perf" in aspects else []
        if "Imp" in aspects:
            partners += self._perfectives(lemma)
        return [form for form in partners if form.lemma != lemma]

    def _imperfectives(self, lemma: str) -> list[Form]:
        if listed := self._listed(lemma, self._pairs):
            return self._known(listed, "Imp")
        verb, reflexive = self._split(lemma)
        unprefixed = (verb.removeprefix(prefix) for prefix in self._empty_prefixes(verb) if verb.startswith(prefix))
        candidates = (*self._with_other_suffix(verb, self._suffixes, to_imperfective=True), *unprefixed)
        return self._known((one + reflexive for one in candidates), "Imp")[:1]

    def _perfectives(self, lemma: str) -> list[Form]:
        """The rules overshoot more in this direction, so a candidate must lead back to the verb."""
        if listed := self._listed(lemma, [pair[::-1] for pair in self._pairs]):
            return self._known(listed, "Perf")
        verb, reflexive = self._split(lemma)
        prefixed = (prefix + verb for prefix in self._empty_prefixes(verb))
        suffixes = [pair[::-1] for pair in self._suffixes]
        candidates = (*self._with_other_suffix(verb, suffixes, to_imperfective=False), *prefixed)
        known = self._known((one + reflexive for one in candidates), "Perf")
        return [form for form in known if any(back.lemma == lemma for back in self._imperfectives(form.lemma))][:1]

    def _listed(self, lemma: str, pairs: Iterable[tuple[str, str]]) -> list[str]:
        verb, reflexive = self._split(lemma)
        return [other + reflexive for one, other in pairs if one == verb] or [
            other for one, other in pairs if one == lemma
        ]

    def _split(self, lemma: str) -> tuple[str, str]:
        """Into the verb and its reflexive ending."""
        ending = next((one for one in self._tables.words("reflexive_endings") if lemma.endswith(one)), "")
        return lemma.removesuffix(ending), ending

    def _empty_prefixes(self, verb: str) -> list[str]:
        """A native verb changes its meaning with most prefixes, and a borrowed one seldom does."""
        return self._tables["words"]["empty_prefixes"] if self._tables.ends(verb, "borrowed_verb_endings") else []

    def _with_other_suffix(
        self, verb: str, suffixes: Iterable[tuple[str, str]], to_imperfective: bool
    ) -> Iterator[str]:
        short, long = self._tables["words"]["lengthened_vowel"]
        for old, new in sorted(suffixes, key=lambda pair: -len(pair[0])):
            if verb.endswith(old):
                stem = verb.removesuffix(old)
                if to_imperfective and self._tables.ends(new, "lengthening"):
                    yield _with_last_vowel(stem, short, long) + new
                yield stem + new
                if not to_imperfective and self._tables.ends(old, "lengthening"):
                    yield _with_last_vowel(stem, long, short) + new

    def _known(self, lemmas: Iterable[str], aspect: str) -> list[Form]:
        forms = (form for lemma in lemmas for form in self._paradigms.dictionary.readings(lemma))
        return [form for form in forms if is_infinitive(form) and has(form, "Aspect", aspect)]


def _with_last_vowel(stem: str, old: str, new: str) -> str:
    """As "обработ-" becomes "обрабат-"."""
    return re.sub(f"{old}(?=[^аеёиоуыэюяaąeęioóuy]*$)", new, stem)
