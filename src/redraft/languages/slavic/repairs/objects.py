"""Giving a verb's object another case or preposition."""

from collections.abc import Sequence
from itertools import takewhile

from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.paradigms import only
from redraft.languages.slavic.lexicon.forms import AGREEING, FOREIGN
from redraft.languages.slavic.lexicon.frames import DIRECT, Frame
from redraft.languages.slavic.reading.cases import CaseReader
from redraft.languages.slavic.reading.syntax import IMPOSSIBLE, UNUSUAL
from redraft.languages.slavic.reading.words import SENTENCE_ENDS, Word
from redraft.languages.slavic.repairs.following import Rewriting
from redraft.languages.slavic.repairs.prepositions import preposition_before, short_form

_DATIVE = Frame("Dat")
# In nats.
_NO_OBJECT_FOUND = 0.4


def reframe(rewriting: Rewriting, old: Sequence[Frame], new: Sequence[Frame]) -> float:
    """The verb at the site had the old frames, and now has the new. The result is the doubt of its object."""
    sentence = rewriting.sentence
    if old == new:
        return 0.0
    if not (found := next(filter(None, (_object(rewriting.reader, frame) for frame in old)), None)):
        has_complement = sentence.after(sentence.inside[-1]).is_preposition
        return UNUSUAL if has_complement and not old else _NO_OBJECT_FOUND
    noun, frame = found
    # One tells a thing, but tells it to a person.
    if DIRECT in new and _DATIVE in new and frame == DIRECT and _DATIVE not in old and noun.has("Animacy", "Anim"):
        new = [_DATIVE]
    if frame in new:
        return 0.0
    if not new:
        return UNUSUAL if frame.preposition else IMPOSSIBLE
    # A pronoun would change its form and its place.
    if noun.best.pos == "PRON" and bool(frame.preposition) != bool(new[0].preposition):
        return IMPOSSIBLE
    doubt = sum(_recase(rewriting, one, frame.case, new[0].case) for one in _conjuncts(rewriting.reader, noun, frame))
    _change_preposition(rewriting, noun, new[0].preposition)
    return doubt


def _object(reader: CaseReader, frame: Frame) -> tuple[Word, Frame] | None:
    """The nearest after the verb, or else before it."""
    sentence, verb = reader.sentence, reader.sentence.inside[-1]
    clause = [word for word in sentence.clause(verb) if word not in sentence.inside]
    later = takewhile(lambda word: not word.is_verb, (word for word in clause if word.index > verb.index))
    for word in (*later, *(word for word in reversed(clause) if word.index < verb.index)):
        stands_for_noun = word.is_attribute and word is sentence.after(verb) and not sentence.modified(word)
        if sentence.is_possessive(word) or not (stands_for_noun or sentence.is_noun_like(word)):
            continue
        before = sentence.before_phrase(word)
        if before.is_noun and before not in sentence.inside and reader.chance(word, "Gen") > 0.5:
            continue
        preposition = short_form(sentence.tables, before.text) if before.is_preposition else None
        if frame.preposition == preposition and reader.chance(word, frame.case) > 0.5:
            return word, frame
    return None


def _conjuncts(reader: CaseReader, noun: Word, frame: Frame) -> list[Word]:
    """The noun, and those that are joined to it."""
    sentence, found = reader.sentence, [noun]
    for word in takewhile(lambda one: one.is_noun or one.is_attribute or one.is_coordinator, sentence.later(noun)):
        if word.is_noun and sentence.before_phrase(word).is_coordinator:
            if reader.chance(word, frame.case) < 0.5:
                break
            found.append(word)
    return found


def _recase(rewriting: Rewriting, noun: Word, old_case: str, new_case: str) -> float:
    sentence, counting = rewriting.sentence, rewriting.syntax.counting
    reading = next(one for one in rewriting.reader.readings(noun) if one.features["Case"] == old_case)
    new = counting.recounted(sentence, noun, reading.features, {**only(reading.features, AGREEING), "Case": new_case})
    doubt = surprise(reading.chance) + rewriting.follow(noun, reading.features, new)
    if reading.form.pos == FOREIGN or sentence.is_label(noun):
        return doubt
    return doubt + rewriting.rewrite(noun, sentence.paradigms.agreeing(reading.form, counting.of_noun(new)))


def _change_preposition(rewriting: Rewriting, noun: Word, new: str | None) -> None:
    sentence = rewriting.sentence
    old, first = sentence.preposition(noun), rewriting.spot(sentence.after(sentence.before_phrase(noun)))
    spelled = new and preposition_before(sentence.tables, new, first.lower)
    if old and spelled:
        rewriting.spot(old).rewrite(spelled)
    elif old:
        rewriting.wording.remove(rewriting.spot(old))
    elif spelled:
        is_opening = sentence.before_phrase(noun).text in SENTENCE_ENDS and first.text.istitle()
        first.text = f"{spelled.title()} {first.lower}" if is_opening else f"{spelled} {first.text}"
