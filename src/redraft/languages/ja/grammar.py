"""The ways to put a Japanese term in a place."""

import re
from collections.abc import Iterator
from dataclasses import replace

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Repair, Site
from redraft.core.spans import Span
from redraft.languages.ja.adjectives import (
    adjective_for_verb,
    for_adjective,
    for_change_of_state,
    for_denied_word,
    i_adjective_for_word,
    is_denied,
)
from redraft.languages.ja.lexicon import LISTS, UNINFLECTED, WORDS, Tag, tags_of
from redraft.languages.ja.nouns import word_for_word
from redraft.languages.ja.paradigms import (
    SURU,
    Conjugation,
    Verb,
)
from redraft.languages.ja.places import CLAUSE_END, NA, NOUN_FOLLOWS, Place, function_verb_at, place_at
from redraft.languages.ja.segmenting import words_of
from redraft.languages.ja.terms import Term, term_of
from redraft.languages.ja.verbs import action_repairs, honorific_repairs, verb_repairs
from redraft.languages.unspaced.lattice import Kind
from redraft.languages.unspaced.scripts import is_hiragana, is_katakana, spelling_pattern
from redraft.languages.unspaced.sites import (
    DROPS_A_PART,
    has_many_words,
    is_denying,
    is_literal,
    is_one_word,
    leaves_first_part,
    with_paraphrase,
    with_repeats,
    without_suffix,
)

_CLAUSE_ENDS = re.compile(CLAUSE_END)
_ATTRIBUTE_TAIL = re.compile(f"(?:いる|いない|ない|な|の|済みの?)?{NOUN_FOLLOWS}")
_PREDICATE_TAIL = re.compile(
    r"(?:い?(?:ます|ません(?:でした)?|ました|る|ない)|です|でした|ください)?(?=\s*(?:$|[。．.:：(（]))"
)
_NEGATION = re.compile("^[非不未無]|ない|ません|不[可能]")


class JapaneseGrammar:
    """Spelling tells a word's part of speech here, so no parser is needed."""

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        if not (place := place_at(text, span)):
            return None
        if place.readings or place.is_honorific_verb:
            return PartOfSpeech.VERB
        if place.adjective_form or (NA.match(place.after) and Tag.NA in place.tags):
            return PartOfSpeech.ADJECTIVE
        return PartOfSpeech.NOUN if place.tags & UNINFLECTED == Tag.NOUN else None

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        term, words = term_of(entry.target, entry.pos), words_of(text)
        span = without_suffix(text, words, _state_before(text, site.span) or site.span, entry, LISTS["staying suffix"])
        span = _without_own_word(text, span) if is_one_word(entry) else span
        span = with_repeats(text, words, with_paraphrase(text, words, span, entry), term.word or entry.target)
        if is_literal(entry, text, span) or not (place := place_at(text, span)):
            return []
        if _has_two_phrases(entry, place):
            return []
        is_made_a_verb = place.readings and term.is_verb_guessed and not place.old.endswith("化")
        if is_made_a_verb and site.used_as is PartOfSpeech.NOUN:
            return []
        doubt = DROPS_A_PART * _drops_a_part(entry, term, place)
        if (is_denying(entry) or _NEGATION.match(entry.target)) and place.before.endswith(LISTS["negative prefix"]):
            place = replace(place, span=Span(place.span.start - 1, place.span.end))
        elif is_denying(entry) and term.part_of_speech is not PartOfSpeech.VERB and is_denied(place):
            return list(for_denied_word(term, place))
        return [replace(repair, penalty=repair.penalty + doubt) for repair in _repairs(term, place)]


def _state_before(text: str, span: Span) -> Span | None:
    """If the site is only the する of オンにする, the word before に is what renders the verb."""
    if not (text.endswith("に", 0, span.start) and function_verb_at(SURU, text, span.start)):
        return None
    return next((word.span for word in words_of(text) if word.span.end == span.start - 1 and word.is_content), None)


def _without_own_word(text: str, span: Span) -> Span:
    """A loanword renders a whole word of the source, so what follows it renders another: the 有り of エラー有り."""
    first, *rest = [word for word in words_of(text) if word.span.overlaps(span)]
    if len(rest) == 1 and rest[0].kind is Kind.WORD and is_katakana(first.span.of(text)):
        return span if is_katakana(rest[0].span.of(text)) else first.span
    return span


def _drops_a_part(entry: Entry, term: Term, place: Place) -> bool:
    """Whether the term says less than the old words do."""
    old, new = place.old, term.word or entry.target
    if spelling_pattern(new).fullmatch(old):
        return False
    is_negated = old.startswith(("非", "未")) and old[1:] in WORDS and not _NEGATION.search(entry.target)
    is_piece = new in old and not is_hiragana(old[-1])
    is_phrase = is_one_word(entry) and tags_of(old) & (Tag.CLEAR_START | Tag.CLEAR_END) and not place.readings
    is_long = is_one_word(entry) and (_has_verb_inside(place) or has_many_words(words_of(place.text), place.span))
    if is_negated or is_piece or is_phrase or is_long:
        return True
    return leaves_first_part(place.text, words_of(place.text), place.span, new)


def _has_verb_inside(place: Place) -> bool:
    inner = [word for word in words_of(place.text) if place.span.contains(word.span)][:-1]
    return any(word.kind is Kind.VERB for word in inner)


def _has_two_phrases(entry: Entry, place: Place) -> bool:
    """Whether a particle within the old words gives one of them a role of its own, as は does in 荷物は手元."""
    inner = {word.span.of(place.text) for word in words_of(place.text) if place.span.contains(word.span)}
    particles = inner.intersection(LISTS["case particle"]) - set(entry.target)
    # "Turn on" may well be 電源を入れる, and "terms of use" 使用の条件.
    return bool(particles if is_one_word(entry) else particles & {"は", "が"})


def _repairs(term: Term, place: Place) -> Iterator[Repair]:
    if term.phrase and ((repairs := list(_phrase(term.phrase, place))) or not term.adjective):
        return iter(repairs)
    if term.verb and place.is_honorific_verb:
        return honorific_repairs(term, term.verb, place)
    if place.readings:
        return _for_verb(term, place)
    if place.adjective_form:
        return for_adjective(term, place, place.adjective_form)
    return _for_uninflected(term, place)


def _phrase(phrase: str, place: Place) -> Iterator[Repair]:
    """A term that is inflected already takes the place of the whole predicate or attribute."""
    end = place.readings[0].inflected.end if place.readings else place.span.end
    is_polite = phrase.endswith(("ます", "ません", "ました", "です", "ください"))
    if tail := (_PREDICATE_TAIL if is_polite else _ATTRIBUTE_TAIL).match(place.text, end):
        is_same_sense = bool(_NEGATION.search(phrase)) == bool(_NEGATION.search(place.old + tail[0]))
        yield place.change_to(phrase, tail.end(), 0.3 if is_same_sense else 3.0)
    elif not place.readings and _CLAUSE_ENDS.match(place.after) and not phrase.endswith("な"):
        yield place.change_to(phrase, penalty=0.5)
    elif not place.readings and phrase.endswith(("て", "で")) and place.after.startswith(("に", "で")):
        yield place.change_to(phrase, end + 1, 1.0)


def _for_verb(term: Term, place: Place) -> Iterator[Repair]:
    if term.word and place.old.endswith("化") and (term.is_verb_guessed or not term.verb):
        yield place.change_to(term.word + "化", penalty=0.0 if term.word + "化" in WORDS else 0.7)
    elif term.verb:
        yield from verb_repairs(term, term.verb, place)
    elif term.word and Tag.NA in term.tags and place.has_object:
        # A glossary may give "enable" as 有効, for 有効にする.
        verb = Verb(term.word + "にする", Conjugation.SURU)
        yield from (replace(one, penalty=one.penalty + 0.5) for one in verb_repairs(term, verb, place))
    elif term.adjective or term.tags & (Tag.NA | Tag.NO):
        yield from adjective_for_verb(term, place)


def _for_uninflected(term: Term, place: Place) -> Iterator[Repair]:
    is_verb = term.part_of_speech is PartOfSpeech.VERB
    makes_state = bool(
        term.verb and term.verb.stem.endswith(("に", "く")) and term.verb.conjugation is Conjugation.SURU
    )
    if term.verb and (is_verb or (term.word or "").endswith("化")) and not makes_state and place.after.startswith("に"):
        is_state = place.tags & (Tag.NA | Tag.NO) or place.has_object or Tag.SURU not in place.tags
        if is_state and (repairs := list(for_change_of_state(term, term.verb, place, place.span.end + 1))):
            yield from repairs
            return
    is_label = bool(_CLAUSE_ENDS.match(place.after))
    is_action = place.borrows_suru or (is_label and place.before.endswith("を") and Tag.SURU in place.tags)
    if is_action and not term.verb:
        return
    if term.verb and is_verb and (not term.word or (is_label and not _may_end_label(term.verb, place))):
        yield from action_repairs(term, term.verb, place)
    elif term.word:
        if not (is_verb and not makes_state and NA.match(place.after) and Tag.NA in place.tags):
            yield from word_for_word(term, term.word, place)
    elif term.adjective:
        yield from i_adjective_for_word(term.adjective, place)


def _may_end_label(verb: Verb, place: Place) -> bool:
    """After を, a label may end in the noun of a する verb, as in ファイルを保存, but in no other noun."""
    return not place.has_object or (verb.conjugation is Conjugation.SURU and not is_hiragana(verb.stem[-1]))
