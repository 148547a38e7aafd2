"""Putting a verb in the place of another, in the same form and with the particles that it needs."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from redraft.core.ports import Repair
from redraft.core.spans import Change, Span
from redraft.languages.ja.lexicon import LISTS, UNKNOWN, WORDS, Tag
from redraft.languages.ja.paradigms import (
    CAUSATIVE,
    CONTINUATIVE,
    PASSIVE,
    PAST,
    PLAIN,
    POTENTIAL,
    TE,
    Conjugation,
    Verb,
    verb_of_noun,
)
from redraft.languages.ja.places import CLAUSE_END, Place, Reading
from redraft.languages.ja.segmenting import words_of
from redraft.languages.ja.terms import Term
from redraft.languages.unspaced.scripts import is_ideographic
from redraft.languages.unspaced.splicing import spaced

_PARTICLE = re.compile("[をに](?= ?$)")
_SUBJECT = re.compile("(?<![ぁ-ん])[がは]$")
_CAUSEE = re.compile("に(?![はもよつ])[^、。]*$")
# These make sense only of something that a person does.
_DELIBERATE = re.compile("ください|下さい|たい|ましょう|なさい|には|必要|ことが")
# What follows the noun of an action, and what a verb needs in its place.
_NOMINALISERS = [
    (re.compile(CLAUSE_END), ""),
    (re.compile("に(?:失敗|成功|は|時間|使|必要)"), "の"),
    (re.compile("[はが](?:でき|出来|可能)|を(?:許可|禁止|試み|拒否|推奨)"), "こと"),
]
# A suffix of time, the form that a verb takes for it, and what comes after that.
_TIMES = [
    (re.compile(f"中(?:です)?(?={CLAUSE_END})"), TE, "います"),
    (re.compile("中(?=[には、])"), TE, "いる間"),
    (re.compile("時(?=[にのは、])"), PLAIN, "とき"),
    (re.compile("前(?=[にのは、])"), PLAIN, "前"),
    (re.compile("後(?=[にのは、])"), PAST, "後"),
]
_GUESS = 1.0


class _Valency(Enum):
    OBJECT = auto()
    OBJECT_WITH_NI = auto()
    NO_OBJECT = auto()
    EITHER = auto()


def verb_repairs(term: Term, verb: Verb, place: Place) -> Iterator[Repair]:
    is_phrase = verb.conjugation is not Conjugation.SURU or verb.stem.endswith(("に", "を", "く"))
    for reading in place.readings:
        # The first part of 一括削除する needs a noun to follow it.
        if is_phrase and reading.inflected.end > place.span.end and (place.first_part or place.shares_suru):
            continue
        voices, form, end = reading.inflected
        particles, doubt = _particles(verb, reading, place)
        for new_voices, penalty in _voices(term, verb, reading, place):
            word = verb.inflect(form, new_voices)
            if new_voices == voices and verb.conjugation is Conjugation.SURU and end > place.span.end:
                change = spaced(place.text, place.span, verb.stem)
            else:
                change = spaced(place.text, Span(place.span.start, end), word)
            penalty += reading.penalty + doubt + _GUESS * term.is_verb_guessed
            yield Repair((*particles, change), penalty, guessed=(word,) * term.is_verb_guessed)


def action_repairs(term: Term, verb: Verb, place: Place) -> Iterator[Repair]:
    """For a verb that has no noun, at the noun of an action: 表の作成に失敗 becomes 表を作るのに失敗."""
    tail = next((added for pattern, added in _NOMINALISERS if pattern.match(place.after)), None)
    word, span = verb.inflect(PLAIN, term.voices) + (tail or ""), place.span
    for pattern, form, tail_of_form in _TIMES:
        if suffix := pattern.match(place.after):
            tail, word, span = (
                "",
                verb.inflect(form, term.voices) + tail_of_form,
                Span(span.start, span.end + suffix.end()),
            )
            break
    if tail is None or place.first_part or place.shares_suru or place.has_honorific_prefix:
        return
    if not (Tag.SURU in place.tags or verb_of_noun(place.last_word) or place.has_object or not place.tags):
        return
    particles: tuple[Change, ...] = ()
    if place.before.endswith("の"):
        particle = {_Valency.NO_OBJECT: None, _Valency.OBJECT_WITH_NI: "に"}.get(_valency(verb), "を")
        owner = next(word for word in words_of(place.text) if word.span.end == place.span.start)
        if not particle or owner.span.length > 1 or place.before[:-1].endswith(("へ", "で", "から", "と", "ため")):
            return
        particles = (Change(owner.span, particle),)
    elif tail and place.before and not place.before.endswith(("を", "、", "。")):
        return
    penalty = _GUESS * term.is_verb_guessed + 0.3 * bool(tail or particles)
    yield Repair((*particles, spaced(place.text, span, word)), penalty, guessed=(word,) * term.is_verb_guessed)


def honorific_repairs(term: Term, verb: Verb, place: Place) -> Iterator[Repair]:
    """A native verb takes お and its continuative form, a Chinese one ご and its noun, and a loanword no prefix."""
    span = Span(place.span.start - place.has_honorific_prefix, place.span.end)
    stem = verb.inflect(CONTINUATIVE)
    is_request = place.after.startswith(("ください", "下さい", "いただ", "頂"))
    if verb.conjugation is not Conjugation.SURU and len(stem) > 1 and len(words_of(verb.lemma)) == 1:
        word = "お" + stem
    elif verb.conjugation is Conjugation.SURU and is_ideographic(verb.stem) and len(verb.stem) > 1:
        word = ("お" if Tag.O in term.tags else "ご") + verb.stem
    elif is_request:
        word = verb.inflect(TE)
    elif verb.conjugation is Conjugation.SURU and place.after.startswith(("し", "す", "いたし", "致し", "願い")):
        word = verb.stem
    else:
        return
    guessed = (word,) * term.is_verb_guessed
    yield Repair((spaced(place.text, span, word),), _GUESS * term.is_verb_guessed, guessed=guessed)


def _valency(verb: Verb) -> _Valency:
    is_suru = verb.conjugation is Conjugation.SURU
    spelling = verb.stem if is_suru else verb.lemma
    head = words_of(spelling)[-1].span.of(spelling)
    if head in LISTS["object with ni"]:
        return _Valency.OBJECT_WITH_NI
    if is_suru:
        if head in LISTS["intransitive"]:
            return _Valency.NO_OBJECT
        return _Valency.EITHER if head in LISTS["either way"] else _Valency.OBJECT
    valencies = {Tag.TRANSITIVE: _Valency.OBJECT, Tag.INTRANSITIVE: _Valency.NO_OBJECT}
    return valencies.get(WORDS.get(head, UNKNOWN) & (Tag.TRANSITIVE | Tag.INTRANSITIVE), _Valency.EITHER)


def _voices(term: Term, verb: Verb, reading: Reading, place: Place) -> list[tuple[tuple[str, ...], float]]:
    """The voices that keep the roles of the clause's nouns, each with its penalty."""
    voices, old, new = reading.inflected.voices, _valency(reading.verb), _valency(verb)
    if term.voices:
        return [(term.voices, 0.0 if voices in ((), term.voices) else 1.0)]
    if voices == (POTENTIAL,) and verb.lemma in LISTS["no potential"]:
        return [((), 2.0 if place.has_object else 0.0)]
    if voices == (PASSIVE,) and new is _Valency.OBJECT_WITH_NI and old is not new:
        return [((), 0.3)] if _SUBJECT.search(place.before) else [(voices, 1.0)]
    if new is _Valency.NO_OBJECT and old is not new:
        if voices == (PASSIVE,):
            return [((), 0.3)]
        if voices in ((), (POTENTIAL,)) and (place.has_object or old is _Valency.OBJECT):
            return [] if voices else [((CAUSATIVE,), 2.0)]
    is_unlisted = old is new is _Valency.OBJECT and reading.verb.conjugation is Conjugation.SURU
    if is_unlisted and voices == (CAUSATIVE,) and not _CAUSEE.search(place.before):
        # With nobody who is made to do it, the old verb was one that takes no object.
        return [((), 0.5), (voices, 1.5)]
    if new is _Valency.OBJECT and old is not new:
        if voices == (CAUSATIVE,) and place.has_object:
            return [((), 0.3)]
        is_deliberate = place.has_object or _DELIBERATE.match(place.text, reading.inflected.end)
        if not voices and not is_deliberate and old is _Valency.NO_OBJECT:
            return [((PASSIVE,), 1.0)] if _has_subject(place) else [((), 1.0)]
        if not voices and not is_deliberate and place.follows_subject:
            return [((PASSIVE,), 0.5)]
    return [(voices, 0.0)]


def _has_subject(place: Place) -> bool:
    return not place.before.rstrip().endswith(("に", "へ", "から")) and bool(re.search("[がは]", place.before))


def _particles(verb: Verb, reading: Reading, place: Place) -> tuple[tuple[Change, ...], float]:
    """The change to the object's particle, or the doubt that remains where it cannot be made."""
    old, new = _valency(reading.verb), _valency(verb)
    found = _PARTICLE.search(place.before)
    if "を" in verb.lemma and "を" not in place.old and place.has_object:
        return ((Change(Span(*found.span()), "の"),), 0.3) if found and found[0] == "を" else ((), 3.0)
    if "を" in place.old and "を" not in verb.lemma and place.before.endswith("の"):
        return (Change(Span(place.span.start - 1, place.span.start), "を"),), 0.3
    if new is _Valency.OBJECT_WITH_NI and old is not new and reading.inflected.voices == (PASSIVE,):
        subject = _SUBJECT.search(place.before)
        return ((Change(Span(*subject.span()), "に" + subject[0].replace("が", "")),) if subject else ()), 0.0
    if new is _Valency.OBJECT_WITH_NI and old is not new and place.has_object:
        return ((Change(Span(*found.span()), "に"),), 0.2) if found and found[0] == "を" else ((), 3.0)
    if old is _Valency.OBJECT_WITH_NI and new is _Valency.OBJECT and not place.has_object:
        return ((Change(Span(*found.span()), "を"),), 0.5) if found else ((), 0.5)
    return (), 0.0
