"""Putting a noun term into a German draft, with everything that must agree with it."""

from collections.abc import Iterator
from dataclasses import replace

from redraft.core.entries import Gender
from redraft.core.ports import Repair, Site
from redraft.core.spans import Change, Span
from redraft.core.words import capitalise, fold, has_inner_capital, rest_of_word
from redraft.languages.de import nouns
from redraft.languages.de.clauses import may_be_subject
from redraft.languages.de.declension import Case, CaseForm, F, M, N, adjective_ending, split_ending
from redraft.languages.de.noun_phrases import NounPhrase, readings_before
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.nouns import Noun
from redraft.languages.de.pronouns import distant_choices, has_relative_clause, partitive_choices
from redraft.languages.de.tagging import QUOTES, Sentence, word_tag

# Penalties, in nats.
_RARER_GENDER = 2.0
_OTHER_NUMBER = 6.0
_UNLIKELY_CASE = 5.0

_LONGEST_COMPOUND = 4


def noun_repairs(term: NounTerm, sentence: Sentence, site: Site) -> list[Repair]:
    indices = sentence.indices(site.span)
    if site.untranslated and len(run := sentence.indices(site.untranslated)) > len(indices):
        return _in_english_compound(term, sentence, site, run)
    noun_indices = [
        index
        for index in indices
        if sentence.is_noun(index) or (site.untranslated and not sentence.tag(index).startswith("ADJ"))
    ]
    left, right = rest_of_word(sentence.text, site.span)
    if len(indices) > 1 and (left or (right and noun_indices[:-1])):
        return []
    if right or sentence.folded[site.span.end : site.span.end + 1] == "-":
        return _as_modifier(term, sentence, site.span)
    if indices[-1] not in noun_indices:
        return []
    # The head ends the first run of nouns: "Liste" in "neue Liste der Namen".
    head = next(index for index in noun_indices if index + 1 not in noun_indices)
    return list(as_head(term, sentence, site, head))


def as_head(term: NounTerm, sentence: Sentence, site: Site, head: int) -> Iterator[Repair]:
    """Replace the words at the site, of which `head` is the noun that the rest agree with."""
    last = sentence.indices(site.span)[-1]
    old_readings = nouns.analyse(sentence.lower(head))
    old_gender = next((noun.gender for noun in old_readings if noun.gender), None)
    for phrase, old in _analyses(sentence, sentence.index_at(site.span.start), head):
        doubt = phrase.penalty + _UNLIKELY_CASE * _is_unlikely_case(phrase, last, old)
        for rank, noun in enumerate(term.readings):
            # An unknown word, such as an acronym, most likely has the gender of the word that it replaces.
            is_rarer = rank > 0 if term.gender_is_known else noun.gender is not (old.gender or old_gender)
            for new, penalty in _new_slots(phrase, old, noun, site, has_singular=bool(old_gender) or not old_readings):
                text = _attached(term, sentence, site.span, _form(term, noun, phrase, new))
                agreement = [] if new == old else phrase.decline(new, not has_relative_clause(sentence, last))
                if text is None or agreement is None:
                    continue
                if old.gender or new.gender:
                    choices = distant_choices(phrase, last, old, new)
                else:
                    choices = partitive_choices(phrase, old_gender, noun.gender)
                yield Repair((*agreement, Change(site.span, text)), doubt + penalty + _RARER_GENDER * is_rarer, choices)


def _analyses(sentence: Sentence, start: int, head: int) -> list[tuple[NounPhrase, CaseForm]]:
    """The ways to read the draft's noun phrase. The draft may give its noun a gender that the lexicon does not."""
    word = sentence.lower(head)
    readings = nouns.analyse(word)
    replaced = [
        index for index in range(start, head) if sentence.tag(index) == "ADJ(A)" and not sentence.is_noun(index)
    ]
    endings = [ending for index in replaced if (ending := split_ending(sentence.lower(index))[1])]
    if word.endswith("n") and word_tag(word).startswith("VV") and not nouns.listed(word):
        readings = (Noun(word, Gender.NEUTER),)
    any_gender = [replace(noun, gender=gender) for noun in readings if noun.gender for gender in (M, F, N)]
    for group in readings_before(sentence, start):
        is_certain = len(group) == 1 and sentence.tag(group[0].first) not in ("PRELS", "PDS", "PPER", "PTKVZ")
        for allowed in (readings, any_gender) if is_certain and any_gender else (readings,):
            if found := [(phrase, slot) for phrase in group for slot in phrase.slots(word, allowed, endings)]:
                return found
    return [(NounPhrase(sentence, start), CaseForm(Case.NOMINATIVE, gender)) for gender in (Gender.NEUTER, None)]


def _is_unlikely_case(phrase: NounPhrase, last: int, slot: CaseForm) -> bool:
    sentence = phrase.sentence
    # A label in quotes is cited in the nominative.
    if sentence.word(phrase.first - 1) in QUOTES and sentence.word(last + 1) in QUOTES:
        return slot.case is not Case.NOMINATIVE
    return slot.case is Case.NOMINATIVE and not may_be_subject(sentence, phrase.first, slot.gender is None)


def _new_slots(
    phrase: NounPhrase, old: CaseForm, noun: Noun, site: Site, has_singular: bool
) -> Iterator[tuple[CaseForm, float]]:
    """The term keeps the draft's case and, where it can, its number. The source's number settles doubts."""
    was_plural = old.gender is None
    against_source = _OTHER_NUMBER * (site.plural is not None and was_plural != site.plural)
    if noun.gender is None or (was_plural and (noun.plurals or noun.adjectival)):
        yield CaseForm(old.case, None), against_source
        # "die Kosten" says nothing about the number of the term that replaces it.
        if noun.gender and not site.plural and not has_singular:
            yield CaseForm(old.case, noun.gender), _OTHER_NUMBER
    elif not (was_plural and phrase.is_counted):
        yield CaseForm(old.case, noun.gender), against_source


def _form(term: NounTerm, noun: Noun, phrase: NounPhrase, slot: CaseForm) -> str:
    ending = adjective_ending(phrase.determiner, slot)
    is_bare = not (phrase.has_determiner or phrase.adjectives or term.adjectives or noun.adjectival)
    # A weak noun drops its ending where nothing else shows the case: "von Mensch zu Mensch".
    return term.spell(noun.lemma if is_bare and slot.gender else noun.forms(slot, ending)[0], ending)


def _attached(term: NounTerm, sentence: Sentence, span: Span, text: str) -> str | None:
    """The text as it continues whatever precedes the span in the same word. None if it cannot."""
    before = sentence.folded[span.start - 1 : span.start]
    if before != "-" and not before.isalnum():
        opens = sentence.opens(sentence.index_at(span.start)) and sentence.text[span.start].isupper()
        return capitalise(text) if opens and not has_inner_capital(text.split()[0]) else text
    if not term.forms_compounds:
        return None
    text = text.replace(" ", "-")
    if term.needs_hyphen:
        return text if before == "-" else "-" + text
    # After a hyphen, "Tischplatte und -bein" continues the word before, and "USB-Kabel" does not.
    return text.lower() if sentence.text[span.start].islower() else text


def _as_modifier(term: NounTerm, sentence: Sentence, span: Span) -> list[Repair]:
    if not term.forms_compounds or (text := _attached(term, sentence, span, term.modifier)) is None:
        return []
    word = sentence.words[sentence.index_at(span.end - 1)]
    rest = sentence.text[span.end : word.span.end]
    if term.needs_hyphen and rest[:1].isalnum():
        first = rest[0].upper() if sentence.is_noun(sentence.index_at(span.end)) else rest[0]
        return [Repair((Change(Span(span.start, span.end + 1), f"{text}-{first}"),))]
    has_linking_s = text.endswith("s") and not fold(term.head).endswith("s")
    if has_linking_s and rest.startswith("-") and rest[1:].isalpha() and rest[1:].istitle():
        return [Repair((Change(Span(span.start, span.end + 2), text + rest[1].lower()),))]
    return [Repair((Change(span, text.lower() if word.text.islower() and rest.isalpha() else text),))]


def _in_english_compound(term: NounTerm, sentence: Sentence, site: Site, run: range) -> list[Repair]:
    """A German word needs hyphens to join "Acme Chart Viewer". A longer run is a name, and stays."""
    span = Span(sentence.words[run[0]].span.start, sentence.words[run[-1]].span.end)
    if len(span.of(sentence.text).replace("-", " ").split()) > _LONGEST_COMPOUND or not term.forms_compounds:
        return []
    before = sentence.text[span.start : site.span.start].replace(" ", "-")
    after = sentence.text[site.span.end : span.end].replace(" ", "-")
    if after:
        return [Repair((Change(span, before + term.modifier + after),))]
    readings = tuple(noun.prefixed(fold(before)) for noun in term.readings)
    compound = replace(term, head=before + term.head, readings=readings)
    return list(as_head(compound, sentence, site._replace(span=span), run[-1]))
