"""Phrases that stand for either number: "offene(r) Auftrag/Aufträge", "%d Datei(en)"."""

from collections.abc import Iterator

from redraft.core.spans import Change, Span
from redraft.languages.de.declension import CaseForm, adjective_ending, split_ending
from redraft.languages.de.noun_phrases import NounPhrase
from redraft.languages.de.sentence import Sentence


def in_both_numbers(singular: str, plural: str, brackets: str) -> str:
    """`brackets` is an optional ending as the draft writes it."""
    words = []
    for one, many in zip(singular.split(), plural.split() or singular.split(), strict=True):
        shorter, longer = sorted((one, many), key=len)
        if not longer.startswith(shorter):
            words.append(f"{one}/{many}")
        elif ending := longer.removeprefix(shorter):
            words.append(shorter + brackets.replace(brackets.strip("()[]/-:*"), ending))
        else:
            words.append(one)
    return " ".join(words)


def with_optional_ending(sentence: Sentence, index: int) -> Span:
    span = sentence.words[index].span
    return Span(span.start, (sentence.optional_ending(index) or span).end)


def declined_for_both(phrase: NounPhrase, slot: CaseForm, brackets: str) -> Iterator[Change]:
    """`slot` is the singular's."""
    sentence, determiner, slots = phrase.sentence, phrase.determiner, (slot, CaseForm(slot.case, None))
    forms = {
        index: [split_ending(sentence.lower(index))[0] + adjective_ending(determiner, one) for one in slots]
        for index in phrase.adjectives
    }
    if determiner and phrase.shared is None:
        singular, plural = (phrase.written_determiner(determiner.form(one)) for one in slots)
        # "der/die", not "de(r)"; and "im/in den" would not read.
        is_apart = not determiner.stem and singular != plural
        forms[phrase.first] = (
            [singular if " " in singular + plural else f"{singular}/{plural}", ""] if is_apart else [singular, plural]
        )
    for index, (singular, plural) in forms.items():
        text = sentence.rewrite(index, in_both_numbers(singular, plural, brackets)).text
        yield Change(with_optional_ending(sentence, index), text)
