"""Words away from a German noun that follow its gender or number: pronouns, possessives and the finite verb."""

from collections.abc import Iterator

from redraft.core.entries import Gender
from redraft.core.ports import Repair
from redraft.languages.de import nouns
from redraft.languages.de.conjugation import other_number
from redraft.languages.de.declension import ARTICLE, DER_WORD, DETERMINERS, PREPOSITIONS, Case, CaseForm, F, M, N, table
from redraft.languages.de.noun_phrases import NounPhrase, readings_before
from redraft.languages.de.tagging import QUOTES, SENTENCE_ENDS, Sentence, word_tag

Choice = tuple[Repair, ...]

_RELATIVE = table("der den dem dessen", "die die der deren", "das das dem dessen", "die die denen deren")
_WHICH = {slot: "welch" + ending for slot, ending in DER_WORD.items() if slot.case is not Case.GENITIVE}
_THIS = {slot: "dies" + ending for slot, ending in DER_WORD.items() if slot.case is not Case.GENITIVE}
_PERSONAL = table("er ihn ihm -", "sie sie ihr -", "es es ihm -", "sie sie ihnen -")
_THAT_ONES = table("- - - dessen", "- - - deren", "- - - dessen", "- - - deren")
_POSSESSIVE = {M: "sein", F: "ihr", N: "sein", None: "ihr"}
# Beside these, "es" refers to nothing.
_IMPERSONAL = frozenset("gibt gab handelt regnet schneit friert dauert gilt möglich nötig notwendig wichtig".split())

# What it costs, in nats, to leave a pronoun that can refer to nothing but the old noun.
_CERTAIN = 12.0
_LIKELY = 2.0


def distant_choices(phrase: NounPhrase, last: int, old: CaseForm, new: CaseForm) -> tuple[Choice, ...]:
    """The choices that open when the phrase ending at word `last` goes from one slot to another."""
    if old.gender is new.gender:
        return ()
    choices = [*_relative(phrase, last, old.gender, new.gender), *_anaphors(phrase, last, old.gender, new.gender)]
    choices += _nounless_phrases(phrase.sentence, last, old.gender, new.gender)
    if old.case is Case.NOMINATIVE and None in (old.gender, new.gender):
        choices += _finite_verb(phrase, last)
    return tuple(sorted(choices, key=lambda choice: choice[-1].changes))


def partitive_choices(phrase: NounPhrase, old: Gender | None, new: Gender | None) -> tuple[Choice, ...]:
    """A word that picks one from a plural has the singular's gender: "eine der Listen", "eine oder mehrere Listen"."""
    sentence = phrase.sentence
    index = phrase.first - 1
    or_more = sentence.lower(index) == "oder" and sentence.lower(phrase.first).startswith("mehrere")
    index -= or_more
    determiner = DETERMINERS.get(sentence.lower(index))
    if old is new or not (old and new and determiner and determiner.stem in ("ein", "kein", "jed", "welch")):
        return ()
    if not or_more and not sentence.lower(phrase.first).endswith("er"):
        return ()
    forms = {slot: determiner.form(slot) if or_more else determiner.stem + end for slot, end in DER_WORD.items()}
    return tuple(_choice(sentence, index, forms, old, new, _CERTAIN))


def has_relative_clause(sentence: Sentence, last: int) -> bool:
    index = _after_preposition(sentence, last + 2)
    return sentence.word(last + 1) == "," and sentence.lower(index) in _RELATIVE.values()


def _choice(
    sentence: Sentence, index: int, forms: dict[CaseForm, str], old: Gender | None, new: Gender | None, keeping: float
) -> Iterator[Choice]:
    word = sentence.lower(index)
    cases = [case for case in Case if forms.get(CaseForm(case, old)) == word]
    governed = [case for case in cases if case in PREPOSITIONS.get(sentence.lower(index - 1), Case)]
    if sentence.word(index + 1) == "Sie" or sentence.lower(index + 1) in ("ich", "du", "er", "wir", "man"):
        governed = [case for case in governed if case is not Case.NOMINATIVE]
    options = dict.fromkeys(forms[CaseForm(case, new)] for case in governed or cases)
    if set(options) - {word}:
        keep = Repair((), 0.0 if word in options else keeping)
        yield keep, *(Repair((sentence.rewrite(index, form),)) for form in options if form != word)


def _after_preposition(sentence: Sentence, index: int) -> int:
    return index + (sentence.lower(index) in PREPOSITIONS)


def _has_gender(sentence: Sentence, index: int, gender: Gender | None, or_plural: bool) -> bool:
    """Whether the word is a noun that a pronoun of this gender could refer to."""
    if not sentence.is_noun(index):
        return False
    word = sentence.lower(index)
    readings = nouns.analyse(word)
    singular = any(word in noun.forms(CaseForm(case, gender)) for noun in readings for case in Case)
    plural = any(word in noun.forms(CaseForm(case, None)) for noun in readings for case in Case)
    return not readings or singular or (or_plural and plural)


def _relative(phrase: NounPhrase, last: int, old: Gender | None, new: Gender | None) -> Iterator[Choice]:
    sentence = phrase.sentence
    comma = next(index for index in range(last + 1, len(sentence) + 1) if sentence.word(index) in (",", *SENTENCE_ENDS))
    index = _after_preposition(sentence, comma + 1)
    word = sentence.lower(index)
    if sentence.word(comma) != ",":
        return
    before_noun = sentence.is_noun(index + 1) or sentence.tag(index + 1) == "ADJ(A)"
    may_be_article = word in ARTICLE.values() and before_noun and sentence.tag(index) != "PRELS"
    # In "der Name der Liste, die ..." the noun before is a rival too.
    attribute_of = phrase.first - 1 - (sentence.lower(phrase.first - 1) in PREPOSITIONS)
    rivals = [*range(last + 1, comma), attribute_of]
    has_rival = any(_has_gender(sentence, other, old, word in ("die", "deren", "welche")) for other in rivals)
    keeping = 0.0 if may_be_article or has_rival else _CERTAIN
    for forms in (_RELATIVE, _WHICH):
        for choice in _choice(sentence, index, forms, old, new, keeping):
            yield choice
            # A second clause on the same noun: "..., die alt ist und die ...".
            for other in range(index + 2, len(sentence)):
                if sentence.word(other) in SENTENCE_ENDS:
                    break
                joined = sentence.lower(other - 1 - (sentence.lower(other - 1) in PREPOSITIONS)) in ("und", "oder")
                if joined and not sentence.is_noun(other + 1) and sentence.tag(other + 1) != "ADJ(A)":
                    yield from _choice(sentence, other, forms, old, new, min(keeping, _LIKELY))


def _anaphors(phrase: NounPhrase, last: int, old: Gender | None, new: Gender | None) -> Iterator[Choice]:
    sentence = phrase.sentence
    rivals = [index for index in range(len(sentence)) if not phrase.first <= index <= last]
    sentences_passed = 0
    for index in range(last + 1, len(sentence)):
        sentences_passed += sentence.word(index) in (".", "!", "?")
        if sentences_passed > 1:
            break
        word = sentence.lower(index)
        determiner = DETERMINERS.get(word)
        possessive = determiner and determiner.stem == _POSSESSIVE[old] and sentence.tag(index) == "PPOSAT"
        demonstrative = word in _THIS.values() and sentence.tag(index) == "PDS"
        that_ones = word in _THAT_ONES.values() and sentence.word(index - 1) != "," != sentence.word(index - 2)
        if not (possessive or demonstrative or that_ones or word in _PERSONAL.values()):
            continue
        # Capitalised, "Sie" and "Ihr" address the reader.
        may_be_polite = sentence.word(index)[0].isupper() and word.startswith(("sie", "ihr", "ihnen"))
        if may_be_polite and sentence.word(index - 1) not in SENTENCE_ENDS:
            continue
        if word == "es" and _IMPERSONAL.intersection(sentence.lower(index + step) for step in (-1, 1, 2)):
            continue
        has_rival = any(_has_gender(sentence, other, old, old is F) for other in rivals if other < index)
        keeping = 0.0 if may_be_polite else _cost_of_keeping(word, has_rival)
        if not possessive:
            forms = next(forms for forms in (_PERSONAL, _THIS, _THAT_ONES) if word in forms.values())
            yield from _choice(sentence, index, forms, old, new, keeping)
        elif _POSSESSIVE[old] != _POSSESSIVE[new]:
            form = _POSSESSIVE[new] + word.removeprefix(_POSSESSIVE[old])
            yield Repair((), keeping), Repair((sentence.rewrite(index, form),))


def _cost_of_keeping(pronoun: str, has_rival: bool) -> float:
    if has_rival:
        return _LIKELY / 2
    # "es" often refers to no noun at all.
    return _LIKELY if pronoun == "es" else 3 * _LIKELY


def _nounless_phrases(sentence: Sentence, last: int, old: Gender | None, new: Gender | None) -> Iterator[Choice]:
    """The "eine neue" of "Ersetzen Sie die Lampe durch eine neue"."""
    for index in range(last + 2, len(sentence)):
        if sentence.word(index) in SENTENCE_ENDS or (old and _has_gender(sentence, index, old, or_plural=False)):
            return
        goes_on = (
            sentence.is_noun(index + 1) or sentence.tag(index + 1) == "ADJ(A)" or sentence.word(index + 1) in QUOTES
        )
        goes_on = goes_on or (sentence.tag(index + 2) == "ADJ(A)" and sentence.lower(index + 1) in (",", "und", "oder"))
        if goes_on or not sentence.word(index).islower() or word_tag(sentence.word(index)) != "ADJ(A)":
            continue
        phrase = next(readings_before(sentence, index + 1))[0]
        slots = [CaseForm(slot.case, new) for slot in phrase.slots("", ()) if slot.gender is old]
        options = dict.fromkeys(tuple(phrase.decline(slot) or ()) for slot in slots)
        if phrase.has_determiner and phrase.first > last and any(options):
            yield Repair((), _CERTAIN), *(Repair(changes) for changes in options if changes)


def _finite_verb(phrase: NounPhrase, last: int) -> Iterator[Choice]:
    """A subject that changes its number takes the verb along. The verb directly precedes it, or follows."""
    sentence = phrase.sentence
    for index in (phrase.first - 1, *range(last + 1, len(sentence))):
        if index > last and sentence.word(index) in SENTENCE_ENDS:
            return
        if sentence.is_finite(index):
            if forms := other_number(sentence.lower(index)):
                yield Repair((), _LIKELY), *(Repair((sentence.rewrite(index, form),)) for form in forms)
            return
