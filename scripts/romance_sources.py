"""Readers of the dictionaries and treebanks for build_romance_words.py."""

import gzip
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from redraft.languages.romance.lexicon import EITHER, PLURAL_ONLY, UNSPECIFIED

WORD = re.compile(r"[a-zß-öø-ÿœ]{2,}(?:-[a-zß-öø-ÿœ]+)?")
SPANISH_ADJECTIVE = re.compile(r"(al|ar|ble|nte|il|ista|ior|[aio]z|ense|forme)$")
# The dictionary has some of these as masculine, by a slip.
FEMININE_IN_PORTUGUESE = re.compile(r"^\w*(ura|[lnçz]a|ária)$")
# The flags of the suffixes that derive nouns, adjectives and verbs.
SPANISH_DERIVATIONS, PORTUGUESE_DERIVATIONS = "ABCFJKMPQT", "cCdDjMnqrtvw"


@dataclass
class Words:
    """`nouns` has each one's label, `plurals` those that the source gives, and `forms` the lemmas of each form."""

    nouns: dict = field(default_factory=dict)
    adjectives: set = field(default_factory=set)
    doubtful_adjectives: set = field(default_factory=set)
    verbs: set = field(default_factory=set)
    irregular_verbs: set = field(default_factory=set)
    others: set = field(default_factory=set)
    plurals: dict = field(default_factory=dict)
    forms: dict = field(default_factory=lambda: defaultdict(set))
    genders: dict = field(default_factory=lambda: defaultdict(Counter))

    def add_noun(self, lemma, label):
        self.nouns[lemma] = label if self.nouns.get(lemma, label) == label else EITHER


def entries(path):
    """Each word of a Hunspell dictionary, with its flags and its remarks."""
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        entry, *remarks = line.split() or [""]
        word, _, flags = entry.partition("/")
        if WORD.fullmatch(word):
            yield word, flags, " ".join(remarks)


def affix_rules(path, suffix_flags):
    """By flag: every prefix, and the suffixes that derive words."""
    rules = defaultdict(list)
    for kind, flag, *rule in (line.split() for line in path.read_text("utf-8").splitlines() if line[1:3] == "FX"):
        if rule[0] not in "YN" and (kind == "PFX" or flag in suffix_flags):
            rules[flag].append((kind, rule[0].strip("0"), *rule[1].partition("/")[::2], rule[2], "".join(rule[3:])))
    return rules


def with_derivations(folder, name, suffix_flags):
    """The dictionary's entries, and the words that its affixes derive from them."""
    rules = affix_rules(folder / f"{name}.aff", suffix_flags)
    for word, flags, remarks in entries(folder / f"{name}.dic"):
        bases = [word]
        for kind, strip, affix, _, condition, _ in (rule for flag in flags for rule in rules[flag]):
            if kind == "PFX" and re.match(condition, word) and "-" not in affix:
                bases.append(affix + word.removeprefix(strip))
        yield from ((base, flags, remarks) for base in bases)
        for kind, strip, affix, more, condition, own in (rule for flag in flags for rule in rules[flag]):
            if kind == "SFX" and "$" not in remarks and re.search(f"{condition}$", word):
                yield word.removesuffix(strip) + affix, more, own


def spanish(folder):
    words = Words()
    for word, flags, _ in with_derivations(folder, "es_ES", SPANISH_DERIVATIONS):
        if word.endswith(("ar", "er", "ir", "ír")) and set(flags) & set("REIX"):
            words.verbs.add(word)
            if "I" in flags and "E" not in flags:
                words.irregular_verbs.add(word)
        if "G" in flags:
            words.adjectives.add(word)
        elif "S" in flags or word.endswith("sis"):
            words.nouns[word] = UNSPECIFIED
            if SPANISH_ADJECTIVE.search(word):
                words.adjectives.add(word)
                words.doubtful_adjectives.add(word)
    return words


def french(folder):
    words = Words()
    for word, flags, remarks in entries(folder / "fr.dic"):
        tags = set(remarks.split())
        if re.search(r"po:v[0-3]", remarks) and word.endswith(("er", "ir", "re")) and "st:" not in remarks:
            words.verbs.add(word)
        if "po:adj" in tags and not tags & {"is:pl", "is:fem"}:
            words.adjectives.add(word)
        if "po:nom" in tags and not ("is:pl" in tags and word[:-1] in words.nouns):
            words.add_noun(word, "f" if "is:fem" in tags else EITHER if "is:epi" in tags else "m")
            if flags.startswith("S"):
                words.plurals[word] = word + "s"
            elif tags & {"is:inv", "is:pl"}:
                words.plurals.setdefault(word, word if "is:inv" in tags else PLURAL_ONLY)
    return words


def portuguese(folder):
    words = Words()
    for word, _, remarks in with_derivations(folder, "pt_PT", PORTUGUESE_DERIVATIONS):
        tags = dict(re.findall(r"(\w+)=(\w+)", remarks))
        if "$" in remarks:
            continue
        # Brazil writes "econômico" for "económico".
        brazilian = re.sub("[óé](?=[mn][aeiou])", lambda match: {"ó": "ô", "é": "ê"}[match[0]], word)
        for spelling in {word, brazilian}:
            if tags.get("CAT") == "v":
                words.verbs.add(spelling)
            if tags.get("CAT") in ("adj", "a_nc") and tags.get("N") != "p" and tags.get("G") != "f":
                words.adjectives.add(spelling)
            if tags.get("CAT") in ("nc", "a_nc"):
                gender = tags.get("G") if tags.get("G") in ("m", "f") else UNSPECIFIED
                if gender == "m" and FEMININE_IN_PORTUGUESE.search(spelling):
                    gender = UNSPECIFIED
                if gender != UNSPECIFIED or spelling not in words.nouns:
                    words.add_noun(spelling, gender)
                if tags.get("N") == "p":
                    words.plurals[spelling] = PLURAL_ONLY
    for word in [word for word in words.plurals if word[:-1] in words.nouns]:
        del words.plurals[word], words.nouns[word]
    return words


def italian(folder):
    words = Words()
    for kind in ("noun", "adj", "verb"):
        lemmas = json.loads(gzip.decompress((folder / f"it_lemma_lookup_{kind}.json.gz").read_bytes()))
        for pair in lemmas.items():
            # The files have UTF-8 that was read as Latin-1.
            form, lemma = (word.encode("latin-1", "ignore").decode(errors="replace") for word in pair)
            if WORD.fullmatch(lemma):
                words.forms[form].add(lemma)
                if kind == "noun":
                    words.nouns[lemma] = UNSPECIFIED
                elif kind == "adj" or lemma.endswith("re"):
                    (words.adjectives if kind == "adj" else words.verbs).add(lemma)
    for lemma in words.nouns:
        # "problema" has "problemi".
        plurals = [ending for ending in "ie" if lemma in words.forms.get(lemma[:-1] + ending, ())]
        if lemma.endswith("a") and plurals == ["i"] and not lemma.endswith("ista"):
            words.nouns[lemma] = "m"
    return words


def treebank_words(folder, code):
    words = Words()
    for path in sorted(folder.glob(f"{code}_*.conllu.gz")):
        for line in gzip.decompress(path.read_bytes()).decode().splitlines():
            if line[:1].isdigit():
                _, form, lemma, pos, _, features, *_ = line.split("\t")
                gender = re.search(r"Gender=(\w)", features)
                if pos in ("ADV", "ADP", "SCONJ", "CCONJ", "PRON", "NUM") and WORD.fullmatch(form):
                    words.others.add(form)
                elif pos == "NOUN" and gender and WORD.fullmatch(form) and "Number=Sing" in features:
                    words.genders[form][gender[1].lower()] += 1
                elif pos in ("ADJ", "VERB") and WORD.fullmatch(lemma):
                    (words.adjectives if pos == "ADJ" else words.verbs).add(lemma)
    return words


DICTIONARIES = {"es": spanish, "fr": french, "it": italian, "pt": portuguese}
