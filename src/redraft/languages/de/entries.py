"""What kind of German term a glossary entry is."""

import re
from dataclasses import replace
from functools import lru_cache, partial

from rapidfuzz import fuzz

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.words import capitalise, fold, has_inner_capital
from redraft.languages.de import abbreviations, compounds, nouns
from redraft.languages.de.conjugation import verb_of
from redraft.languages.de.declension import (
    CONTRACTIONS,
    DETERMINERS,
    PREPOSITIONS,
    F,
    M,
    N,
    adjective_stem,
    split_ending,
)
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.other_terms import AdjectiveTerm, FixedTerm
from redraft.languages.de.paradigms import Noun, invariable, regular
from redraft.languages.de.tagging import is_common_adjective, lemma_as, word_tag
from redraft.languages.de.verb_terms import VerbTerm

GermanTerm = NounTerm | VerbTerm | AdjectiveTerm | FixedTerm

ARTICLES = {M: "der", F: "die", N: "das"}
_NOUN_ENDING = re.compile(r"(?:...ung|heit|keit|schaft|tät|ion|\d)$")
_GENDER_OF_ENDING = {"er": M, "e": F, "es": N}


@lru_cache(maxsize=50_000)
def term_of(entry: Entry) -> GermanTerm:
    words = entry.target.split()
    if abbreviations.is_symbol(entry.target) and entry.pos in (None, PartOfSpeech.NOUN):
        return FixedTerm(entry.target, is_name=True)
    if entry.source == entry.target and _is_name(entry):
        return FixedTerm(entry.target, is_name=True)
    genders = {article: gender for gender, article in ARTICLES.items()}
    if len(words) > 1 and words[0] in genders and not words[-1].islower():
        return term_of(replace(entry, target=" ".join(words[1:]), gender=entry.gender or genders[words[0]]))
    pos = entry.pos or _guess_part_of_speech(entry, words)
    if pos is PartOfSpeech.NOUN:
        return _noun_term(entry, words)
    if len(words) == 1 and not has_inner_capital(entry.target):
        words = [entry.target.lower()]
    if pos is PartOfSpeech.VERB and words[-1].endswith("n"):
        return VerbTerm(verb_of(" ".join(word for word in words if word != "sich")), reflexive="sich" in words)
    if pos in (PartOfSpeech.ADJECTIVE, PartOfSpeech.VERB):
        return AdjectiveTerm(" ".join(words))
    return FixedTerm(entry.target)


def _is_name(entry: Entry) -> bool:
    """An untranslated entry is a name unless German has adopted the word, as it has "Server" and "digital"."""
    adopted = any(noun.lemma == fold(entry.target) for noun in nouns.listed(fold(entry.target)))
    if entry.target.islower():
        return entry.pos is None and not adopted and not is_common_adjective(entry.target)
    return has_inner_capital(entry.target) or not (adopted or entry.gender or entry.plural)


def _is_infinitive(word: str) -> bool:
    if not re.search("e[lr]?n$", word) or word_tag(word).startswith(("ADJ(D)", "ADV", "AP", "KO", "P", "CARD")):
        return False
    return lemma_as(word, "VV(PP)") == word or word_tag(word) != "VV(PP)"


def _guess_part_of_speech(entry: Entry, words: list[str]) -> PartOfSpeech:
    last, first = words[-1], words[0].lower()
    if entry.gender or entry.plural:
        return PartOfSpeech.NOUN
    if last.islower() and _is_infinitive(last):
        return PartOfSpeech.VERB
    if len(words) > 1 and (first in PREPOSITIONS or first in CONTRACTIONS or first in DETERMINERS):
        return PartOfSpeech.OTHER
    # "morgen Abend" and "guten Mutes" are not dictionary forms of a noun, but set phrases.
    opens_phrase = len(words) > 1 and words[0].islower() and not last.islower()
    if opens_phrase and (word_tag(first) == "ADV" or (first.endswith("en") and word_tag(first) == "ADJ(A)")):
        return PartOfSpeech.OTHER
    if not last.islower():
        # Some glossaries capitalise every entry.
        if len(words) == 1 and last.istitle() and not _NOUN_ENDING.search(last):
            # The tagger is slow, so it is asked last.
            in_lower_case = partial(word_tag, first, case_sensitive=False)
            if entry.source.istitle() and _is_infinitive(first) and in_lower_case().startswith("VV"):
                return PartOfSpeech.VERB
            if not compounds.is_head(first) and fold(entry.source) != first and in_lower_case() in ("ADJ(D)", "VV(PP)"):
                return PartOfSpeech.ADJECTIVE
        return PartOfSpeech.NOUN
    tag = word_tag(last)
    if len(words) == 1 and tag in ("NN", "NE", "FM") and nouns.listed(last):
        return PartOfSpeech.NOUN
    # "fest" is most often a particle and "ganz" an adverb, but they inflect all the same.
    inflects = tag.startswith(("ADJ", "VV", "N", "FM")) or is_common_adjective(last)
    inflects = inflects and entry.target.islower()
    return PartOfSpeech.ADJECTIVE if inflects else PartOfSpeech.OTHER


def _is_adjective(word: str) -> bool:
    if word.rpartition("-")[2].islower():
        return True
    return word.endswith(("e", "er", "es")) and word_tag(word.lower()) == "ADJ(A)" and not nouns.listed(word.lower())


def _is_uninflected(adjective: str) -> bool:
    word = adjective.lower()
    return word_tag(word) == "ADJ(D)" and lemma_as(word, "ADJ(D)") == word


def _noun_term(entry: Entry, words: list[str]) -> NounTerm:
    count = next(index for index, word in enumerate(words) if index == len(words) - 1 or not _is_adjective(word))
    end = next((index for index in range(count + 1, len(words)) if not words[index][0].isupper()), len(words))
    head = " ".join(words[count:end])
    head = capitalise(head) if head.islower() else head
    split = [(adjective_stem(word), "") if _is_uninflected(word) else split_ending(word) for word in words[:count]]
    stems = [stem for stem, _ in split]
    # A capital that only opens the entry, as it opens the source, is not part of the term.
    if stems and entry.source[0].isupper() and stems[0].istitle() and not entry.source.istitle():
        stems[0] = stems[0].lower()
    readings = _readings(entry, fold(head))
    if split and (shown := [noun for noun in readings if noun.gender is _GENDER_OF_ENDING.get(split[-1][1])]):
        readings = shown
    elif all(noun.adjectival for noun in readings) and head.endswith("er"):
        readings = [noun for noun in readings if noun.gender is M] or readings
    tail = "".join(" " + word for word in words[end:])
    gender_is_known = len({noun.gender for noun in readings}) < len(ARTICLES)
    return NounTerm(head, tuple(readings), tuple(stems), tail, gender_is_known, entry.target.islower())


def _readings(entry: Entry, head: str) -> list[Noun]:
    prefix, space, last = head.rpartition(" ")
    known = [noun.prefixed(prefix + space) if space else noun for noun in nouns.analyse(last)]
    readings = [noun for noun in known if noun.lemma == head or noun.adjectival]
    if head.endswith("."):
        genders = [entry.gender] if entry.gender else [noun.gender for noun in readings if noun.gender] or [M, N, F]
        return [invariable(head, gender) for gender in genders]
    if (meant := nouns.meaning(readings, entry.source)) and entry.gender in (None, meant[0].gender):
        readings = meant
    # The lexicon's word of that spelling may be another one: "der Page" is a bellboy.
    elif head == fold(entry.source):
        usual = readings[0].gender if readings else None
        readings.sort(key=lambda noun: (noun.gender, noun.plurals[:1]) != (usual, (head + "s",)))
        if loan := nouns.as_loan(head):
            readings = [noun for noun in readings if noun.gender is loan.gender] or [loan]
    # "Kosten" is listed as such; "Zugangsrechte" is a plural that the glossary wants kept.
    is_plural = any(head in noun.plurals for noun in known)
    source_is_plural = re.search("[^su]s$", entry.source) and all(head not in noun.plurals for noun in readings)
    if is_plural and not (entry.plural or entry.gender) and (not readings or source_is_plural):
        return [Noun(head, None, plurals=(head,), modifier=head)]
    if entry.gender:
        plural = next((form for noun in readings for form in noun.plurals), None)
        readings = [noun for noun in readings if noun.gender is entry.gender] or [regular(head, entry.gender, plural)]
    # Where one word has three genders, the third is a regional variant.
    if len({noun.plurals for noun in readings}) == 1:
        readings = readings[:2]
    readings = readings or [regular(head, gender) for gender in (M, N, F)]
    if entry.target.isupper():
        readings = [replace(noun, genitives=(head, head + "s")) for noun in readings]
    if entry.plural:
        # The plural may be that of the whole term or of its head alone.
        plural = max(fold(entry.plural).split(), key=lambda word: fuzz.ratio(word, last))
        readings = [replace(noun, plurals=(prefix + space + plural,), is_guess=False) for noun in readings]
    return list(dict.fromkeys(readings))
