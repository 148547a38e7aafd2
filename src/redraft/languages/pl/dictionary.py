"""Polish word forms, from Morfeusz 2 and its SGJP dictionary."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from threading import Lock

from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.slavic.lexicon.dictionary import Dictionary
from redraft.languages.slavic.lexicon.tables import Tables

# A form, its lemma, its tag, the kinds of name that it is, and its labels of style.
_Interpretation = tuple[str, str, str, Sequence[str], Sequence[str]]

_MARGINAL = re.compile(r"daw\.|arch\.|przest\.|rzad\.|gwar\.|niepopr\.|niezal\.|po_liczebniku|pisane_łącznie|char\.")
_COLLOQUIAL = re.compile(r"pot\.|środ\.|książk\.|żart\.")
_NAMES_OF_PEOPLE = re.compile("imię|nazwisk|pseudonim|przydomek|patronimicum")
_VERBAL_NOUN_ENDING = re.compile("(?:(?<=[nc])i(?:e|a|u|em|om|ami|ach))$")
_GENDERS = frozenset(["m1", "m2", "m3", "f", "n"])


class PolishDictionary(Dictionary):
    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        # Not every platform has it.
        from morfeusz2 import Morfeusz

        # An instance of Morfeusz serves one thread at a time.
        self._morfeusz, self._lock = Morfeusz(praet="composite"), Lock()
        self._meanings = cache(self._meanings_of)
        self._generated = lru_cache(maxsize=200)(self._generate)

    def readings(self, word: str) -> list[Form]:
        found = self._analysed(word)
        usual = [one for one in found if not _MARGINAL.search(" ".join(one[4]))]
        # "pies" is a man only in slang, and "ma" is "my" only in verse.
        usual = [one for one in usual if not (_is_colloquial(one) and re.search("^adj|:m1$", one[2]))]
        forms = list(self._forms(usual or found))
        # "jeden" is listed as a numeral too, but agrees like an adjective.
        return [form for form in forms if (form.pos, form.lemma) != ("NUM", "jeden")]

    def forms(self, lemma: str) -> list[Form]:
        found = list(self._generated(lemma))
        if _VERBAL_NOUN_ENDING.search(lemma):
            verbs = {verb.partition(":")[0] for _, verb, tag, _, _ in self._analysed(lemma) if tag.startswith("ger")}
            found += [one for verb in sorted(verbs) for one in self._generated(verb)]
        # Collective numerals, as "dwoje", are read but never written.
        found = [one for one in found if not (one[2].startswith("num") and one[2].endswith(":col"))]
        usual = [one for one in found if not _MARGINAL.search(" ".join(one[4]))]
        forms = self._forms(sorted(usual or found, key=self._unusualness))
        return [form for form in forms if form.lemma == lemma]

    def is_transitive(self, lemma: str) -> bool:
        """If it has a passive participle. Most verbs that the dictionary lacks are."""
        tags = [tag for _, _, tag, _, _ in self._generated(lemma)]
        return not tags or any(tag.startswith("ppas") for tag in tags)

    def verbal_nouns(self, lemma: str) -> list[str]:
        return [text for text, _, tag, _, _ in self._generated(lemma) if re.match("ger:sg:nom.*:aff", tag)]

    def aspect_of_noun(self, lemma: str) -> str | None:
        tags = [tag for _, _, tag, _, _ in self._analysed(lemma) if tag.startswith("ger")]
        return next(("Imp" if "imperf" in tag else "Perf" for tag in tags), None)

    def _unusualness(self, interpretation: _Interpretation) -> tuple[bool, bool, int]:
        """Of two variants, the dictionary does not say which is the usual one."""
        text, identifier, tag, _, _ = interpretation
        is_colloquial = _is_colloquial(interpretation)
        if tag.startswith(("adj", "num")):
            return is_colloquial, False, -len(text)  # "swoją" before "swą"
        if text in self.tables.words("usual_variants"):
            return False, False, 0
        # "folderu" before "foldera", "koszty" before "koszta", and "torów" before "tor".
        is_rare = text.endswith("a") or (":pl:" in tag and text == identifier.partition(":")[0])
        return is_colloquial, is_rare and tag.endswith(":m3"), len(text)

    def _analysed(self, word: str) -> list[_Interpretation]:
        if not _can_look_up(word):
            return []
        with self._lock:
            edges = self._morfeusz.analyse(word)
        last = max((end for _, end, _ in edges), default=0)
        return _common([one for start, end, one in edges if (start, end) == (0, last)])

    def _generate(self, lemma: str) -> list[_Interpretation]:
        if not _can_look_up(lemma):
            return []
        with self._lock:
            return _common(self._morfeusz.generate(lemma))

    def _forms(self, interpretations: Iterable[_Interpretation]) -> Iterator[Form]:
        for text, identifier, tag, kinds, _ in interpretations:
            text, lemma = text.lower(), identifier.partition(":")[0]
            if tag.startswith("ger"):
                lemma = _VERBAL_NOUN_ENDING.sub("ie", re.sub("ć$", "cie", re.sub("ń$", "nie", text)))
            for pos, features in self._meanings(tag):
                if pos == "NOUN" and lemma in self.tables.words("pronouns"):
                    pos = "PRON"
                elif pos == "NOUN" and kinds and "nazwa_pospolita" not in kinds:
                    pos = "PROPN"
                yield Form(text, lemma, pos, features)

    def _meanings_of(self, tag: str) -> list[tuple[str, Features]]:
        """A tag such as "adj:sg:nom.voc:m1.m2.m3:pos" as the readings that it stands for."""
        tags, (word_class, *fields) = self.tables["tags"], tag.split(":")
        if word_class not in tags:
            return []
        options = [[word_class]]
        for field in fields:
            values = field.replace("m1.m2.m3", "m").split(".")
            # A form that has every gender, or both variants, shows none.
            if set(field.split(".")) != _GENDERS and field not in ("akc.nakc", "praep.npraep", "congr.rec"):
                options.append(values)
        meanings: list[tuple[str, Features]] = []
        for chosen in product(*options):
            pairs = (pair.partition(":") for value in chosen for pair in tags.get(value, ()))
            features = {name: value for name, _, value in pairs}
            if word_class == "ger":
                features = {name: features[name] for name in features if name not in ("Aspect", "Polarity")}
            # What has the form of the present is the future of a perfective.
            if word_class == "fin" and features["Aspect"] == "Perf":
                features["Tense"] = "Fut"
            meanings.append((features.pop("Pos"), features))
        return meanings


def _is_colloquial(interpretation: _Interpretation) -> bool:
    return bool(_COLLOQUIAL.search(" ".join(interpretation[4])))


def _can_look_up(word: str) -> bool:
    """Morfeusz raises errors for spaces, and prints warnings for characters that are no text."""
    return bool(re.fullmatch(r"\w[\w'’-]*", word))


def _common(interpretations: Iterable[_Interpretation]) -> list[_Interpretation]:
    """Without unknown words, abbreviations and people's names, which would hide a loanword of the same spelling."""
    return [
        one
        for one in interpretations
        if not one[2].startswith(("ign", "brev", "depr", "romandig"))
        and not (one[3] and all(map(_NAMES_OF_PEOPLE.search, one[3])))
    ]
