"""What stands at a site of a Japanese draft, with all of its inflection."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from redraft.core.ports import Repair
from redraft.core.spans import Span
from redraft.languages.ja.lexicon import LISTS, WORDS, Tag, tags_of
from redraft.languages.ja.paradigms import (
    I_ENDINGS,
    PASSIVE,
    POTENTIAL,
    SURU,
    Conjugation,
    Inflected,
    Verb,
    verb_of_noun,
)
from redraft.languages.ja.segmenting import VerbReading, is_scrap, verb_readings, words_of
from redraft.languages.unspaced.lattice import Kind
from redraft.languages.unspaced.scripts import IDEOGRAPHS, KATAKANA, is_ideographic, is_native
from redraft.languages.unspaced.sites import whole_words
from redraft.languages.unspaced.splicing import spaced

CLAUSE_END = r"\s*(?:$|[。．.…:：!！?？(（)）」』\]\ufffc])"
NOUN_FOLLOWS = rf"(?= ?[{IDEOGRAPHS}{KATAKANA}A-Za-z0-9\ufffc「]|もの|こと|とき|ため)"
NA = re.compile("な(?![いくかけどらりるっれし])")
_SURU_FOLLOWS = re.compile(" ?(?=[さしすせ]|でき|出来)")
_CLAUSE = re.compile("[^、。，,：:；;「（(]*$")
_HONORIFIC_TAIL = re.compile("ください|下さい|いただ|頂[かきくけい]|になり|になる|になっ|になれ|願い|いたし|致し")
_JOINT = re.compile("(?:、?(?:または|又は|および|及び|もしくは|あるいは)|[、・/／])$")
_SURU_AFTER_JOINT = re.compile(
    "、?(?:または|又は|および|及び|もしくは|あるいは|・)[^ぁ-ん、。]{2,8}(?:し[てたまな、]|する|され|でき)"
)
_OBJECT = re.compile("を(?!.*[てで][^きはも])")


class Reading(NamedTuple):
    """`penalty` is in nats."""

    verb: Verb
    inflected: Inflected
    penalty: float = 0.0


@dataclass(frozen=True, slots=True)
class Place:
    """`span` has the old words, with the ending of a godan or ichidan verb or an i-adjective, but without する.

    `readings` are for a verb, and `adjective_form` is for an i-adjective.
    """

    text: str
    span: Span
    last_word: str
    readings: tuple[Reading, ...] = ()
    adjective_form: str | None = None

    @property
    def old(self) -> str:
        return self.span.of(self.text)

    @property
    def tags(self) -> Tag:
        return tags_of(self.last_word)

    @property
    def before(self) -> str:
        return self.text[: self.span.start]

    @property
    def after(self) -> str:
        return self.text[self.span.end :]

    def change_to(self, word: str, end: int | None = None, penalty: float = 0.0) -> Repair:
        """The word takes the place of the old ones, and of what follows them up to `end`."""
        return Repair((spaced(self.text, Span(self.span.start, end or self.span.end), word),), penalty)

    @property
    def has_object(self) -> bool:
        """Whether the clause has を, and no other verb has used it."""
        clause = _CLAUSE.search(self.before[-60:].removesuffix("、"))
        return bool(clause and _OBJECT.search(clause[0]))

    @property
    def first_part(self) -> str:
        """The word before, if the old words end a compound with it."""
        words = (word for word in words_of(self.text) if word.kind is Kind.WORD and word.span.end == self.span.start)
        word = next((word.span.of(self.text) for word in words), "")
        return "" if Tag.ADVERB in tags_of(word) or word in LISTS["free suffix"] or not is_native(word) else word

    @property
    def shares_suru(self) -> bool:
        """As in 追加または削除します, where one する serves two nouns."""
        joint = _JOINT.search(self.before)
        words = (word for word in words_of(self.text) if joint and word.span.end == joint.start())
        return any(word.kind is Kind.WORD and Tag.SURU in tags_of(word.span.of(self.text)) for word in words)

    @property
    def borrows_suru(self) -> bool:
        """As the first of those two nouns does."""
        return Tag.SURU in self.tags and bool(_SURU_AFTER_JOINT.match(self.after))

    @property
    def follows_subject(self) -> bool:
        return self.before.rstrip().endswith("が")

    @property
    def has_honorific_prefix(self) -> bool:
        words = words_of(self.text)
        return any(word.span.end == self.span.start and word.span.of(self.text) in ("お", "ご", "御") for word in words)

    @property
    def is_honorific_verb(self) -> bool:
        """As in お読みください and ご確認いただけます."""
        is_verb = Tag.SURU in self.tags or bool(verb_of_noun(self.last_word))
        is_humble = self.has_honorific_prefix and self.after.startswith(("しま", "する", "して"))
        is_respectful = _HONORIFIC_TAIL.match(self.after) and (self.has_honorific_prefix or self.after[0] != "に")
        return is_verb and bool(is_humble or is_respectful)


def place_at(text: str, span: Span) -> Place | None:
    """None, unless the span has a word that a term could replace."""
    words = [word for word in words_of(text) if word.span.overlaps(span) and word.is_content]
    if not words:
        return None
    span, last = whole_words(words, span), words[-1]
    if _has_unknown_ending(text, span):
        return None
    place = Place(text, span, last.span.of(text))
    if last.kind is Kind.ADJECTIVE:
        return Place(text, span, place.last_word, adjective_form=_adjective_form(text, last.span))
    if last.kind is Kind.VERB:
        readings = [one for one in verb_readings(text, last.span.start) if one.inflected.end == span.end]
        return Place(text, span, place.last_word, _weighed(readings, place)) if readings else None
    if (gap := _SURU_FOLLOWS.match(text, span.end)) and (inflected := function_verb_at(SURU, text, gap.end())):
        verb = Verb(place.old + "する", Conjugation.SURU)
        return Place(text, span, place.last_word, (Reading(verb, inflected),))
    return place


def _has_unknown_ending(text: str, span: Span) -> bool:
    """Kana that are no word belong to the kanji before them, in a way that the dictionary does not know."""
    following = (word for word in words_of(text) if word.span.start == span.end and is_scrap(text, word))
    return any(following) and bool(is_ideographic(text[span.end - 1]))


def function_verb_at(verb: Verb, text: str, start: int) -> Inflected | None:
    """The form of a verb such as する, if the word at this offset is one."""
    if not text.startswith(verb.stem, start):
        return None
    ends = {word.span.end for word in words_of(text) if word.span.start == start and not word.is_content}
    return next((one for one in verb.read(text, start + len(verb.stem)) if one.end in ends), None)


def _adjective_form(text: str, span: Span) -> str:
    for ending in I_ENDINGS:
        start = span.end - len(ending.text)
        if ending.is_at(text, start) and text[span.start : start] + "い" in WORDS:
            return ending.form
    return I_ENDINGS[-1].form


def _weighed(readings: list[VerbReading], place: Place) -> tuple[Reading, ...]:
    """開けます is 開ける or the potential of 開く, and 見られます is a passive or a potential."""
    weighed: list[Reading] = []
    for verb, inflected in readings:
        tags = WORDS[verb.lemma]
        penalty = 0.0 if Tag.COMMON in tags else 1.0
        if verb.conjugation is Conjugation.ICHIDAN and inflected.voices in ((PASSIVE,), (POTENTIAL,)):
            penalty += 0.0 if inflected.voices == (_likelier_voice(inflected, place),) else 1.5
        elif inflected.voices == (POTENTIAL,):
            penalty += 0.5 if Tag.TRANSITIVE in tags else 1.0
        elif Tag.TRANSITIVE not in tags and any(other.inflected.voices == (POTENTIAL,) for other in readings):
            # The dictionary has potentials such as 使える as verbs of their own.
            is_own_verb = Tag.INTRANSITIVE in tags and not place.has_object and verb.lemma in LISTS["not potential"]
            penalty += 0.0 if is_own_verb else 2.0
        elif Tag.TRANSITIVE in tags and not inflected.voices and place.follows_subject and not place.has_object:
            # Nothing is opened in ファイルが開けません unless the verb is a potential.
            penalty += 2.0
        weighed.append(Reading(verb, inflected, penalty))
    least = min(reading.penalty for reading in weighed)
    return tuple(reading._replace(penalty=reading.penalty - least) for reading in weighed)


def _likelier_voice(inflected: Inflected, place: Place) -> str:
    is_done = inflected.form in ("te", "past") or place.after.startswith("ました")
    is_denied = inflected.form == "negative" or place.after.startswith("ません")
    return POTENTIAL if not is_done and (is_denied or place.has_object) else PASSIVE
