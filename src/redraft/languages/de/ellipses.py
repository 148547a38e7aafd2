"""Phrases that leave a German noun or its determiner out, and must follow its gender all the same."""

from collections.abc import Iterator

from redraft.core.entries import Gender
from redraft.core.ports import Repair
from redraft.core.spans import Change, Span
from redraft.languages.de import nouns
from redraft.languages.de.attributes import is_adjective, is_determiner
from redraft.languages.de.cases import case_costs
from redraft.languages.de.clauses import clause_at, is_verb
from redraft.languages.de.declension import DER_WORD, DETERMINERS, PREPOSITIONS, Case, CaseForm
from redraft.languages.de.modifiers import readings_before
from redraft.languages.de.noun_phrases import NounPhrase, is_number
from redraft.languages.de.punctuation import SENTENCE_ENDS
from redraft.languages.de.references import CERTAIN, LIKELY, Choice, Forms, has_gender, pronoun_choice
from redraft.languages.de.sentence import Sentence

_PICKING = ("ein", "kein", "jed", "welch")
_OF_THEM = ("davon", "von ihnen", "von diesen", "von denen", "von beiden")
_FARTHEST_BEFORE = 6


def _as_pronoun(word: str) -> Forms:
    """The forms of "einer", "keiner" or "jeder" without a noun, if the word is one of them."""
    stem = word[:-1] if word in ("eins", "keins") else DETERMINERS[word].stem if word in DETERMINERS else ""
    forms = {slot: stem + ending for slot, ending in DER_WORD.items() if slot.gender and slot.case is not Case.GENITIVE}
    return {
        slot: word if word.endswith("ins") and form.endswith("es") else form
        for slot, form in forms.items()
        if stem in _PICKING
    }


def partitive_choices(phrase: NounPhrase, last: int, old: Gender | None, new: Gender | None) -> tuple[Choice, ...]:
    """A word that picks one from a plural has the singular's gender: "eine der Listen", "eine davon"."""
    sentence = phrase.sentence
    if old is new or not (old and new):
        return ()
    choices: list[Choice] = []
    index = phrase.first - 1
    index -= is_number(sentence, index)
    if sentence.lower(index) == "oder" and (determiner := DETERMINERS.get(sentence.lower(index - 1))):
        if sentence.lower(index + 1).startswith(("mehr", "all", "zwei", "beide")):
            forms = {slot: determiner.form(slot) for slot in DER_WORD}
            choices += pronoun_choice(sentence, index - 1, forms, old, new, CERTAIN)
    elif sentence.lower(phrase.first).endswith("er") or sentence.lower(index) in ("von", "aus"):
        index -= sentence.lower(index) in ("von", "aus")
        choices += pronoun_choice(sentence, index, _as_pronoun(sentence.lower(index)), old, new, CERTAIN)
        if phrase.has_determiner:
            choices += _nounless(sentence, index, old, new)
    for index in range(last + 1, len(sentence)):
        if has_gender(sentence, index, old):
            break
        if f"{sentence.lower(index + 1)} {sentence.lower(index + 2)}".startswith(_OF_THEM) or _stands_alone(
            sentence, index
        ):
            choices += pronoun_choice(sentence, index, _as_pronoun(sentence.lower(index)), old, new, 3 * LIKELY)
    return tuple(choices)


def nounless_choices(phrase: NounPhrase, last: int, old: CaseForm, new: CaseForm) -> Iterator[Choice]:
    """As in "die Lampe durch eine neue ersetzen", and in "die alte und die neue Lampe"."""
    sentence = phrase.sentence
    if old.gender is new.gender:
        return
    for index in range(phrase.first - 2, max(phrase.first - _FARTHEST_BEFORE, 0) - 1, -1):
        if sentence.is_noun(index) or is_verb(sentence, index) or sentence.word(index) in SENTENCE_ENDS:
            break
        if phrase.has_determiner:
            yield from _nounless(sentence, index, old.gender, new.gender)
    sentences_passed = 0
    for index in range(last + 2, len(sentence)):
        sentences_passed += sentence.word(index - 1) in (".", "!", "?")
        if sentences_passed > 1 or (old.gender and has_gender(sentence, index, old.gender)):
            return
        if new.gender and _stands_alone(sentence, index):
            yield from pronoun_choice(
                sentence, index, _as_pronoun(sentence.lower(index)), old.gender, new.gender, 2 * LIKELY
            )
        elif index - 1 > last:
            yield from _nounless(sentence, index, old.gender, new.gender)


def _stands_alone(sentence: Sentence, index: int) -> bool:
    """Whether "eine" or "keine" is a pronoun: no noun phrase can go on after it."""
    if not sentence.lower(index).startswith(("eine", "keine", "eins", "keins")):
        return False
    following = index + 1
    is_predicate = sentence.tag(following) in ("ADJ(D)", "VV(PP)") and _ends_phrase(sentence, following + 1)
    return is_predicate or _ends_phrase(sentence, following)


def _ends_phrase(sentence: Sentence, index: int) -> bool:
    is_verb_there = (
        is_verb(sentence, index) and not is_adjective(sentence, index) and not is_adjective(sentence, index + 1)
    )
    return sentence.word(index) in (",", ")", *SENTENCE_ENDS) or sentence.tag(index) == "PTKVZ" or is_verb_there


def _noun_may_follow(sentence: Sentence, adjective: int) -> bool:
    following = sentence.lower(adjective + 1)
    if following in (",", "und", "oder"):
        return is_adjective(sentence, adjective + 2) or sentence.tag(adjective + 2) in ("ADV", "ADJ(D)", "PTKNEG")
    if following == "zu" and is_adjective(sentence, adjective + 2):
        return True
    if following in PREPOSITIONS:
        # "eine neue auf dem Server erstellte Liste"
        later = (index for index in clause_at(sentence, adjective).indices if index > adjective)
        return any(is_adjective(sentence, index) and sentence.is_noun(index - 1) for index in later)
    return not (following == "als" or _ends_phrase(sentence, adjective + 1) or is_determiner(sentence, adjective + 1))


def _nounless(sentence: Sentence, index: int, old: Gender | None, new: Gender | None) -> Iterator[Choice]:
    """For the phrase that ends in this word, if that is an adjective with a determiner and no noun."""
    if not (sentence.word(index).islower() and is_determiner(sentence, index - 1) and is_adjective(sentence, index)):
        return
    if _noun_may_follow(sentence, index):
        return
    phrase = next(readings_before(sentence, index + 1))[0]
    cases = [slot.case for slot in phrase.slots("", ()) if slot.gender is old]
    costs = case_costs(sentence, phrase.first, index, phrase.preposition, cases)
    options: dict[tuple[Change, ...], float] = {}
    for case in sorted(cases, key=costs.__getitem__):
        options.setdefault(tuple(phrase.decline(CaseForm(case, new)) or ()), costs[case])
    if any(options):
        yield (
            Repair((), options.get((), CERTAIN)),
            *(Repair(changes, cost) for changes, cost in options.items() if changes),
        )


def repeated_determiner(phrase: NounPhrase, last: int, old: CaseForm, new: CaseForm) -> list[Change]:
    """Once the first noun of "der Name und Typ" has another gender, the second needs a determiner of its own."""
    sentence, determiner, other = phrase.sentence, phrase.determiner, last + 2
    if not (determiner and old.gender) or determiner.form(old) == determiner.form(new):
        return []
    if sentence.lower(last + 1) not in ("und", "oder", "bzw.") or not sentence.is_noun(other):
        return []
    word = sentence.lower(other)
    agrees = any(word in noun.forms(old) for noun in nouns.analyse(word)) and sentence.word(other + 1) != "-"
    if not agrees or other not in clause_at(sentence, last).indices:
        return []
    start = sentence.words[other].span.start
    return [Change(Span(start, start), phrase.written_determiner(determiner.form(old)) + " ")]
