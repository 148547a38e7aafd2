"""Forms of words that the dictionary lacks: compounds of words that it has, and guesses from a word's ending."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.slavic.lexicon.dictionary import Dictionary
from redraft.languages.slavic.lexicon.forms import NOUNS, has

_SHORTEST_BASE = 4
_SHORTEST_STEM = 2
# One or two letters after a hyphen are an ending, as in "PDF-a".
_LONGEST_ENDING = 2


class Compounds:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self._tables = dictionary, dictionary.tables

    def lemmas(self, word: str) -> Iterator[str]:
        """Those that the word may be a form of."""
        for prefix, base in self._splits(word):
            for form in self._dictionary.readings(base):
                yield prefix + form.lemma
                if prefix.endswith("-"):
                    yield from (f"{first.lemma}-{form.lemma}" for first in self._dictionary.readings(prefix[:-1]))

    def forms(self, lemma: str) -> list[Form]:
        for prefix, base in self._splits(lemma):
            forms = [form for form in self._dictionary.forms(base) if form.pos in (*NOUNS, "ADJ", "VERB")]
            if not forms or len(base) <= _LONGEST_ENDING:
                continue
            if prefix.endswith("-") and self._is_apposition(prefix[:-1], forms[0]):
                return list(self._declined_together(lemma, prefix[:-1], forms))
            return [replace(form, text=prefix + form.text, lemma=lemma) for form in forms]
        return []

    def _splits(self, word: str) -> Iterator[tuple[str, str]]:
        """Into a first part, and a word that may be known."""
        first, hyphen, last = word.rpartition("-")
        if hyphen:
            yield first + hyphen, last
            return
        for prefix in self._tables["words"]["prefixes"]:
            if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST_BASE:
                yield prefix, word[len(prefix) :]

    def _is_apposition(self, first: str, last: Form) -> bool:
        """Whether both parts decline, as in "страна-участник", or only the last, as in "бизнес-процесс"."""
        firsts = [form for form in self._dictionary.forms(first) if form.pos == "NOUN"]
        declines = len({form.text for form in firsts}) > 1 and first not in self._tables.words("invariable_first_parts")
        if last.pos != "NOUN" or not declines:
            return False
        names_a_role = last.lemma in self._tables.words("roles") or has(last, "Animacy", "Anim", "Hum")
        return names_a_role or not has(firsts[0], "Gender", "Masc")

    def _declined_together(self, lemma: str, first: str, lasts: Sequence[Form]) -> Iterator[Form]:
        for head in self._dictionary.forms(first):
            wanted = only(head.features, ("Case", "Number"))
            if head.pos == "NOUN" and (last := next((form for form in lasts if form.fits(wanted)), None)):
                yield replace(head, text=f"{head.text}-{last.text}", lemma=lemma)


class Guesses:
    """An unknown word inflects like the model words that end as it does."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self._models = dictionary, dictionary.tables["models"]

    def lemmas(self, word: str) -> Iterator[str]:
        """Those that the word may be a form of."""
        for suffix, ending in self._suffixes:
            if word.endswith(suffix) and len(word) - len(suffix) >= _SHORTEST_STEM:
                yield word.removesuffix(suffix) + ending

    def forms(self, lemma: str) -> list[Form]:
        ending = max((one for one in self._models if lemma.endswith(one)), key=len, default=None)
        if ending is None:
            return []
        stem = lemma.removesuffix(ending)
        return [Form(stem + suffix, lemma, form.pos, form.features, True) for suffix, form in self._endings[ending]]

    @cached_property
    def _endings(self) -> dict[str, list[tuple[str, Form]]]:
        """For each ending of a lemma, its models' forms, each with what it has in the ending's place."""
        return {
            ending: [
                (form.text.removeprefix(model.removesuffix(ending)), form)
                for model in models
                for form in self._dictionary.forms(model)
                if form.text.startswith(model.removesuffix(ending))
            ]
            for ending, models in self._models.items()
        }

    @cached_property
    def _suffixes(self) -> list[tuple[str, str]]:
        """Each ending of a form, with that of its lemma. An empty one would fit any word, even in another script."""
        pairs = ((suffix, ending) for ending, forms in self._endings.items() for suffix, _ in forms if suffix)
        return list(dict.fromkeys(pairs))
