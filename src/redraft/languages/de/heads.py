"""Replacing the head of a German noun phrase, with everything that must agree with it."""

from collections.abc import Iterator
from dataclasses import replace

from redraft.core.ports import Repair, Site
from redraft.core.spans import Change, Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.words import capitalise, has_inner_capital
from redraft.languages.de import abbreviations, nouns
from redraft.languages.de.attributes import is_adjective
from redraft.languages.de.cases import case_costs
from redraft.languages.de.clauses import clause_at
from redraft.languages.de.declension import Case, CaseForm, F, M, N, adjective_ending, split_ending
from redraft.languages.de.ellipses import nounless_choices, partitive_choices, repeated_determiner
from redraft.languages.de.modifiers import readings_before
from redraft.languages.de.noun_phrases import NounPhrase, is_number
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.optional_plurals import declined_for_both, in_both_numbers
from redraft.languages.de.paradigms import Noun
from redraft.languages.de.pronouns import distant_choices, has_relative_clause
from redraft.languages.de.sentence import Sentence
from redraft.languages.de.tagging import word_tag

# Penalties, in nats.
_RARER_GENDER = 2.0
_UNKNOWN_GENDER = 1.0
_OTHER_NUMBER = 6.0
_OWN_NUMBER = 0.5
_UNREAD_PHRASE = 6.0


def as_head(term: NounTerm, sentence: Sentence, site: Site, head: int, is_plural: bool = False) -> Iterator[Repair]:
    """Replace the words at the site, of which `head` is the noun that the rest agree with."""
    last = sentence.indices(site.span)[-1]
    old_readings = _readings(sentence, head)
    old_gender = next((noun.gender for noun in old_readings if noun.gender), None)
    analyses = _analyses(sentence, site, head, () if is_plural else old_readings)
    # A translator may have chosen another number than the source's.
    is_number_clear = len({old.gender is None for _, old, _ in analyses}) == 1
    for phrase, old, doubt in analyses:
        if (is_plural and old.gender) or (sentence.word(phrase.first - 1) == "/" and phrase.has_determiner):
            continue
        for rank, noun in enumerate(term.readings):
            # An unknown word, such as an acronym, most likely has the gender of the word that it replaces.
            is_rarer = rank > 0 if term.gender_is_known else noun.gender is not (old.gender or old_gender)
            penalty = doubt + _RARER_GENDER * is_rarer
            if not is_plural and any(map(sentence.optional_ending, (head, *phrase.adjectives))):
                yield from _for_both_numbers(term, noun, phrase, old.case, site.span, penalty)
                continue
            for new, number in _new_slots(phrase, old, noun, site, has_singular=bool(old_gender) or not old_readings):
                form = _form(term, noun, phrase, new)
                change = _replacement(
                    term, sentence, site.span, term.spell(form, adjective_ending(phrase.determiner, new))
                )
                agreement = [] if new == old else phrase.decline(new, not has_relative_clause(sentence, last))
                if change is None or agreement is None:
                    continue
                if old.gender or new.gender:
                    choices = (*distant_choices(phrase, last, old, new), *nounless_choices(phrase, last, old, new))
                    agreement += repeated_determiner(phrase, last, old, new)
                else:
                    choices = partitive_choices(phrase, last, old_gender, noun.gender)
                if is_number_clear and (old.gender is None) == (new.gender is None):
                    number = min(number, _OWN_NUMBER)
                shows_gender = new.gender and (phrase.has_determiner or phrase.adjectives)
                unknown = _UNKNOWN_GENDER * bool(shows_gender and not term.gender_is_known)
                yield Repair((*agreement, change), penalty + number + unknown, choices, term.guessed(noun, form))


def is_action(sentence: Sentence, index: int) -> bool:
    """Whether a noun is an infinitive: "das Öffnen"."""
    word = sentence.lower(index)
    if not (sentence.is_noun(index) and word.isalpha() and word.endswith("n")):
        return False
    return word_tag(word).startswith("VV") or (sentence.lower(index - 1) in ("beim", "zum") and not nouns.listed(word))


def _readings(sentence: Sentence, head: int) -> tuple[Noun, ...]:
    word = sentence.lower(head)
    readings = nouns.analyse(word)
    if is_action(sentence, head) and not any(noun.lemma == word for noun in nouns.listed(word)):
        is_plural_too = any(not noun.is_guess and word in noun.all_forms() for noun in readings)
        return (Noun(word, N), *(readings if is_plural_too else ()))
    return readings


def _analyses(
    sentence: Sentence, site: Site, head: int, readings: tuple[Noun, ...]
) -> list[tuple[NounPhrase, CaseForm, float]]:
    """The ways to read the draft's noun phrase, each with its penalty."""
    indices = sentence.indices(site.span)
    groups: dict[tuple[NounPhrase, bool], list[CaseForm]] = {}
    for phrase, slot in _slots(sentence, indices[0], head, readings):
        groups.setdefault((phrase, slot.gender is None), []).append(slot)
    analyses = []
    for (phrase, is_plural), slots in groups.items():
        cases = {slot.case for slot in slots}
        costs = case_costs(sentence, phrase.start, indices[-1], phrase.preposition, cases, is_plural)
        analyses += [(phrase, slot, phrase.penalty + costs[slot.case]) for slot in slots]
    return analyses


def _slots(sentence: Sentence, start: int, head: int, readings: tuple[Noun, ...]) -> list[tuple[NounPhrase, CaseForm]]:
    """The draft may give its noun a gender that the lexicon does not, and a loan word any ending."""
    word = sentence.lower(head)
    endings = [split_ending(sentence.lower(index))[1] for index in range(start, head) if is_adjective(sentence, index)]
    any_gender = [replace(noun, gender=gender) for noun in readings if noun.gender for gender in (M, F, N)]
    if all(noun.is_guess for noun in readings):
        readings = (*readings, *any_gender)
    if word.endswith("s"):
        any_gender += [Noun(word[:-1], gender, (word,), plurals=(word,)) for gender in (M, N)]
    doubt = 0.0
    for group in readings_before(sentence, start):
        own, *rivals = group
        is_certain = all(rival.penalty > _RARER_GENDER for rival in rivals) and own.shared is None
        is_certain = is_certain and sentence.tag(own.first) not in ("PRELS", "PDS", "PPER", "PTKVZ")
        for allowed in (readings, any_gender) if is_certain and any_gender else (readings,):
            if any(phrase.slots(word, allowed, endings) for phrase in (group[:1] if own.first < start else group)):
                phrases = [replace(phrase, penalty=phrase.penalty + doubt) for phrase in group]
                return [(phrase, slot) for phrase in phrases for slot in phrase.slots(word, allowed, endings)]
        if is_certain and own.has_determiner and start - own.first == len(own.adjectives) + 1:
            doubt = _UNREAD_PHRASE
    unread = NounPhrase(sentence, start, penalty=_UNREAD_PHRASE)
    return [(unread, CaseForm(Case.NOMINATIVE, gender)) for gender in (N, None)]


def _new_slots(
    phrase: NounPhrase, old: CaseForm, noun: Noun, site: Site, has_singular: bool
) -> Iterator[tuple[CaseForm, float]]:
    """The term keeps the draft's case and, where it can, its number. The source's number settles doubts."""
    sentence, was_plural = phrase.sentence, old.gender is None
    other_number = _OWN_NUMBER if site.modifies and not site.plural else _OTHER_NUMBER
    against_source = other_number * (site.plural is not None and was_plural != site.plural)
    first = sentence.index_at(site.span.start)
    is_amount = is_number(sentence, first - 1) or (sentence.word(first - 1) == PLACEHOLDER and bool(site.plural))
    if is_amount and not (phrase.has_determiner or phrase.adjectives) and noun.gender and noun.plurals:
        if abbreviations.is_measure(noun.lemma):
            yield CaseForm(old.case, noun.gender), 0.0
            return
        if site.plural and abbreviations.is_measure(sentence.lower(first)):
            was_plural, against_source = True, 0.0
    if noun.gender is None or (was_plural and (noun.plurals or noun.adjectival)):
        yield CaseForm(old.case, None), against_source
        # "die Kosten" says nothing about the number of the term that replaces it.
        if noun.gender and not site.plural and not has_singular:
            yield CaseForm(old.case, noun.gender), _OTHER_NUMBER
    elif not (was_plural and phrase.is_counted):
        yield CaseForm(old.case, noun.gender), against_source


def _form(term: NounTerm, noun: Noun, phrase: NounPhrase, slot: CaseForm) -> str:
    is_bare = not (phrase.has_determiner or phrase.adjectives or term.adjectives or noun.adjectival)
    # A weak noun drops its ending where nothing else shows the case: "von Mensch zu Mensch".
    return noun.lemma if is_bare and slot.gender else noun.forms(slot, adjective_ending(phrase.determiner, slot))[0]


def _for_both_numbers(
    term: NounTerm, noun: Noun, phrase: NounPhrase, case: Case, span: Span, penalty: float
) -> Iterator[Repair]:
    sentence = phrase.sentence
    last = sentence.index_at(span.end - 1)
    ending = next(filter(None, map(sentence.optional_ending, (last, *phrase.adjectives))), None)
    if not (ending and noun.gender and (noun.plurals or noun.adjectival)):
        return
    slots, brackets = (CaseForm(case, noun.gender), CaseForm(case, None)), ending.of(sentence.text)
    forms = [_form(term, noun, phrase, slot) for slot in slots]
    spelled = [
        term.spell(form, adjective_ending(phrase.determiner, slot)) for form, slot in zip(forms, slots, strict=True)
    ]
    text = attached(term, sentence, span, in_both_numbers(spelled[0], spelled[1], brackets))
    # "Auftrag/Aufträge" cannot end a compound.
    if text and not (text.count("/") > brackets.count("/") and sentence.text[span.start - 1 : span.start].isalpha()):
        changes = (
            *declined_for_both(phrase, slots[0], brackets),
            Change(Span(span.start, max(ending.end, span.end)), text),
        )
        yield Repair(changes, penalty, guessed=term.guessed(noun, forms[1]))


def _replacement(term: NounTerm, sentence: Sentence, span: Span, form: str) -> Change | None:
    """An abbreviation's dot may end the sentence too, and then there is one dot for both."""
    if (text := attached(term, sentence, span, form)) is None:
        return None
    last = sentence.index_at(span.end - 1)
    if text.endswith(".") and sentence.text[span.end : span.end + 2].rstrip(" \n") == ".":
        return Change(span, text.removesuffix("."))
    if span.of(sentence.text).endswith(".") and not text.endswith("."):
        following = sentence.word(last + 1)
        may_open = following.istitle() and not sentence.tag(last + 1).startswith("N")
        text += "." * (may_open or (not following and any(map(sentence.is_finite, clause_at(sentence, last).indices))))
    return Change(span, text)


def attached(term: NounTerm, sentence: Sentence, span: Span, text: str) -> str | None:
    """The text as it continues whatever precedes the span in the same word. None if it cannot."""
    before = sentence.folded[span.start - 1 : span.start]
    if before != "-" and not before.isalnum():
        opens = sentence.needs_capital(sentence.index_at(span.start)) and sentence.text[span.start].isupper()
        return capitalise(text) if opens and not has_inner_capital(text.split()[0]) else text
    if not term.forms_compounds:
        return None
    text = text.replace(" ", "-")
    if term.needs_hyphen:
        return text if before == "-" else "-" + text
    # After a hyphen, "Tischplatte und -bein" continues the word before, and "USB-Kabel" does not.
    return text.lower() if sentence.text[span.start].islower() else text
