"""The particles of separable verbs, which a main clause moves to its end."""

from collections.abc import Iterator

from redraft.languages.de.clauses import is_subordinate, is_verb, stretches_around
from redraft.languages.de.conjugation import PARTICLES, verb_of
from redraft.languages.de.declension import CONTRACTIONS, PREPOSITIONS
from redraft.languages.de.punctuation import QUOTES, SENTENCE_ENDS
from redraft.languages.de.sentence import COORDINATORS, Sentence

_DASHES = ("–", "—", "-")
_STOPS = SENTENCE_ENDS | COORDINATORS | {",", "(", ")", "…", *_DASHES}
_AFTER_END = frozenset([*PREPOSITIONS, *CONTRACTIONS, *"als wie wenn dass weil damit sobald bevor falls".split()])
_AFTERTHOUGHTS = frozenset(["z.b.", "z. b.", "d.h.", "d. h.", *"wie etwa also beispielsweise sondern aber".split()])
_MOST_ENDS = 4
# Penalties, in nats.
_LATER_PLACE = 2.0
_BEFORE_BRACKET = 1.0
_INSIDE_CLAUSE = 5.0


def _is_stop(sentence: Sentence, index: int) -> bool:
    word = sentence.lower(index)
    return word in _STOPS and (word not in _DASHES or sentence.stands_apart(index))


def _before_stop(sentence: Sentence, index: int) -> bool:
    following = index + 1
    while sentence.word(following) in QUOTES and sentence.enclosure(following + 1) != following:
        following += 1
    return _is_stop(sentence, following) or sentence.starts_line(following)


def _rest_of_clause(sentence: Sentence, verb: int) -> Iterator[int]:
    """The words after a verb, up to the next main clause's verb, without those in brackets or quotes of their own."""
    joined, enclosure = False, sentence.enclosure(verb)
    for index in range(verb + 1, len(sentence)):
        if (own := sentence.enclosure(index)) != enclosure:
            if own is None or own < verb:
                return
            continue
        if sentence.word(index) in SENTENCE_ENDS and not _is_inner_mark(sentence, index):
            return
        # Tagging is slow, so what needs no tags is asked first.
        joined = joined or sentence.lower(index - 1) in (",", *COORDINATORS)
        if joined and sentence.word(index).islower() and _is_main_verb(sentence, index):
            return
        yield index


def _is_main_verb(sentence: Sentence, index: int) -> bool:
    is_request = sentence.lower(index - 1) in _STOPS and sentence.word(index + 1) == "Sie"
    is_finite = sentence.is_finite(index) or (is_request and sentence.tag(index).startswith("V"))
    return is_finite and not is_subordinate(sentence, index)


def _is_inner_mark(sentence: Sentence, index: int) -> bool:
    """A dot or colon inside a sentence: after an abbreviation or an ordinal, or with no space after it."""
    before, after, end = sentence.word(index - 1), sentence.word(index + 1), sentence.words[index].span.end
    if sentence.text[end : end + 1].isalnum() or sentence.text[end : end + 1] == "/":
        return True
    is_short = len(before) == 1 and before.isalpha()
    return sentence.word(index) == "." and bool(after) and (is_short or after[0].islower())


def particle_of(sentence: Sentence, verb: int) -> int | None:
    """The separated particle of a verb. It is never the first word, so the result is truthy."""
    candidates = [index for index in range(verb + 1, len(sentence)) if _is_particle(sentence, index)]
    if (
        not candidates
        or sentence.is_noun(verb)
        or (sentence.word(verb + 1) != "Sie" and verb_of(sentence.lower(verb)).particle)
    ):
        return None
    is_request = sentence.word(verb + 1) == "Sie"
    if not is_request and (is_subordinate(sentence, verb) or not (sentence.is_finite(verb) or sentence.opens(verb))):
        return None
    return next((index for index in _rest_of_clause(sentence, verb) if index in candidates), None)


def _is_particle(sentence: Sentence, index: int) -> bool:
    # "von hier aus" and "mit oder ohne" have none.
    is_paired = sentence.lower(index + 1) in ("oder", "und") and sentence.lower(index + 2) in ("ohne", "nach")
    return sentence.word(index) in PARTICLES and not is_paired and _may_close(sentence, index)


def _may_close(sentence: Sentence, index: int) -> bool:
    """A particle ends its clause, but for a comparison or a phrase that is put after it."""
    return _before_stop(sentence, index) or (sentence.word(index + 1) in _AFTER_END and sentence.tag(index) == "PTKVZ")


def is_closed_by(sentence: Sentence, verb: int, words: str) -> bool:
    """Whether the verb's clause ends in these lower-case words."""
    count = len(words.split())
    ends = {
        index
        for index in range(verb + 1, len(sentence))
        if words.endswith(sentence.lower(index))
        and " ".join(sentence.lower(other) for other in range(index - count + 1, index + 1)) == words
        and (_may_close(sentence, index) or sentence.lower(index + 1) in ("zum", "zur", "für", "mit", "im", "in"))
    }
    return bool(ends) and not ends.isdisjoint(_rest_of_clause(sentence, verb))


def verb_of_particle(sentence: Sentence, index: int) -> int:
    """The verb that a separated particle belongs to. Any other word stands for itself."""
    if not _is_particle(sentence, index):
        return index
    verbs = (other for other in range(index - 1, -1, -1) if is_verb(sentence, other))
    return next((verb for verb in verbs if particle_of(sentence, verb) == index), index)


def possible_ends(sentence: Sentence, verb: int) -> dict[int, float]:
    """The words after which the verb's particle could stand, each with its penalty."""
    ends: dict[int, float] = {}
    passed = 0.0
    words = [verb, *_rest_of_clause(sentence, verb)]
    for index in words:
        is_word = not _is_stop(sentence, index) or sentence.word(index) == ")"
        is_last = index == words[-1] and sentence.enclosure(index + 1) != index
        is_stop = _is_stop(sentence, index + 1) or sentence.starts_line(index + 1)
        if not is_word or sentence.enclosure(index + 1) == index or not (is_stop or is_last):
            continue
        if sentence.word(index + 1) in SENTENCE_ENDS and index + 1 in words:
            continue
        goes_on = _goes_on(sentence, index + 1, words)
        is_before_bracket = sentence.word(index + 1) == "(" and index + 1 in words
        ends[index] = passed + (_INSIDE_CLAUSE if goes_on else _BEFORE_BRACKET * is_before_bracket)
        passed += _LATER_PLACE * (not goes_on and not is_before_bracket)
        if not goes_on and sentence.word(index + 1) == "," and is_subordinate(sentence, index + 2):
            break
    return dict(sorted(ends.items(), key=lambda item: item[1])[:_MOST_ENDS])


def _goes_on(sentence: Sentence, stop: int, words: list[int]) -> bool:
    """Whether more of the same clause follows the stop, as the next item of a list does."""
    rest = [index for index in words if index > stop]
    if stop not in words or not rest or sentence.starts_line(stop):
        return False
    if sentence.word(stop) == "(":
        return len(rest) > 1 and (not _is_stop(sentence, rest[1]) or _goes_on(sentence, rest[1], words))
    if sentence.word(stop) in _DASHES or not _AFTERTHOUGHTS.isdisjoint(map(sentence.lower, (stop, stop + 1))):
        return False
    stretches, at = stretches_around(sentence, stop + (sentence.word(stop) == ","))
    if sentence.word(stop) == "," and stretches[at].is_subordinate:
        # "den Teil, der fehlt, in der Liste"
        resumed = (after for after in stretches[at + 1 : at + 2] if after.words[0] not in (*_AFTERTHOUGHTS, "zum"))
        return any(
            not (after.verbs or after.is_subordinate) and after.words[0] not in COORDINATORS for after in resumed
        )
    after = [index for index in stretches[at].indices if index > stop]
    if not (verbs := [index for index in after if is_verb(sentence, index)]):
        return True
    # In "A und B und speichern Sie", only the last "und" opens a clause.
    return any(sentence.lower(index) in COORDINATORS for index in after if index < verbs[0])
