"""The ways to put a Chinese term in a place."""

import re
from collections.abc import Sequence

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Repair, Site
from redraft.core.spans import Span
from redraft.core.trees import POS
from redraft.languages.unspaced.lattice import Piece
from redraft.languages.unspaced.sites import (
    DROPS_A_PART,
    has_many_words,
    is_literal,
    is_one_word,
    leaves_first_part,
    whole_words,
    with_paraphrase,
    with_repeats,
    without_suffix,
)
from redraft.languages.unspaced.splicing import spaced
from redraft.languages.zh.lexicon import LISTS, NOUN, UNKNOWN, VERB, WORDS, are_in_two_scripts, leaning, simplified
from redraft.languages.zh.measures import measure_changes, missing_measure
from redraft.languages.zh.places import (
    NEGATION,
    can_replace,
    has_two_phrases,
    with_or_without_negation,
    without_measure,
    without_second_coverb,
    without_second_word,
)
from redraft.languages.zh.segmenting import words_of
from redraft.languages.zh.terms import Term, term_of

# As in 找不到 and 打不开.
_CANNOT = re.compile(".不[到了开出上下起动掉完见]")
_SURE = 0.9


class ChineseGrammar:
    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        """Most verbs serve as nouns too, so the dictionary and the context must both say so."""
        plain, words = simplified(text), words_of(text, self._analyser)
        kinds = WORDS.get(span.of(plain), UNKNOWN).kinds
        before = next((word.span.of(plain) for word in words if word.span.end == span.start), "")
        after = next((word.span.of(plain) for word in words if word.span.start == span.end), "")
        if VERB in kinds and (before in LISTS["before verb"] or after in LISTS["after verb"]):
            return PartOfSpeech.VERB
        if kinds not in ({VERB}, {NOUN}):
            return None
        tokens = self._analyser.parse(text, "zh").within(span)
        if kinds == {VERB}:
            is_verb = before != "的" and all(token.chance(POS, "VERB") > _SURE for token in tokens)
            return PartOfSpeech.VERB if is_verb else None
        return PartOfSpeech.NOUN if all(token.chance(POS, "NOUN") > _SURE for token in tokens) else None

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        term, plain, words = term_of(entry.target, entry.pos), simplified(text), words_of(text, self._analyser)
        new = simplified(term.word)
        span = without_measure(plain, words, whole_words(words, site.span))
        if not span or has_two_phrases(plain, words, span):
            return []
        span = without_suffix(plain, words, span, entry, LISTS["staying suffix"])
        span = without_second_word(term, plain, words, span) if is_one_word(entry) else span
        span = with_repeats(plain, words, with_paraphrase(text, words, span, entry), new)
        if is_literal(entry, text, span) or not can_replace(term, span.of(plain)):
            return []
        if are_in_two_scripts(term.word, text[: span.start] + text[span.end :]):
            return []
        may_be_verb = site.used_as is PartOfSpeech.VERB and not (entry.pos or term.is_only_noun)
        if not may_be_verb and self._is_other_part_of_speech(entry, term, text, span):
            return []
        is_doubtful = _drops_a_part(entry, new, span.of(plain)) or leaves_first_part(plain, words, span, new)
        is_doubtful = is_doubtful or (is_one_word(entry) and has_many_words(words, span))
        return [
            _repair(term, text, words, stretch, penalty + DROPS_A_PART * is_doubtful)
            for stretch, penalty in with_or_without_negation(entry, term, plain, words, span)
        ]

    def _is_other_part_of_speech(self, entry: Entry, term: Term, text: str, span: Span) -> bool:
        if VERB not in term.kinds and (entry.pos is PartOfSpeech.NOUN or (not entry.pos and term.kinds == {NOUN})):
            return self.part_of_speech_at(text, span) is PartOfSpeech.VERB
        is_verb = entry.pos is PartOfSpeech.VERB or (not entry.pos and term.kinds == {VERB} and len(term.word) == 1)
        return is_verb and self.part_of_speech_at(text, span) is PartOfSpeech.NOUN


def _repair(term: Term, text: str, words: Sequence[Piece], span: Span, penalty: float) -> Repair:
    plain, new = simplified(text), simplified(term.word)
    if (cannot := _CANNOT.match(plain, span.start)) and not NEGATION.search(new):
        unable = "無法" if leaning(text + term.word) > 0 else "无法"
        return Repair((spaced(text, Span(*cannot.span()), unable + term.word),), 0.5)
    span = without_second_coverb(new, plain, span)
    change = spaced(text, span, missing_measure(term, text, span) + term.word + _particle(term, plain, words, span))
    return Repair((*measure_changes(term, text, words, span), change), penalty)


def _drops_a_part(entry: Entry, new: str, old: str) -> bool:
    """Whether the term says less than the old words do."""
    word = WORDS.get(old, UNKNOWN)
    is_phrase = is_one_word(entry) and (word.has_clear_start or word.has_clear_end)
    return new != old and (new in old or is_phrase)


def _particle(term: Term, plain: str, words: Sequence[Piece], span: Span) -> str:
    """The draft's own 的 or 地 stays. A word of one syllable needs none before its head, but a longer one does."""
    has_head = any(word.span.start == span.end and word.is_content for word in words)
    return term.particle if has_head and span.length == 1 < len(term.word) else ""
