"""Gender and forms of German nouns: from the lexicon, from a compound's last part, or from the suffix."""

import gzip
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files

from redraft.segment import Gender
from redraft.terminology.german.declension import SLOTS, Case, F, M, N, Slot, split_ending

# Suffix, gender, plural ending, linking element.
_SUFFIXES = [
    (r"ung|heit|keit|schaft|ion|tät", F, "en", "s"),
    (r"anz|enz|ik|ur|erei", F, "en", ""),
    (r"erin", F, "nen", "nen"),
    (r"ling", M, "e", "s"),
    (r"chen|lein|ieren", N, "", ""),
    (r"ing|ment", N, "s", ""),
    (r"ator|ist", M, "en", "en"),
    (r"er", M, "", ""),
    (r"ie|[bdfghlmnprt]e", F, "n", "n"),
]
_ADJECTIVAL = "*"


@dataclass(frozen=True, slots=True)
class Noun:
    """A paradigm in lower case. Without a gender the noun has only a plural.

    `oblique` is the accusative and dative singular, which differs from the lemma in weak nouns ("den Kunden").
    An adjectival noun ("der Angestellte") has its stem as lemma and takes an adjective's endings.
    """

    lemma: str
    gender: Gender | None
    genitives: tuple[str, ...] = ()
    oblique: str = ""
    plurals: tuple[str, ...] = ()
    modifier: str = ""
    adjectival: bool = False

    def forms(self, slot: Slot, adjective_ending: str = "e") -> tuple[str, ...]:
        """The forms that fit the slot, the usual one first."""
        if slot.gender not in (None, self.gender):
            return ()
        if self.adjectival:
            return (self.lemma + adjective_ending,)
        if slot.gender is None:
            dative = slot.case is Case.DATIVE
            return tuple(form + "n" if dative and re.search("e[lr]?$", form) else form for form in self.plurals)
        if slot.case is Case.GENITIVE:
            return self.genitives or (self.lemma,)
        return (self.lemma if slot.case is Case.NOMINATIVE else self.oblique or self.lemma,)

    def all_forms(self) -> set[str]:
        endings = ("e", "em", "en", "er", "es") if self.adjectival else ("",)
        return {form for slot in SLOTS for ending in endings for form in self.forms(slot, ending)}

    def prefixed(self, prefix: str) -> "Noun":
        return replace(
            self,
            lemma=prefix + self.lemma,
            genitives=tuple(prefix + form for form in sorted(self.genitives, key=lambda form: form.endswith("es"))),
            oblique=self.oblique and prefix + self.oblique,
            plurals=tuple(prefix + form for form in self.plurals),
            modifier=self.modifier and prefix + self.modifier,
        )


@cache
def _lexicon() -> dict[str, list[str]]:
    """Unparsed rows by lemma and by plural. scripts/build_german_nouns.py writes them."""
    rows: dict[str, list[str]] = {}
    for row in gzip.decompress(files(__package__).joinpath("nouns.tsv.gz").read_bytes()).decode().splitlines():
        lemma, _, _, _, plurals, _ = row.split("\t")
        for key in {lemma, *plurals.split()}:
            rows.setdefault(key, []).append(row)
    return rows


def _parse(row: str) -> Noun:
    lemma, gender, genitives, oblique, plurals, modifier = row.split("\t")
    if oblique == _ADJECTIVAL:
        return Noun(lemma, Gender(gender), modifier=lemma + "en", adjectival=True)
    return Noun(
        lemma, Gender(gender) if gender else None, tuple(genitives.split()), oblique, tuple(plurals.split()), modifier
    )


@lru_cache(maxsize=100_000)
def listed(word: str) -> tuple[Noun, ...]:
    """The lexicon's nouns that have this lower-case word among their forms."""
    lexicon = _lexicon()
    keys = dict.fromkeys(word.removesuffix(end) for end in ("", "s", "n", "e", "es", "en", "ns", "ens", "ses", "er", "em"))
    nouns = dict.fromkeys(_parse(row) for key in keys for row in lexicon.get(key, ()))
    return tuple(noun for noun in nouns if word in noun.all_forms())


@lru_cache(maxsize=20_000)
def analyse(word: str) -> tuple[Noun, ...]:
    """The nouns that a lower-case word may be a form of. Empty if nothing about it is known."""
    if nouns := listed(word):
        return nouns
    prefix, hyphen, last = word.rpartition("-")
    if hyphen:
        return tuple(noun.prefixed(prefix + hyphen) for noun in analyse(last))
    for cut in range(2, len(word) - 2):
        # A short tail is too often a noun by chance, unless a noun precedes it.
        plausible = len(word) - cut >= 5 or listed(word[:cut]) or listed(word[:cut].removesuffix("s"))
        if plausible and (nouns := listed(word[cut:])):
            return tuple(noun.prefixed(word[:cut]) for noun in nouns)
    return _by_suffix(word)


def _by_suffix(word: str) -> tuple[Noun, ...]:
    if re.search(r"ende[mnrs]?$", word):
        stem, _ = split_ending(word)
        return (Noun(stem, M, modifier=stem + "en", adjectival=True),)
    for lemma in dict.fromkeys(word.removesuffix(ending) for ending in ("", "s", "n", "en")):
        for suffix, gender, plural, link in _SUFFIXES:
            if re.search(f"..(?:{suffix})$", lemma):
                noun = regular(lemma, gender, plural=lemma + plural)
                weak = {"oblique": lemma + "en", "genitives": (lemma + "en",)} if lemma.endswith("ist") else {}
                noun = replace(noun, modifier=lemma + link, **weak)  # type: ignore[arg-type]
                if word in noun.all_forms():
                    return (noun,)
    return ()


def regular(lemma: str, gender: Gender, plural: str | None = None) -> Noun:
    """A noun that no lexicon lists, declined like a loan word."""
    with_s = lemma if lemma.endswith(("s", "x", "z", "ß")) else lemma + "s"
    return Noun(lemma, gender, (lemma,) if gender is F else (with_s, lemma), plurals=(plural or with_s,))
