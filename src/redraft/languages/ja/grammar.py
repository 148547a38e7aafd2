"""The ways to put a Japanese term in a place."""

import re
from collections.abc import Iterator
from dataclasses import replace

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Repair, Site
from redraft.core.spans import Span
from redraft.languages.ja.lexicon import LISTS, UNINFLECTED, WORDS, Tag
from redraft.languages.ja.paradigms import (
    ADVERBIAL,
    ATTRIBUTIVE,
    I_ENDINGS,
    LABEL,
    NA_ENDINGS,
    NARU,
    PASSIVE,
    PAST,
    PLAIN,
    POTENTIAL,
    SURU,
    Conjugation,
    Verb,
    adjective_ending,
    ending_for,
)
from redraft.languages.ja.places import CLAUSE_END, Place, Reading, function_verb_at, place_at
from redraft.languages.ja.segmenting import words_of
from redraft.languages.ja.terms import Term, term_of
from redraft.languages.ja.verbs import action_repairs, honorific_repairs, verb_repairs
from redraft.languages.unspaced.scripts import IDEOGRAPHS, KATAKANA, is_hiragana, is_ideographic
from redraft.languages.unspaced.splicing import is_negative, spaced, with_repeats

_NOUN_FOLLOWS = rf"(?= ?[{IDEOGRAPHS}{KATAKANA}A-Za-z0-9\ufffc「]|もの|こと|とき|ため)"
_CLAUSE_ENDS = re.compile(CLAUSE_END)
_ATTRIBUTE_TAIL = re.compile(f"(?:いる|いない|ない|な|の|済みの?)?{_NOUN_FOLLOWS}")
_PREDICATE_TAIL = re.compile(
    r"(?:い?(?:ます|ません(?:でした)?|ました|る|ない)|です|でした|ください)?(?=\s*(?:$|[。．.:：(（]))"
)
_NA = re.compile("な(?![いくかけどらりるっれし])")
_CAN = {"ます": "です", "ません": "ではありません", "ました": "でした", "ない": "でない"}
_CAN_TAIL = re.compile("|".join(_CAN))
_NEGATION = re.compile("^[非不未無]|ない|ません|不[可能]")
# The term is a piece of the old word, or lacks its negative prefix: what is left out may well be needed.
_DROPS_A_PART = 2.5


class JapaneseGrammar:
    """Spelling tells a word's part of speech here, so no parser is needed."""

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        if not (place := place_at(text, span)):
            return None
        if place.readings or place.is_honorific_verb:
            return PartOfSpeech.VERB
        if place.adjective_form or (_NA.match(place.after) and Tag.NA in place.tags):
            return PartOfSpeech.ADJECTIVE
        return PartOfSpeech.NOUN if place.tags & UNINFLECTED == Tag.NOUN else None

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        term = term_of(entry.target, entry.pos)
        span = with_repeats(text, words_of(text), site.span, term.word or entry.target)
        if not (place := place_at(text, span)):
            return []
        doubt = _DROPS_A_PART * _drops_a_part(term, entry.target, place)
        if is_negative(entry, _NEGATION) and place.before.endswith(LISTS["negative prefix"]):
            place = replace(place, span=Span(place.span.start - 1, place.span.end))
        return [replace(repair, penalty=repair.penalty + doubt) for repair in _repairs(term, place)]


def _drops_a_part(term: Term, target: str, place: Place) -> bool:
    is_negated = place.old.startswith(("非", "未")) and place.old[1:] in WORDS and not _NEGATION.search(target)
    return is_negated or bool(term.word and term.word in place.old and not is_hiragana(place.old[-1]))


def _repairs(term: Term, place: Place) -> Iterator[Repair]:
    if term.phrase:
        return _phrase(term.phrase, place)
    if term.verb and place.is_honorific_verb:
        return honorific_repairs(term, term.verb, place)
    if place.readings:
        return _for_verb(term, place)
    if place.adjective_form:
        return _for_adjective(term, place, place.adjective_form)
    return _for_uninflected(term, place)


def _put(place: Place, word: str, end: int | None = None, penalty: float = 0.0) -> Repair:
    return Repair((spaced(place.text, Span(place.span.start, end or place.span.end), word),), penalty)


def _phrase(phrase: str, place: Place) -> Iterator[Repair]:
    """A term that is inflected already takes the place of the whole predicate or attribute."""
    end = place.readings[0].inflected.end if place.readings else place.span.end
    is_polite = phrase.endswith(("ます", "ません", "ました", "です", "ください"))
    if tail := (_PREDICATE_TAIL if is_polite else _ATTRIBUTE_TAIL).match(place.text, end):
        is_same_sense = bool(_NEGATION.search(phrase)) == bool(_NEGATION.search(place.old + tail[0]))
        yield _put(place, phrase, tail.end(), 0.3 if is_same_sense else 3.0)
    elif not place.readings and _CLAUSE_ENDS.match(place.after):
        yield _put(place, phrase, penalty=0.5)
    elif not place.readings and phrase.endswith(("て", "で")) and place.after.startswith(("に", "で")):
        yield _put(place, phrase, end + 1, 1.0)


def _for_verb(term: Term, place: Place) -> Iterator[Repair]:
    if term.word and place.old.endswith("化") and (term.is_verb_guessed or not term.verb):
        yield _put(place, term.word + "化", penalty=0.0 if term.word + "化" in WORDS else 0.7)
    elif term.verb:
        yield from verb_repairs(term, term.verb, place)
    elif term.word and Tag.NA in term.tags and place.has_object:
        # A glossary may give "enable" as 有効, for 有効にする.
        verb = Verb(term.word + "にする", Conjugation.SURU)
        yield from (replace(one, penalty=one.penalty + 0.5) for one in verb_repairs(term, verb, place))
    elif term.adjective or term.tags & (Tag.NA | Tag.NO):
        yield from _adjective_for_verb(term, place)


def _adjective_for_verb(term: Term, place: Place) -> Iterator[Repair]:
    """A verb may describe a noun, as 壊れた and 利用できる do."""
    for _, (voices, form, end), penalty in place.readings:
        is_state = form == PAST or voices == (POTENTIAL,)
        says_can = voices == (POTENTIAL,) and (term.word or "").endswith("可能")
        if is_state and form in (PLAIN, PAST) and re.match(_NOUN_FOLLOWS, place.text[end:]):
            if says_can or not place.has_object:
                yield _put(place, _attribute(term), end, penalty + 0.5)
        elif says_can and (tail := _CAN_TAIL.match(place.text, end)):
            yield _put(place, f"{term.word}{_CAN[tail[0]]}", tail.end(), penalty + 0.3)


def _attribute(term: Term) -> str:
    if term.adjective and not term.word:
        return term.adjective + "い"
    return f"{term.word}{'な' if Tag.NA in term.tags else 'の'}"


def _for_adjective(term: Term, place: Place, form: str) -> Iterator[Repair]:
    end = place.span.end
    if term.verb and term.part_of_speech is PartOfSpeech.VERB:
        if form == ADVERBIAL:
            yield from _for_change_of_state(term, term.verb, place, end)
    elif term.adjective:
        yield _put(place, term.adjective + ending_for(I_ENDINGS, form, place.text, end))
    elif term.word and form == ATTRIBUTIVE:
        if term.tags & (Tag.NA | Tag.NO):
            # Before the の that makes a noun of it, every such word takes な.
            yield _put(place, term.word + "な" if place.after.startswith("の") else _attribute(term))
        elif term.part_of_speech is not PartOfSpeech.NOUN and not term.verb:
            yield _put(place, _attribute(term), penalty=1.0)
    elif term.word and form == ADVERBIAL and Tag.ADVERB in term.tags and Tag.NA not in term.tags:
        yield _put(place, term.word, penalty=0.3)
    elif term.word and term.tags & (Tag.NA | Tag.NO):
        yield _put(place, term.word + ending_for(NA_ENDINGS, form, place.text, end))
    elif term.verb and form == ADVERBIAL:
        yield from _for_change_of_state(term, term.verb, place, end)


def _for_change_of_state(term: Term, verb: Verb, place: Place, start: int) -> Iterator[Repair]:
    """One verb for オンにする and 大きくする, and its passive for the same with なる."""
    old = Verb("にする", Conjugation.SURU)
    if inflected := function_verb_at(SURU, place.text, start):
        reading = Reading(old, inflected)
    elif (inflected := function_verb_at(NARU, place.text, start)) and not inflected.voices:
        reading = Reading(old, inflected._replace(voices=(PASSIVE,)), 0.5)
    else:
        return
    yield from verb_repairs(term, verb, replace(place, span=Span(place.span.start, inflected.end), readings=(reading,)))


def _for_uninflected(term: Term, place: Place) -> Iterator[Repair]:
    is_verb = term.part_of_speech is PartOfSpeech.VERB
    makes_state = bool(
        term.verb and term.verb.stem.endswith(("に", "く")) and term.verb.conjugation is Conjugation.SURU
    )
    if term.verb and (is_verb or (term.word or "").endswith("化")) and not makes_state and place.after.startswith("に"):
        is_state = place.tags & (Tag.NA | Tag.NO) or place.has_object or Tag.SURU not in place.tags
        if is_state and (repairs := list(_for_change_of_state(term, term.verb, place, place.span.end + 1))):
            yield from repairs
            return
    is_label = bool(_CLAUSE_ENDS.match(place.after))
    if term.verb and is_verb and (not term.word or (is_label and not _may_end_label(term.verb, place))):
        yield from action_repairs(term, term.verb, place)
    elif term.word:
        if not (is_verb and not makes_state and _NA.match(place.after) and Tag.NA in place.tags):
            yield from _word_for_word(term, term.word, place)
    elif term.adjective:
        yield from _i_adjective_for_word(term.adjective, place)


def _may_end_label(verb: Verb, place: Place) -> bool:
    """After を, a label may end in the noun of a する verb, as in ファイルを保存, but in no other noun."""
    return not place.has_object or (verb.conjugation is Conjugation.SURU and not is_hiragana(verb.stem[-1]))


def _i_adjective_for_word(stem: str, place: Place) -> Iterator[Repair]:
    ending = adjective_ending(NA_ENDINGS, place.text, place.span.end)
    if place.after.startswith("さ") and Tag.NA in place.tags:
        yield _put(place, stem)
    elif ending and (ending.text == "な" or place.tags & (Tag.NA | Tag.NO) or place.old.endswith("的")):
        end = place.span.end + len(ending.text)
        yield _put(place, stem + ending_for(I_ENDINGS, ending.form, place.text, end), end)
    elif ending and ending.form in (ATTRIBUTIVE, LABEL):
        yield _put(place, stem + "い", place.span.end + len(ending.text), 1.0)
    elif place.tags & (Tag.NA | Tag.NO) and re.match(_NOUN_FOLLOWS, place.after):
        # The first part of a compound, as in 新規ファイル, becomes an attribute.
        yield _put(place, stem + "い", penalty=0.5)


def _word_for_word(term: Term, word: str, place: Place) -> Iterator[Repair]:
    if place.has_honorific_prefix:
        word = _honorific_prefix(term, word, place.before[-1]) + word
        place = replace(place, span=Span(place.span.start - 1, place.span.end))
    # 大きさ makes no compounds.
    if place.first_part and word.endswith("さ"):
        word = "の" + word
    end, kinds, old_kinds = place.span.end, term.tags & UNINFLECTED, place.tags & UNINFLECTED
    is_attribute = place.after.startswith("の") and not place.after.startswith(("ので", "のに", "のみ"))
    if place.old.endswith("的") and Tag.NA not in kinds and word + "的" in WORDS:
        yield _put(place, word + "的")
    elif _NA.match(place.after) and not place.after.startswith("なの") and kinds and Tag.NA not in kinds:
        if Tag.NO in kinds or not (term.part_of_speech is PartOfSpeech.NOUN and Tag.NOUN not in old_kinds):
            yield _put(place, word + "の", end + 1, 0.0 if Tag.NO in kinds else 1.0)
    elif is_attribute and Tag.NA in kinds and Tag.NO not in kinds and (Tag.NOUN not in kinds or Tag.NO in old_kinds):
        yield _put(place, word + "な", end + 1)
    elif kinds & (Tag.NA | Tag.ADVERB) == Tag.NA | Tag.ADVERB and re.match("で(?![すしはあき])", place.after):
        yield _put(place, word + "に", end + 1)
    elif old_kinds == Tag.ADVERB and not re.match("[にでのと]", place.after):
        yield from _for_adverb(term, word, place)
    elif kinds == Tag.ADVERB and Tag.NA in old_kinds and place.after.startswith("に"):
        yield _put(place, word, end + 1)
    elif (kinds == Tag.NA and place.after.startswith(("を", "が"))) or _is_counter(word, place):
        yield _put(place, word, penalty=2.0)
    elif Tag.NA in kinds and word.endswith(("的", "可能")) and re.match(_NOUN_FOLLOWS, place.after):
        yield _put(place, word + "な", penalty=0.5)
    else:
        yield _put(place, word)


def _is_counter(word: str, place: Place) -> bool:
    """Few longer words can count as the 枚 of 2枚 does."""
    return place.before[-1:].isdigit() and place.span.length == 1 < len(word) and bool(is_ideographic(word))


def _for_adverb(term: Term, word: str, place: Place) -> Iterator[Repair]:
    if Tag.NA in term.tags:
        yield _put(place, word + "に")
    elif Tag.ADVERB in term.tags or not term.tags:
        yield _put(place, word)


def _honorific_prefix(term: Term, word: str, old: str) -> str:
    if word.startswith(("お", "ご", "御")):
        return ""
    if term.tags & (Tag.O | Tag.GO):
        return "お" if Tag.O in term.tags else "ご"
    if is_ideographic(word):
        return "ご" if Tag.SURU in term.tags or (old != "お" and len(word) == 2) else ""
    return "お" if is_ideographic(word[0]) and is_hiragana(word[-1]) else ""
