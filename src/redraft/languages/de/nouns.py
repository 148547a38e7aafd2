"""Gender and forms of German nouns: from the lexicon, from a compound's last part, or by analogy."""

import gzip
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

import simplemma

from redraft.core.entries import Gender
from redraft.core.once import once
from redraft.languages.de import abbreviations
from redraft.languages.de.declension import F, M, N, split_ending
from redraft.languages.de.paradigms import Noun, invariable, regular
from redraft.languages.de.spelling import with_sharp_s
from redraft.languages.de.tagging import is_stem_of

# The genders that German gives to English words by their endings. Others may be masculine or neuter.
_LOAN_GENDERS = {"ing": N, "ment": N, "er": M, "or": M, "ty": F, "ion": F, "ry": F, "cy": F, "ness": F, "ance": F}
_ENDINGS = ("", "s", "n", "e", "es", "en", "er", "em", "ns", "ens", "ern", "ses")
_FEWEST_ANALOGUES = 8
_ADJECTIVAL = "*"


def _lines(name: str) -> list[str]:
    """A table that scripts/build_german_nouns.py wrote."""
    return gzip.decompress(files(__package__).joinpath(name).read_bytes()).decode().splitlines()


@once
def _first_parts() -> frozenset[str]:
    return frozenset(part for part in _lines("first_parts.txt.gz") if re.search("[aeiouäöüy]", part))


def opens_compounds(text: str) -> bool:
    """Whether lower-case text is a noun with or without a linking element, or another usual first part."""
    stems = (text.removesuffix(link) for link in ("", "s", "es", "en", "n" * text.endswith(("en", "rn", "ln"))))
    is_derived = len(text) > 7 and text.endswith(("ungs", "ions", "heits", "keits", "schafts", "täts"))
    return is_derived or text in _first_parts() or any(len(stem) >= 3 and listed(stem) for stem in stems)


@once
def _lexicon() -> dict[str, str]:
    """Unparsed nouns by lemma and by irregular plural, in the order of their endings."""
    return dict(line.split("\t", 1) for line in _lines("nouns.tsv.gz"))


@once
def _amendments() -> dict[str, list[tuple[Noun, list[str]]]]:
    """Nouns that take the place of the lexicon's, each with the English words that it renders."""
    amended: dict[str, list[tuple[Noun, list[str]]]] = {}
    for line in files(__package__).joinpath("amended_nouns.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            row, _, meanings = line.partition(" | ")
            noun = _parse(row)
            amended.setdefault(noun.lemma, []).append((noun, meanings.split()))
    return amended


def meaning(readings: Sequence[Noun], english: str) -> list[Noun]:
    """Of a word's homonyms, those that render an English term. Empty if that is not known."""
    words = {form for word in english.lower().split() for form in (word, word.removesuffix("s"))}
    return [
        noun.prefixed(lemma[:cut]) if cut else noun
        for lemma in dict.fromkeys(reading.lemma for reading in readings)
        for cut in range(len(lemma) - 2)
        for noun, meanings in _amendments().get(lemma[cut:], ())
        if words.intersection(meanings) and (not cut or opens_compounds(lemma[:cut]) or not listed(lemma))
    ]


@lru_cache(maxsize=20_000)
def _nouns_under(key: str) -> list[Noun]:
    if key in _amendments():
        return [noun for noun, _ in _amendments()[key]]
    return [_parse(row) for row in _lexicon()[key].split("\t")] if key in _lexicon() else []


def _parse(row: str) -> Noun:
    lemma, gender, genitives, oblique, plurals, modifier = row.split(";")
    if oblique == _ADJECTIVAL:
        return Noun(lemma, Gender(gender), modifier=lemma + "en", adjectival=True)
    forms = genitives.split()
    # A loan word has the short ending: "des Tests".
    if plurals.split()[:1] == [lemma + "s"] and lemma + "s" in forms:
        forms.sort(key=lambda form: form != lemma + "s")
    return Noun(lemma, Gender(gender) if gender else None, tuple(forms), oblique, tuple(plurals.split()), modifier)


@lru_cache(maxsize=100_000)
def listed(word: str) -> tuple[Noun, ...]:
    """The lexicon's nouns that have this lower-case word among their forms."""
    lexicon, amendments = _lexicon(), _amendments()
    keys = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
    nouns = dict.fromkeys([noun for key in keys if key in lexicon or key in amendments for noun in _nouns_under(key)])
    if not nouns and "ss" not in word:
        return ()
    found = tuple(noun for noun in nouns if word in noun.all_forms())
    return found or tuple(noun.in_swiss_spelling() for sharp in with_sharp_s(word) for noun in listed(sharp))


def is_swiss(lemma: str) -> bool:
    """Of a listed lemma. "Masse" is a word of its own, and "Strasse" is not."""
    return not _nouns_under(lemma)


@lru_cache(maxsize=20_000)
def analyse(word: str) -> tuple[Noun, ...]:
    """The nouns that a lower-case word may be a form of. Empty if nothing about it is known."""
    if nouns := listed(word):
        return nouns
    if word.endswith("."):
        genders = [noun.gender for noun in listed(abbreviations.full_noun(word) or "")]
        return tuple(invariable(word, gender) for gender in genders[:1] if gender)
    prefix, hyphen, last = word.rpartition("-")
    if hyphen:
        return tuple(noun.prefixed(prefix + hyphen) for noun in analyse(last))
    stem, ending = split_ending(word)
    # "Zeilenende" is a compound, "Mitarbeitende" a participle.
    if ending and stem.endswith("end") and not any(noun.modifier == stem[:-3] for noun in analyse(stem[:-3])):
        return (Noun(stem, M, modifier=stem + "en", adjectival=True),)
    for cut in range(2, len(word) - 2):
        # A short tail is too often a noun by chance, unless a likely first part precedes it.
        if (nouns := listed(word[cut:])) and (len(word) - cut >= 5 or _is_likely_opening(word[:cut])):
            doubt = _unlisted(word) if len(word) - cut == 3 or _is_english(word) else ()
            compound = tuple(noun.prefixed(word[:cut]) for noun in _as_heads(nouns))
            return (*doubt, *compound) if _is_english(word) else (*compound, *doubt)
    return _unlisted(word)


def _is_likely_opening(text: str) -> bool:
    return opens_compounds(text) or (len(text) > 3 and is_stem_of(text, "VV", "VVnp", "ADJ"))


def as_loan(word: str) -> Noun | None:
    """An English word, with the gender that it has in listed loans such as "Webshop" and "Onlineshop"."""
    parted = [(noun.lemma.removesuffix(word), noun) for noun in _ending_in(word)]
    compounds = [noun for part, noun in parted if len(part) > 2 and (opens_compounds(part) or _is_english(part))]
    genders = Counter(noun.gender for noun in compounds if noun.gender and noun.plurals == (noun.lemma + "s",))
    # Many native compounds would show a living German word of the same spelling.
    if len(compounds) - genders.total() > genders.total() + 1:
        return None
    # One compound does not overrule what the lexicon says of the loan itself.
    is_listed = any(word + "s" in noun.plurals for noun in listed(word))
    return next((regular(word, gender) for gender, count in genders.most_common(1) if count > is_listed), None)


def _as_heads(homonyms: tuple[Noun, ...]) -> list[Noun]:
    """Of "das Band", "der Band" and "die Band", keep those that commonly end listed compounds, the commonest first."""
    if len({noun.gender for noun in homonyms}) == 1:
        return list(homonyms)
    counts = Counter(noun.gender for noun in _ending_in(homonyms[0].lemma))
    usual = [noun for noun in homonyms if counts[noun.gender] >= max(counts.values(), default=0) / 3]
    return sorted(usual or homonyms, key=lambda noun: -counts[noun.gender])


def _unlisted(word: str) -> tuple[Noun, ...]:
    if _is_english(word):
        lemma = simplemma.lemmatize(word, lang="en").lower() if re.search("[^isu]s$", word) else word
        genders = [gender for ending, gender in _LOAN_GENDERS.items() if lemma.endswith(ending)] or [M, N]
        return tuple(regular(lemma, gender, word if word != lemma else None) for gender in genders)
    guesses = (_by_analogy(lemma) for lemma in dict.fromkeys(word.removesuffix(end) for end in ("en", "n", "s", "")))
    return tuple(noun for noun in guesses if noun and word in noun.all_forms())


def _is_english(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and simplemma.is_known(word, lang="en")


@once
def _keys() -> list[str]:
    return list(_lexicon())


def _ending_in(ending: str) -> list[Noun]:
    """About a hundred, at most, of the listed nouns with this ending."""
    first, stop = (bisect_left(_keys(), ending[::-1] + rest, key=lambda key: key[::-1]) for rest in ("", "\uffff"))
    keys = _keys()[first : stop : (stop - first) // 100 + 1]
    return [noun for key in keys for noun in _nouns_under(key)[:1] if noun.lemma == key]


def _by_analogy(lemma: str) -> Noun | None:
    """Decline a word like the listed nouns that share the longest ending with it, if they largely agree."""
    samples = (_ending_in(lemma[-length:]) for length in range(min(len(lemma) - 2, 5), 1, -1))
    sample = next((sample for sample in samples if len(sample) >= _FEWEST_ANALOGUES), [])
    gender = max(Gender, key=[noun.gender for noun in sample].count)
    models = [noun for noun in sample if noun.gender is gender]
    endings = Counter(_endings(noun) for noun in models if noun.plurals and noun.plurals[0].startswith(noun.lemma))
    if not endings or len(models) < 0.75 * len(sample):
        return None
    genitive, oblique, plural, link = endings.most_common(1)[0][0]
    return Noun(lemma, gender, (lemma + genitive,), lemma + oblique, (lemma + plural,), lemma + link, is_guess=True)


def _endings(noun: Noun) -> tuple[str, ...]:
    forms = (*noun.genitives, noun.lemma)[0], noun.oblique, noun.plurals[0], noun.modifier
    return tuple(form[len(noun.lemma) :] for form in forms)
