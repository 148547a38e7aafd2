"""Giving a verb's object another case or preposition."""

from collections.abc import Sequence

from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.paradigms import only
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.forms import AGREEING, is_attribute
from redraft.languages.slavic.lexicon.frames import DIRECT, Frame
from redraft.languages.slavic.reading.links import NO_SUCH_FORM, Links
from redraft.languages.slavic.reading.sentence import Word
from redraft.languages.slavic.repairs.prepositions import preposition_before, short_form

# In nats.
_UNKNOWN_FRAME = 1.5
_NO_OBJECT_FOUND = 0.4


def reframe(links: Links, wording: Wording, old: Sequence[Frame], new: Sequence[Frame]) -> float:
    """The verb at the site had the old frames, and now has the new. The result is the doubt of its object."""
    sentence = links.sentence
    if old[:1] == new[:1] and set(old) <= set(new):
        return 0.0
    if not (found := _object(links, old)):
        has_complement = sentence.is_preposition(sentence[sentence.inside[-1].index + 1])
        return _UNKNOWN_FRAME if has_complement and not old else _NO_OBJECT_FOUND
    noun, frame = found
    if frame in new:
        return 0.0
    if not new:
        return _UNKNOWN_FRAME if frame.preposition else NO_SUCH_FORM
    if noun.best.pos == "PRON" and bool(frame.preposition) != bool(new[0].preposition):
        return NO_SUCH_FORM
    doubt = 0.0
    conjunct: Word | None = noun
    while conjunct:
        doubt += _recase(links, wording, conjunct, frame.case, new[0].case)
        conjunct = _next_conjunct(links, conjunct, frame.case)
    _change_preposition(links, wording, noun, new[0].preposition)
    return doubt


def as_used(links: Links, frames: Sequence[Frame]) -> list[Frame]:
    """The frames of the verb at the site, once it is negated."""
    is_genitive = links.reader.syntax.genitive_of_negation and links.sentence.is_negated(links.sentence.inside[0])
    return [Frame("Gen") if frame == DIRECT and is_genitive else frame for frame in frames]


def _object(links: Links, frames: Sequence[Frame]) -> tuple[Word, Frame] | None:
    sentence, verb = links.sentence, links.sentence.inside[-1]
    clause = [word for word in sentence.clause(verb) if word not in sentence.inside]
    later, earlier = [word for word in clause if word.index > verb.index], [w for w in clause if w.index < verb.index]
    later = later[: next((at for at, word in enumerate(later) if word.is_verb), len(later))]
    for word in (*later, *reversed(earlier)):
        before, preposition = sentence.before_phrase(word), sentence.preposition(word)
        is_possessive = sentence.has(word, "possessives") and sentence.modified(word)
        if is_possessive or not (word.is_nominal or sentence.is_relative(word)):
            continue
        if before.is_noun and before not in sentence.inside and links.reader.chance(word, "Gen") > 0.5:
            continue
        for frame in frames:
            has_preposition = frame.preposition == (preposition and short_form(sentence.tables, preposition.text))
            if has_preposition and links.reader.chance(word, frame.case) > 0.5:
                return word, frame
    return None


def _recase(links: Links, wording: Wording, noun: Word, old_case: str, new_case: str) -> float:
    reading = next(one for one in links.reader.readings(noun) if one.features["Case"] == old_case)
    counting, old = links.reader.syntax.counting, reading.features
    new = counting.recounted(links.sentence, noun, old, {**only(old, AGREEING), "Case": new_case})
    if reading.form.pos != "X" and not links.sentence.is_label(noun):
        if not (form := links.sentence.paradigms.agreeing(reading.form, counting.of_noun(new))):
            return NO_SUCH_FORM
        links.rewrite(wording, noun, form)
    return surprise(reading.chance) + links.follow(wording, noun, old, new)


def _next_conjunct(links: Links, noun: Word, case: str) -> Word | None:
    sentence = links.sentence
    for word in sentence.words[noun.index + 1 :]:
        if word.is_noun and sentence.is_coordinator(sentence.before_phrase(word)):
            return word if links.reader.chance(word, case) > 0.5 else None
        if not (word.is_noun or is_attribute(word.best) or sentence.is_coordinator(word)):
            break
    return None


def _change_preposition(links: Links, wording: Wording, noun: Word, new: str | None) -> None:
    sentence = links.sentence
    old = sentence.preposition(noun)
    first = wording.spot_of(sentence.token(sentence[sentence.before_phrase(noun).index + 1]))
    spelled = new and preposition_before(sentence.tables, new, first.lower)
    if old and spelled:
        wording.spot_of(sentence.token(old)).rewrite(spelled)
    elif old:
        wording.remove(wording.spot_of(sentence.token(old)))
    elif spelled:
        first.text = f"{spelled} {first.text}"
