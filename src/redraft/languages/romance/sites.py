"""Fitting the stretch that the aligner found to the term that is to go there."""

from collections.abc import Sequence

from redraft.core.spans import Span
from redraft.core.trees import split_words
from redraft.core.words import fold
from redraft.languages.romance.sentence import Sentence


def fitted(sentence: Sentence, span: Span, target: str) -> Span | None:
    """Whole words, without the small ones at either end, and with those of the term that the draft has already.

    None if the span cuts a word that has no hyphen there.
    """
    tokens, words = sentence.tree.within(span), [fold(word.text) for word in split_words(target)]
    if not tokens:
        return None
    first, last = tokens[0].index, tokens[-1].index
    outside = sentence.tree.text[tokens[0].span.start : span.start], sentence.tree.text[span.end : tokens[-1].span.end]
    if any(side.strip("'’") for side in outside) and not _is_one_word(sentence, first, last):
        return None if outside[0][-1:].isalnum() or outside[1][:1].isalnum() else span
    while first < last and _is_small(sentence, first) and not _are_alike(sentence, first, words[:1]):
        first += 1
    while first < last and _is_small(sentence, last):
        last -= 1
    shorter = range(len(words) - 1, 0, -1)
    first -= next((count for count in shorter if _are_alike(sentence, first - count, words[:count])), 0)
    endings = (count for count in shorter if not set(words[-count:]) <= sentence.words("prepositions"))
    last += next((count for count in endings if _are_alike(sentence, last + 1, words[-count:])), 0)
    return Span(sentence.tree.tokens[first].span.start, sentence.tree.tokens[last].span.end)


def _is_one_word(sentence: Sentence, first: int, last: int) -> bool:
    """Whether a word with a hyphen cannot be replaced in part: "e-mail", "guardá-lo"."""
    has_clitics = any(host.clitics for host in sentence.paradigms.hosts(sentence.lower(last)))
    return (
        has_clitics
        or sentence.lower(first).startswith("e-")
        or sentence.lower(first) in sentence.paradigms.lexicon.nouns
    )


def _is_small(sentence: Sentence, index: int) -> bool:
    is_auxiliary = sentence.auxiliary_of(index + 1) == index and bool(sentence.adjectives(index + 1))
    return sentence.lower(index).rstrip("'") in sentence.words("function") or is_auxiliary


def _are_alike(sentence: Sentence, start: int, words: Sequence[str]) -> bool:
    """Whether the draft has forms of these words from `start` on. An article of the term is the sentence's to give."""
    if len(words) == 1 and any(form.pos in ("DET", "PRON") for form in sentence.sounds.pronoun_readings(words[0])):
        return False
    for index, word in enumerate(words, start):
        lemmas = {form.lemma for form in sentence.paradigms.readings(word) if form.pos != "VERB" or form.lemma == word}
        is_same = sentence.lower(index) == word or sentence.sounds.parts(
            sentence.lower(index)
        ) == sentence.sounds.parts(word)
        if not (is_same or any(form.lemma in lemmas for form in sentence.readings(index))):
            return False
    return True
