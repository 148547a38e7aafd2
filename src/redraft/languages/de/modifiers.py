"""Finding the words before a German noun that agree with it."""

from collections.abc import Iterator
from dataclasses import replace

from redraft.languages.de import nouns
from redraft.languages.de.attributes import is_adjective, is_determiner
from redraft.languages.de.clauses import clause_at, is_verb
from redraft.languages.de.declension import CONTRACTIONS, PREPOSITIONS, Determiner, split_ending
from redraft.languages.de.noun_phrases import NounPhrase, is_number
from redraft.languages.de.punctuation import QUOTES, SENTENCE_ENDS
from redraft.languages.de.sentence import COORDINATORS, FUNCTION_WORDS, Sentence

_GRADING = ("ADJ(D)", "ADV", "PTKA", "PTKNEG", "VV(PP)")
# A name often follows these: "im Feld Betreff".
_NAMED = tuple(
    "feld option fläche dialog menü register karte befehl spalte fenster bereich symbol funktion liste leiste seite "
    "abschnitt eintrag gruppe kategorie typ taste kästchen ordner tabelle ansicht methode eigenschaft".split()
)
_FARTHEST_DETERMINER = 14
# Penalties, in nats.
_LESS_LIKELY = 2.0
_UNLIKELY = 6.0


def readings_before(sentence: Sentence, start: int) -> Iterator[list[NounPhrase]]:
    """Readings of the words before `start`. Take the first group in which one agrees with the noun."""
    bare = _adjectives_before(sentence, start)
    if full := _with_determiner(sentence, bare, start):
        yield _or_relative_pronoun(full, bare)
    if not bare.adjectives:
        for first, is_certain in _starts_of_name(sentence, start):
            outer = _adjectives_before(sentence, first)
            rival = replace(bare, penalty=_UNLIKELY if is_certain else _LESS_LIKELY)
            if full := _with_determiner(sentence, outer, first):
                group = _or_relative_pronoun(full, bare)
                yield group if len(group) > 1 else [full, rival]
            elif outer.adjectives:
                yield [outer, rival]
    # The "zum" of "die zum 1. Mai erstellte Liste" has a noun already.
    for distant in sorted(_distant_determiners(sentence, bare, start), key=lambda one: _has_other_noun(one, bare)):
        yield [distant, replace(bare, penalty=2 * _LESS_LIKELY)]
    if shared := _shared_determiner(sentence, bare):
        yield [shared]
    if compound := _open_compound(sentence, start):
        yield [compound, replace(bare, penalty=compound.penalty)]
    yield [replace(bare, penalty=_UNLIKELY) if _has_stray_determiner(sentence, bare.first) else bare]
    # An adjective that cannot agree shows that the phrase was not understood.
    yield [NounPhrase(sentence, start, penalty=_UNLIKELY if bare.adjectives else _LESS_LIKELY)]


def _with_determiner(sentence: Sentence, bare: NounPhrase, start: int) -> NounPhrase | None:
    before = bare.first - 1
    while (
        _is_opening_mark(sentence, before) or is_number(sentence, before) or _is_adverb(sentence, before, bare, start)
    ):
        before -= 1
    return replace(bare, first=before, has_determiner=True) if is_determiner(sentence, before) else None


def _is_opening_mark(sentence: Sentence, index: int) -> bool:
    return sentence.word(index) in (*QUOTES, "<") and not sentence.is_label(index)


def _or_relative_pronoun(full: NounPhrase, bare: NounPhrase) -> list[NounPhrase]:
    """In "..., die Daten enthalten" the word may be no article."""
    sentence, index = full.sentence, full.first
    comma = index - 2 if sentence.lower(index - 1) in PREPOSITIONS else index - 1
    if sentence.word(comma) != "," or full.determiner != Determiner() or sentence.lower(index) in CONTRACTIONS:
        return [full]
    if not clause_at(sentence, index).may_be_relative:
        return [full, replace(bare, penalty=2 * _LESS_LIKELY)]
    return [replace(full, penalty=_LESS_LIKELY), bare]


def _adjectives_before(sentence: Sentence, start: int) -> NounPhrase:
    adjectives: list[int] = []
    index = start - 1
    while index >= 0:
        if is_adjective(sentence, index):
            adjectives.append(index)
        elif not _may_stand_among_adjectives(sentence, index, adjectives):
            break
        index -= 1
    return NounPhrase(sentence, min(adjectives, default=start), tuple(adjectives))


def _may_stand_among_adjectives(sentence: Sentence, index: int, following: list[int]) -> bool:
    word = sentence.lower(index)
    if _is_opening_mark(sentence, index) or is_number(sentence, index):
        return True
    # "die (leere) Liste", "eine 'leere' Liste"
    if word in (")", *QUOTES):
        return is_adjective(sentence, index - 1) and sentence.enclosure(index - 1) in (index - 2, index - 3)
    if not following:
        return False
    if word in (",", "/", *COORDINATORS):
        before = index - 1 - (sentence.word(index - 1) == ",")
        alike = split_ending(sentence.lower(before))[1] == split_ending(sentence.lower(following[-1]))[1]
        return alike and is_adjective(sentence, before)
    is_gerundive = word == "zu" and "end" in sentence.lower(index + 1)[-5:]
    return (
        is_gerundive
        or (word == "(" and following[0] < _closing(sentence, index))
        or sentence.tag(index) in _GRADING[:4]
    )


def _closing(sentence: Sentence, opening: int) -> int:
    """The bracket that closes this one, if only adjectives stand between the two."""
    index = opening + 1
    while sentence.enclosure(index) == opening and not sentence.is_noun(index):
        index += 1
    return index if sentence.word(index) == ")" else opening


def _starts_of_name(sentence: Sentence, noun: int) -> Iterator[tuple[int, bool]]:
    """Where a compound may start that is written apart, and whether it must: "%s Liste", "Acme Cloud Liste"."""
    index, is_certain = noun - 1, True
    while index >= max(noun - _FARTHEST_DETERMINER, 0):
        word = sentence.word(index)
        if sentence.is_label(index):
            index = sentence.start_of_label(index)
        elif sentence.lower(index) in (",", *COORDINATORS) and sentence.word(index - 1) == "-":
            index -= 2  # "Ein- und Ausgabeliste"
        elif sentence.is_noun(index):
            is_certain = is_certain and all(one.is_guess for one in nouns.analyse(sentence.lower(index)))
        elif not (word[:1].isalnum() and (sentence.tag(index) in ("FM", "NE", "XY", "NN", "CARD") or "-" in word)):
            return
        # The determiner may be that of the noun before: "dem Kunden Zugriff geben".
        if is_certain or sentence.tag(index) != "NN" or not _takes_own_determiner(sentence, index):
            yield index, is_certain
        index -= 1


def _open_compound(sentence: Sentence, noun: int) -> NounPhrase | None:
    """Nothing tells "im Tor Modus", where the determiner is the second noun's, from "im Kasten Text"."""
    first = noun - 1
    if not sentence.is_noun(first) or sentence.lower(first).endswith(_NAMED):
        return None
    phrase = _with_determiner(sentence, _adjectives_before(sentence, first), first)
    return replace(phrase, penalty=_LESS_LIKELY) if phrase and phrase.preposition else None


def _has_stray_determiner(sentence: Sentence, first: int) -> bool:
    """Whether an article before the phrase has no noun but this one, with words between that could not be read."""
    for index in range(first - 1, max(first - 4, -1), -1):
        if is_determiner(sentence, index):
            return index < first - 1 and sentence.tag(index) in ("ART", "APPRART") and sentence.word(index - 1) != ","
        if not sentence.word(index).islower() or is_verb(sentence, index) or sentence.lower(index) in FUNCTION_WORDS:
            return False
    return False


def _takes_own_determiner(sentence: Sentence, noun: int) -> bool:
    phrase = _adjectives_before(sentence, noun)
    phrase = _with_determiner(sentence, phrase, noun) or phrase
    return bool(phrase.slots(sentence.lower(noun), nouns.analyse(sentence.lower(noun))))


def _distant_determiners(sentence: Sentence, bare: NounPhrase, start: int) -> Iterator[NounPhrase]:
    """Find the "die" of "die für Sie erstellte Liste", with the "neue" of "die neue, für Sie erstellte Liste"."""
    if not bare.adjectives and sentence.is_noun(start):
        return
    for index in range(bare.first - 2, max(bare.first - _FARTHEST_DETERMINER, 0) - 1, -1):
        if sentence.enclosure(index) != sentence.enclosure(bare.first):
            continue
        if _opens_attribute(sentence, index + 1):
            outer = _adjectives_before(sentence, index + (sentence.lower(index) not in (",", "und", "oder")))
            if (full := _with_determiner(sentence, outer, start)) and (outer.adjectives or full.first == index):
                yield replace(full, adjectives=(*bare.adjectives, *outer.adjectives))
        if sentence.word(index) in (",", *SENTENCE_ENDS) or sentence.is_finite(index):
            break


def _has_other_noun(distant: NounPhrase, bare: NounPhrase) -> bool:
    sentence = distant.sentence
    between = filter(sentence.is_noun, range(distant.first + 1, bare.first))
    phrases = (_with_determiner(sentence, _adjectives_before(sentence, noun), noun) for noun in between)
    return any(phrase and phrase.first == distant.first for phrase in phrases)


def _opens_attribute(sentence: Sentence, index: int) -> bool:
    word = sentence.lower(index)
    if (
        word in PREPOSITIONS
        or is_determiner(sentence, index)
        or is_number(sentence, index)
        or word in ("sich", "ihnen")
    ):
        return True
    return sentence.tag(index).startswith(("ADV", "KO", "PROAV", "ADJ(D)", "PTKNEG")) and word not in COORDINATORS


def _shared_determiner(sentence: Sentence, bare: NounPhrase) -> NounPhrase | None:
    # "die Schriftart und -größe"
    bare = replace(bare, first=bare.first - (sentence.word(bare.first - 1) == "-"))
    noun = bare.first - 2
    if sentence.lower(noun + 1) not in ("und", "oder", "bzw.") or not sentence.is_noun(noun):
        return None
    while sentence.word(noun - 1) == "," and sentence.is_noun(noun - 2):
        noun -= 2
    other = _with_determiner(sentence, _adjectives_before(sentence, noun), noun)
    if not other or noun not in clause_at(sentence, bare.first).indices:
        return None
    word = sentence.lower(noun)
    is_singular = any(slot.gender for slot in other.slots(word, nouns.analyse(word)))
    return replace(bare, has_determiner=True, shared=other.first) if is_singular else None


def _is_adverb(sentence: Sentence, index: int, phrase: NounPhrase, start: int) -> bool:
    """Whether the word grades the adjective after it, or is an adjective that never inflects."""
    if is_determiner(sentence, index):
        return False
    if phrase.adjectives or not sentence.is_noun(start):
        return sentence.lower(index) in ("zu", "(", "weniger", "mehr") or sentence.tag(index) in _GRADING
    return sentence.tag(index) == "ADJ(A)"
