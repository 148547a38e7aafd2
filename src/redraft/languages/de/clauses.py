"""German clauses: their subjects, and their ends, where the particles of separable verbs stand."""

from collections.abc import Iterator

from redraft.languages.de.conjugation import PARTICLES
from redraft.languages.de.declension import CONTRACTIONS, PREPOSITIONS
from redraft.languages.de.tagging import COORDINATORS, QUOTES, SENTENCE_ENDS, Sentence

_STOPS = SENTENCE_ENDS | COORDINATORS | {",", "(", ")", "–", "-", "…"}
_SUBORDINATING = ("KOUS", "KOUI", "PREL", "PW")
_SUBJECTS = frozenset("ich du er wir man".split())
_EQUATING = frozenset("bin bist ist sind war waren sein seien werden wird wirst bleiben bleibt als wie".split())
_AFTER_END = frozenset([*PREPOSITIONS, *CONTRACTIONS, *"als wie wenn dass weil damit sobald bevor falls".split()])
_MOST_ENDS = 4


def _before_stop(sentence: Sentence, index: int) -> bool:
    following = index + 1
    while sentence.word(following) in QUOTES:
        following += 1
    return sentence.lower(following) in _STOPS


def ends_clause(sentence: Sentence, index: int) -> bool:
    """Whether only auxiliaries, or the end of a label, come between the word and the end of its clause."""
    after = index + 1
    closes_quote = sentence.word(after) in QUOTES and sentence.words[after].span.start == sentence.words[index].span.end
    return closes_quote or _before_stop(sentence, index) or sentence.tag(after).startswith(("VA", "VM", "PTKZU"))


def _clause_start(sentence: Sentence, index: int) -> int:
    while sentence.word(index - 1) not in (",", *SENTENCE_ENDS):
        index -= 1
    return index


def is_subordinate(sentence: Sentence, index: int) -> bool:
    start = _clause_start(sentence, index)
    start += sentence.tag(start) == "APPR"
    return start < index and sentence.tag(start).startswith(_SUBORDINATING)


def may_be_subject(sentence: Sentence, first: int, plural: bool) -> bool:
    """Whether a noun phrase may be a nominative: not if its clause has another subject, or a verb that needs one."""
    start, end = _clause_start(sentence, first), first
    while sentence.lower(end) not in (",", *COORDINATORS, *SENTENCE_ENDS):
        end += 1
    words = [sentence.lower(index) for index in range(start, end)]
    if words[1:2] == ["sie"] and sentence.opens(start) and sentence.word(start + 1) == "Sie" and first > start:
        return words[0] in _EQUATING
    if _EQUATING.intersection(words):
        return True
    if _SUBJECTS.intersection(words) or {"es", "gibt"} <= set(words):
        return False
    tags = {index: sentence.tag(index) for index in range(start, end) if not sentence.is_noun(index)}
    verbs = [index for index, tag in tags.items() if tag.endswith(("(FIN)", "(INF)", "(IZU)"))]
    if (words[:1] == ["um"] and "zu" in words[-2:-1]) or "VV(IZU)" in tags.values():
        return any(map(sentence.is_finite, verbs))
    # A plural verb has a singular subject only as one of several.
    joined = sentence.lower(first - 1) in COORDINATORS or (
        sentence.word(end) not in SENTENCE_ENDS and sentence.is_noun(end - 1) and "sie" not in words
    )
    return plural or joined or not verbs or not all(sentence.lower(index).endswith("n") for index in verbs)


def _rest_of_clause(sentence: Sentence, verb: int) -> Iterator[int]:
    """The words after a verb, up to the next main clause's verb."""
    joined = False
    for index in range(verb + 1, len(sentence)):
        if sentence.word(index) in SENTENCE_ENDS and not _is_inner_dot(sentence, index):
            return
        # Tagging is slow, so what needs no tags is asked first.
        joined = joined or sentence.lower(index - 1) in (",", *COORDINATORS)
        if joined and sentence.word(index).islower() and _is_main_verb(sentence, index):
            return
        yield index


def _is_main_verb(sentence: Sentence, index: int) -> bool:
    is_request = sentence.lower(index - 1) in _STOPS and sentence.word(index + 1) == "Sie"
    is_verb = sentence.is_finite(index) or (is_request and sentence.tag(index).startswith("V"))
    return is_verb and not is_subordinate(sentence, index)


def _is_inner_dot(sentence: Sentence, index: int) -> bool:
    """A dot inside a sentence: after an abbreviation or an ordinal, or before a lower-case word."""
    before, after = sentence.word(index - 1), sentence.word(index + 1)
    return sentence.word(index) == "." and bool(after) and (len(before) < 3 or after[0].islower())


def particle_of(sentence: Sentence, verb: int) -> int | None:
    """The separated particle of a verb. It is never the first word, so the result is truthy."""
    candidates = [index for index in range(verb + 1, len(sentence)) if _is_particle(sentence, index)]
    if not candidates or is_subordinate(sentence, verb) or sentence.is_noun(verb):
        return None
    if not sentence.is_finite(verb) and sentence.word(verb + 1) != "Sie" and not sentence.opens(verb):
        return None
    return next((index for index in _rest_of_clause(sentence, verb) if index in candidates), None)


def _is_particle(sentence: Sentence, index: int) -> bool:
    return sentence.word(index) in PARTICLES and _may_close(sentence, index)


def _may_close(sentence: Sentence, index: int) -> bool:
    """A particle ends its clause, but for a comparison or a phrase that is put after it."""
    return _before_stop(sentence, index) or (sentence.word(index + 1) in _AFTER_END and sentence.tag(index) == "PTKVZ")


def is_closed_by(sentence: Sentence, verb: int, words: str) -> bool:
    """Whether the verb's clause ends in these lower-case words."""
    count = len(words.split())
    ends = [
        index
        for index in range(verb + 1, len(sentence))
        if words.endswith(sentence.lower(index))
        and " ".join(sentence.lower(other) for other in range(index - count + 1, index + 1)) == words
        and _may_close(sentence, index)
    ]
    return bool(ends) and ends[0] in _rest_of_clause(sentence, verb)


def verb_of_particle(sentence: Sentence, index: int) -> int:
    """The verb that a separated particle belongs to. Any other word stands for itself."""
    if not _is_particle(sentence, index):
        return index
    verbs = (
        other
        for other in range(index - 1, -1, -1)
        if sentence.tag(other).startswith("VV") or sentence.word(other + 1) == "Sie"
    )
    return next((verb for verb in verbs if particle_of(sentence, verb) == index), index)


def possible_ends(sentence: Sentence, verb: int) -> list[int]:
    """The words after which the verb's particle could stand, nearest first."""
    ends: list[int] = []
    for index in (verb, *_rest_of_clause(sentence, verb)):
        word, following = sentence.lower(index), sentence.lower(index + 1)
        if following in _STOPS and following not in ("-", ")") and (word not in _STOPS or word == ")"):
            if not _is_inner_dot(sentence, index + 1):
                ends.append(index)
            if following == "," and is_subordinate(sentence, index + 4):
                break
    return ends[:_MOST_ENDS]
