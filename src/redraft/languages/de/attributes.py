"""Telling German determiners and declined adjectives from words that look like them."""

import re

from redraft.languages.de import compounds, nouns
from redraft.languages.de.clauses import clause_at, ends_clause, is_verb
from redraft.languages.de.conjugation import Form, forms_of
from redraft.languages.de.declension import CONTRACTIONS, DETERMINERS, PREPOSITIONS, split_ending
from redraft.languages.de.noun_phrases import COUNTS
from redraft.languages.de.sentence import COORDINATORS, Sentence
from redraft.languages.de.tagging import is_common_adjective, is_stem_of, word_tag

_NOT_ADJECTIVES = frozenset(
    "aber oder sowie weder entweder wie sie es er ihnen ihn ihm dessen deren denen bitte gerade heute immer wieder "
    "hier daher zusammen oben unten eben vier sieben gerne insbesondere je wenigstens sondern indem "
    "nachdem seitdem außerdem trotzdem zudem stattdessen weniger online offline siehe".split()
)
_ADJECTIVE_SUFFIX = re.compile(
    r"\w{3}(?:ig|isch|lich|bar|los|iv|al|ell|är|[ae]nt|haft|sam|ös|il|ern|bl|nd|iert|st)(?:er)?$"
)


def is_determiner(sentence: Sentence, index: int) -> bool:
    return sentence.lower(index) in DETERMINERS or sentence.lower(index) in CONTRACTIONS


def is_adjective(sentence: Sentence, index: int) -> bool:
    """Whether the word is an adjective with an ending."""
    word, before = sentence.lower(index), sentence.lower(index - 1)
    stem, ending = split_ending(word)
    if (
        not ending
        or word in _NOT_ADJECTIVES
        or word in PREPOSITIONS
        or not word[-3:].isalpha()
        or sentence.is_label(index)
    ):
        return False
    if word.endswith("einander"):
        return False
    if word in DETERMINERS:
        # "ein solcher", "dieser eine"
        return (stem in ("solch", "jed") and before.startswith(("ein", "kein"))) or (
            stem == "ein" and before[:4] == "dies"
        )
    if word.startswith(COUNTS):
        return True
    if word == "lange":
        return sentence.is_noun(index + 1) and before not in ("wie", "so", "solange")
    if sentence.tag(index) == "VV(INF)" and ends_clause(sentence, index):
        return False
    if sentence.word(index).rpartition("-")[2][0].isupper():
        # Capitalised: at the start of a sentence or of a label. "Berliner" and its like never inflect.
        if compounds.is_head(word) and not _is_participle(stem):
            is_derived = not nouns.listed(word) and bool(_ADJECTIVE_SUFFIX.search(stem))
            return sentence.opens(index) and (sentence.tag(index) == "ADJ(A)" or is_derived)
        if is_stem_of(stem, "VV", "VVnp") and not is_stem_of(stem, "ADJ", "ADJ_VAR") and ending in ("e", "en"):
            return _is_participle(stem)
        is_opening = sentence.opens(index) and (
            sentence.tag(index) == "ADJ(A)" or not sentence.is_finite(index) or _is_participle(stem)
        )
        return (is_opening or word_tag(word) == "ADJ(A)") and _may_be_stem(stem)
    if sentence.tag(index) in ("PIAT", "PIDAT"):
        return True
    # English words, such as "listener", only look like one.
    may_be_participle = is_determiner(sentence, index - 1) and re.search("[^aeious]t$", stem)
    if ending in ("e", "er", "es") and not (may_be_participle or _may_be_stem(stem)):
        return False
    if sentence.tag(index) == "ADJ(A)":
        return True
    # The tagger takes participles for finite verbs, which cannot follow a determiner or a preposition.
    if before == "zu":
        return word_tag(word) == "ADJ(A)"
    if is_determiner(sentence, index - 1) or before in PREPOSITIONS:
        return not sentence.tag(index).startswith(("VA", "VM", "ADV", "FM", "NE")) or _is_participle(stem)
    if not _is_participle(stem):
        return (
            _may_be_stem(stem)
            and (ending not in ("e", "en") or not is_verb(sentence, index))
            and sentence.tag(index) != "ADV"
            and not is_stem_of(word, "ADJ")
        )
    # Nor has a clause two of them, or one without a subject.
    clause = clause_at(sentence, index)
    has_other_verb = any(verb != index for verb in clause.verbs)
    has_subject = any(
        sentence.tag(other).startswith(("N", "P", "XY")) and other < index
        for other in clause.indices
        if sentence.lower(other) != "nicht"
    )
    return ending not in ("e", "en") or (before not in COORDINATORS and (has_other_verb or not has_subject))


def _may_be_stem(stem: str) -> bool:
    if _ADJECTIVE_SUFFIX.search(stem) or is_common_adjective(stem) or _is_participle(stem):
        return True
    stems = {stem, stem + "e", stem.removesuffix("er"), stem.removesuffix("st").removesuffix("e")}
    return any(is_stem_of(one[cut:], "ADJ", "ADJ_VAR") for one in stems for cut in (0, *range(2, len(one) - 3)))


def _is_participle(stem: str) -> bool:
    if re.fullmatch(r"\w*ge\w{3,}(?:t|en)", stem) and not is_stem_of(stem, "VV", "VVnp"):
        return not stem.startswith(("gegen", "gesell")) and not nouns.listed(stem)
    if not re.search(r"\w{4}(?:t|en|nd)$", stem) or is_stem_of(stem, "VV", "VVnp"):
        return False
    return bool(forms_of(stem.removeprefix("un")) & {Form.PARTICIPLE, Form.PRESENT_PARTICIPLE})
