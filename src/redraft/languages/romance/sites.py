"""Fitting the stretch that the aligner found to the term that is to go there."""

import re
from collections.abc import Sequence

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.core.trees import split_words
from redraft.core.words import fold
from redraft.languages.romance.sentence import Sentence

# English words that a draft may render with a negation: "no válido".
_NEGATIVE_SOURCE = re.compile(
    r"non\W?\w|not |un(?!i[fnoqtv]|der|til)|ir[re]|ill[ei]g|imp(?:oss|rop|rob|rec|erf)|imm(?:ut|at)|disa(?:bl|llow)"
    r"|in(?:valid|correct|comp|activ|consist|suffic|secur|visib|acc[eu]|appro|appli|exact|finit|defin|direct|eff|adeq|elig)"
)
_PREFIX = re.compile(r"(?:auto|self|sub|sotto|sous|super)\W?\w{4}")
_NEGATIVE_WORD = re.compile(r"i[lmnr]|d[eéi]s|dé|sco|ma[lu]|err|sbagl|fa[lu]|non-")


def fitted(sentence: Sentence, span: Span, entry: Entry) -> Span | None:
    """Whole words, without the small ones at either end, and with those of the term that the draft has already.

    None if the span cuts a word that has no hyphen there, lacks a negation that it cannot take in, or would
    lose a prefix.
    """
    tokens, words = sentence.tree.within(span), [fold(word.text) for word in split_words(entry.target)]
    if not tokens:
        return None
    first, last = tokens[0].index, tokens[-1].index
    outside = sentence.tree.text[tokens[0].span.start : span.start], sentence.tree.text[span.end : tokens[-1].span.end]
    if any(side.strip("'’") for side in outside) and not _is_one_word(sentence, first, last):
        return span if _may_be_cut(sentence, *map(fold, outside)) else None
    while first < last and _is_small(sentence, first) and not _are_alike(sentence, first, words[:1]):
        first += 1
    while first < last and _is_small(sentence, last):
        last -= 1
    if _has_own_prefix(sentence, first, entry):
        return None
    is_positive = sentence.adjectives(first) and not _NEGATIVE_WORD.match(sentence.lower(first))
    if is_positive and _NEGATIVE_SOURCE.match(fold(entry.source)):
        if sentence.lower(first - 1) in ("no", "non", "não") and not sentence.is_perfect_with_have(first):
            first -= 1
        elif _is_negated_predicate(sentence, first):
            return None
    shorter = range(len(words) - 1, 0, -1)
    first -= next((count for count in shorter if _are_alike(sentence, first - count, words[:count])), 0)
    endings = (count for count in shorter if not set(words[-count:]) <= sentence.words("prepositions"))
    last += next((count for count in endings if _are_alike(sentence, last + 1, words[-count:])), 0)
    return Span(sentence.tree.tokens[first].span.start, sentence.tree.tokens[last].span.end)


def _has_own_prefix(sentence: Sentence, index: int, entry: Entry) -> bool:
    """Whether the word is made on the spot, as "autofirma" is, with a prefix that the entry has not."""
    if not _PREFIX.match(sentence.lower(index)) or any(
        _PREFIX.match(fold(side)) for side in (entry.source, entry.target)
    ):
        return False
    known = (form for form in sentence.readings(index) if not form.is_guess)
    return not any(form.pos != "NOUN" or form.lemma in sentence.paradigms.lexicon.nouns for form in known)


def _is_negated_predicate(sentence: Sentence, index: int) -> bool:
    """The negation of "no es válido" is a part of the term's meaning, and cannot go with the adjective."""
    auxiliary = sentence.auxiliary_of(index)
    return auxiliary is not None and any(sentence.is_in(at, "negations") for at in range(auxiliary - 2, auxiliary))


def _may_be_cut(sentence: Sentence, before: str, after: str) -> bool:
    """Whether the part between these can be replaced. Nothing inside the word is made to agree."""
    if before[-1:].isalnum() or after[:1].isalnum():
        return False
    forms = (form for part in (before, after) for form in sentence.paradigms.readings(part.strip("-")))
    is_after_noun = sentence.paradigms.declension.is_noun(before.strip("-"))
    return not (is_after_noun or any(form.pos == "ADJ" and not form.is_guess for form in forms))


def _is_one_word(sentence: Sentence, first: int, last: int) -> bool:
    """Whether a word with a hyphen cannot be replaced in part: "e-mail", "guardá-lo"."""
    has_clitics = any(host.clitics for host in sentence.paradigms.hosts(sentence.lower(last)))
    word = sentence.lower(first)
    return has_clitics or word.startswith("e-") or word in sentence.paradigms.lexicon.nouns


def _is_small(sentence: Sentence, index: int) -> bool:
    is_auxiliary = sentence.auxiliary_of(index + 1) == index and bool(sentence.adjectives(index + 1))
    # After another it is a noun: "mettre en avant".
    is_preposition = sentence.is_in(index, "prepositions") and not sentence.preposition(index - 1)
    return sentence.lower(index).rstrip("'") in sentence.words("function") or is_auxiliary or is_preposition


def _are_alike(sentence: Sentence, start: int, words: Sequence[str]) -> bool:
    """Whether the draft has forms of these words from `start` on. An article of the term is the sentence's to give."""
    if len(words) == 1 and any(form.pos in ("DET", "PRON") for form in sentence.sounds.pronoun_readings(words[0])):
        return False
    for index, word in enumerate(words, start):
        lemmas = {form.lemma for form in sentence.paradigms.readings(word) if form.pos != "VERB" or form.lemma == word}
        is_same = sentence.sounds.parts(sentence.lower(index)) == sentence.sounds.parts(word)
        if not (is_same or any(form.lemma in lemmas for form in sentence.readings(index))):
            return False
    return True
