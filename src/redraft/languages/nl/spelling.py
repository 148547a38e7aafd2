"""Dutch spelling where two pieces of a word meet. Where stress decides, a rule gives each way, the likeliest first."""

import re

from redraft.core.words import has_inner_capital

_CONSONANT = "[bcdfgklmnprstvz]"
_LONG_VOWEL = re.compile(rf"(aa|ee|oo|uu|ëe)({_CONSONANT})$")
_SHORT_VOWEL = re.compile(rf"(?:^|[^aeiou]|qu)[aeiou]{_CONSONANT}$")
_UNSTRESSED_ENDING = re.compile(r"[aeiouy].*(?:[^aeiou]e[lmnr]|ig)$")
# Two vowels that would be read as one sound.
_CLASHES = frozenset("aa ae ai au ee ei eu ée éi éu ie ii ij oe oi oo ou ui uu".split())
_TREMA = {"e": "ë", "i": "ï", "u": "ü"}
_VOICED = {"f": "v", "s": "z"}
_VOWEL = re.compile("[aeiouyáéíóúèëïöü]")


def capitalise(text: str) -> str:
    return "IJ" + text[2:] if text.startswith("ij") else text[:1].upper() + text[1:]


def uncapitalise(text: str) -> str:
    return "ij" + text[2:] if text.startswith("IJ") else text[:1].lower() + text[1:]


def cased_like(model: str, text: str) -> str:
    return capitalise(text) if model[:1].isupper() else text


def is_acronym(word: str) -> bool:
    """Also "pc" and "btw", which are read letter by letter, and names such as "iPad"."""
    return has_inner_capital(uncapitalise(word)) or (word.isalpha() and not _VOWEL.search(word.lower()))


def with_e(word: str) -> list[str]:
    """The word before an ending that starts with e, with that e: "lage", "dikke", "lieve", "officiële"."""
    if word.endswith(("ee", "ie", "oe")):
        return [word + "ë", word[:-1] + "ë"]
    if long := _LONG_VOWEL.search(word):
        start = word[: long.start()]
        vowel = "ë" if long[1] == "ee" and start.endswith("i") else long[1][0]
        stems = [start + vowel + long[2]]
    elif _SHORT_VOWEL.search(word):
        stems = [word, word + word[-1]] if _UNSTRESSED_ENDING.search(word) else [word + word[-1], word]
        return [stem + "e" for stem in stems]
    else:
        stems = [word]
    if word[-1] in _VOICED:
        is_usual = bool(_VOWEL.match(word[-2:-1]) or word.endswith(("ijs", "ijf", "lf", "rf")))
        stems.insert(0 if is_usual else 1, stems[0][:-1] + _VOICED[word[-1]])
    return [stem + "e" for stem in stems]


def without_e(root: str) -> list[str]:
    """What is left of a word without such an ending, as it is spelled alone: "lag" of "lage" gives "laag"."""
    plain = root[:-1] + {"v": "f", "z": "s"}.get(root[-1:], root[-1:])
    if len(root) > 2 and root[-1] == root[-2] and not _VOWEL.match(root[-1]):
        return [plain[:-2] + plain[-1], root]
    if re.search(rf"ië{_CONSONANT}$", root):
        return [plain[:-2] + "ee" + plain[-1]]
    if not re.search(rf"(?:(?:^|[^aeiou]|qu)[aeou]|[^aeo][iu]a|[^aeo]ue|ë){_CONSONANT}$", root):
        return [plain]
    long = plain[:-1] + plain[-2].replace("ë", "e") + plain[-1]
    return [plain, long] if re.search(r"[aeiouy].*e[lmn]$", root) else [long, plain]


def with_prefix(prefix: str, stem: str) -> str:
    """As in "geïnstalleerd"."""
    if prefix[-1:] + stem[:1] in _CLASHES and not stem.startswith(("ij", "ui")):
        return prefix + _TREMA.get(stem[0], stem[0]) + stem[1:]
    return prefix + stem


def compounded(left: str, right: str) -> str:
    """Two parts of a compound, with a hyphen between clashing vowels and beside an acronym, a name or a digit."""
    if not (left and right) or left.endswith("-") or right.startswith("-"):
        return left + right
    is_set_off = is_acronym(left.split("-")[-1]) or is_acronym(right.split("-")[0]) or not right[0].islower()
    needs_hyphen = is_set_off or not left[-1].isalpha() or left[-1] + right[0] in _CLASHES or right[1:2] == "-"
    return left + "-" * needs_hyphen + right


def plurals_by_rule(noun: str) -> list[str]:
    if is_acronym(noun):
        return [noun + ("'en" if noun[-1] in "sxSX" else "'s")]
    if noun.endswith("heid"):
        return [noun[:-4] + "heden"]
    if noun.endswith("icus"):
        return [noun[:-2] + "i"]
    if re.search(r"(?:[^aeiou][aiouy]|[eiu][ao])$", noun):
        return [noun + "'s"]
    with_en = [form + "n" for form in with_e(noun)]
    if noun.endswith("e"):
        return [noun + "s", noun + "n", *with_en]
    if re.search(r"(?:[^aeiou]e[lmnr]|eur|ier|aar|um|ck|sh|[aeo]y|eau|é|tor)$", noun):
        return [noun + "s", *with_en]
    return [*with_en, noun + "s"]
