"""Personal and possessive pronouns that may refer to a noun. The parser links none of them."""

from collections.abc import Iterator

from redraft.core.ports import Repair
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.paradigms import Features, only
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.forms import INHERENT
from redraft.languages.slavic.reading.links import Links
from redraft.languages.slavic.reading.sentence import Word

# The weight of a pronoun referring to something outside the text.
_ELSEWHERE = 0.08
# With this chance or more, one alternative is taken without asking the ranker.
_CLEAR = 0.7
_GENDER_AND_NUMBER = ("Number", *INHERENT)


def follow_pronouns(
    links: Links, wording: Wording, noun: Word, old: Features, new: Features
) -> tuple[float, list[tuple[Repair, ...]]]:
    """Rewrite those that clearly refer to the noun. The result has the doubt of that, and the choices that remain."""
    old, new = only(old, _GENDER_AND_NUMBER), only(new, _GENDER_AND_NUMBER)
    doubt, choices = 0.0, []
    for pronoun in _pronouns_after(links, noun, old) if old != new else ():
        alone = Wording(wording.tree)
        doubt_of_change = links.follow_as_stand_in(alone, pronoun, old, new)
        if not (changes := alone.changes()):
            continue
        chance = _chance(links, pronoun, noun, old)
        if chance > _CLEAR:
            doubt += surprise(chance) + links.follow_as_stand_in(wording, pronoun, old, new)
        elif chance < 1 - _CLEAR:
            doubt += surprise(1 - chance)
        else:
            choices.append((Repair((), surprise(1 - chance)), Repair(changes, surprise(chance) + doubt_of_change)))
    return doubt, choices


def _pronouns_after(links: Links, noun: Word, features: Features) -> Iterator[Word]:
    sentence = links.sentence
    for word in sentence.words[noun.index + 1 :]:
        is_personal = word.best.pos == "PRON" and word.best.features.get("Person") == "3"
        needs_preposition = all(form.features.get("PrepCase") == "Pre" for form in word.forms if form.pos == "PRON")
        if not is_personal or (needs_preposition and not sentence.is_preposition(sentence[word.index - 1])):
            continue
        if any(one.form.fits(features) and one.chance > 0.02 for one in links.reader.readings(word)):
            yield word


def _chance(links: Links, pronoun: Word, noun: Word, features: Features) -> float:
    sentence = links.sentence
    forms = [one.form for one in links.reader.readings(pronoun) if one.chance > 0.02]
    rivals = _ELSEWHERE
    for other in sentence.words[: pronoun.index]:
        if other.is_noun and other not in sentence.inside:
            readings = links.reader.readings(other)
            fitting = (
                one for one in readings if any(form.fits(only(one.features, _GENDER_AND_NUMBER)) for form in forms)
            )
            rivals += sum(one.chance for one in fitting) * _weight(links, pronoun, other)
    own = _weight(links, pronoun, noun)
    return own / (own + rivals)


def _weight(links: Links, pronoun: Word, noun: Word) -> float:
    sentence = links.sentence
    weight = links.salience(noun, pronoun) * (0.3 if noun.best.pos == "X" else 1.0)
    is_subject = links.reader.chance(noun, "Nom") > 0.5
    is_joined = any(map(sentence.is_coordinator, sentence.between(noun, pronoun)))
    if noun in sentence.clause(pronoun) and not is_joined:
        # Within its clause a subject is referred to by a reflexive, and an object seldom by anything.
        is_possessive = sentence.modified(pronoun) is not None
        return weight * (0.02 if is_subject or not is_possessive else 0.5)
    # The subject of a verb goes on as the subject of the next, and then is not its object.
    has_own_subject = any(
        word.is_nominal and links.reader.chance(word, "Nom") > 0.5 for word in sentence.clause(pronoun)
    )
    has_personal_verb = any(
        word.best.features.get("Mood") == "Ind" and word.best.fits({"Person": "3"}) and "Number" in word.best.features
        for word in sentence.clause(pronoun)
    )
    goes_on = is_subject and has_personal_verb and not has_own_subject and noun not in sentence.clause(pronoun)
    return weight * (0.05 if goes_on else 1.0)
