"""Personal and possessive pronouns that may refer to a noun. The parser links none of them."""

from collections.abc import Iterator

from redraft.core.ports import Repair
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import GENDER_AND_NUMBER, has
from redraft.languages.slavic.reading.links import Links
from redraft.languages.slavic.reading.words import Word
from redraft.languages.slavic.repairs.following import Rewriting

# The weight of a pronoun referring to something outside the text.
_ELSEWHERE = 0.08
# The share of its weight that a noun keeps where something speaks against it.
_SELDOM, _HARDLY = 0.4, 0.03
# With this chance or more, one alternative is taken without asking the ranker.
_CLEAR = 0.7
_LEAST_CHANCE = 0.02


def follow_pronouns(
    rewriting: Rewriting, noun: Word, old: Features, new: Features
) -> tuple[float, list[tuple[Repair, ...]]]:
    """Rewrite those that clearly refer to the noun. The result has the doubt of that, and the choices that remain."""
    old, new = only(old, GENDER_AND_NUMBER), only(new, GENDER_AND_NUMBER)
    doubt, choices = 0.0, list[tuple[Repair, ...]]()
    for pronoun in _pronouns_after(rewriting.links, noun, old) if old != new else ():
        alone = Rewriting(rewriting.links)
        doubt_of_change = alone.follow_as_pronoun(pronoun, old, new)
        if not (changes := alone.wording.changes()):
            continue
        chance = _chance(rewriting.links, pronoun, noun)
        if chance > _CLEAR:
            doubt += surprise(chance) + rewriting.follow_as_pronoun(pronoun, old, new)
        elif chance < 1 - _CLEAR:
            doubt += surprise(1 - chance)
        else:
            choices.append((Repair((), surprise(1 - chance)), Repair(changes, surprise(chance) + doubt_of_change)))
    return doubt, choices


def _pronouns_after(links: Links, noun: Word, features: Features) -> Iterator[Word]:
    for word in links.sentence.words[noun.index + 1 :]:
        if word.best.pos == "PRON" and word.has("Person", "3"):
            # Polish "nie" is "them" only after a preposition.
            needs_preposition = all(has(form, "PrepCase", "Pre") for form in word.forms if form.pos == "PRON")
            is_pronoun = links.sentence.before(word).is_preposition or not needs_preposition
            if is_pronoun and any(form.fits(features) for form in _likely_forms(links, word)):
                yield word


def _likely_forms(links: Links, pronoun: Word) -> list[Form]:
    return [reading.form for reading in links.reader.readings(pronoun) if reading.chance > _LEAST_CHANCE]


def _chance(links: Links, pronoun: Word, noun: Word) -> float:
    forms, rivals = _likely_forms(links, pronoun), _ELSEWHERE
    for other in links.sentence.words[: pronoun.index]:
        if other.is_noun and other not in links.sentence.inside:
            for reading in links.reader.readings(other):
                if any(form.fits(only(reading.features, GENDER_AND_NUMBER)) for form in forms):
                    rivals += reading.chance * _weight(links, pronoun, other)
    own = _weight(links, pronoun, noun)
    return own / (own + rivals)


def _weight(links: Links, pronoun: Word, noun: Word) -> float:
    sentence, clause = links.sentence, links.sentence.clause(pronoun)
    weight = links.positions.salience(noun, pronoun) * (_SELDOM if noun.is_foreign else 1.0)
    is_subject = links.reader.chance(noun, "Nom") > 0.5
    if noun in clause:
        if any(word.is_coordinator for word in sentence.between(noun, pronoun)):
            return weight
        # Within its clause a subject is referred to by a reflexive, and an object only by a possessive.
        return weight * (_SELDOM if sentence.is_possessive(pronoun) and not is_subject else _HARDLY)
    # The subject of a verb goes on as the subject of the next, and then is not its object.
    has_own_subject = any(word.is_nominal and links.reader.chance(word, "Nom") > 0.5 for word in clause)
    if not is_subject or has_own_subject:
        return weight
    as_subject = {**only(links.reader.readings(noun)[0].features, GENDER_AND_NUMBER), "Person": "3"}
    goes_on = any(word.has("Mood", "Ind") and word.best.fits(as_subject) for word in clause)
    return weight * _HARDLY if goes_on else weight
