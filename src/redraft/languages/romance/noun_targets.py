"""Reading a glossary's target as a noun: its head, its gender, and the words that agree with it."""

from collections.abc import Sequence
from dataclasses import replace

from redraft.core.entries import Entry, Gender
from redraft.core.words import fold, has_inner_capital
from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.agreement.terms import InflectingTerm
from redraft.languages.romance.declension import GENDERS
from redraft.languages.romance.paradigms import RomanceParadigms
from redraft.languages.romance.sounds import Sounds

_GIVEN = {Gender.MASCULINE: "Masc", Gender.FEMININE: "Fem"}
# In nats.
UNKNOWN_WORD, _ADJECTIVE_AS_NOUN, _OTHER_SENSE = 0.2, 0.3, 0.1


class NounTargets:
    def __init__(self, paradigms: RomanceParadigms, sounds: Sounds) -> None:
        self._paradigms, self._sounds = paradigms, sounds
        self._declension, self._words = paradigms.declension, paradigms.tables.words

    def term(self, entry: Entry, words: Sequence[str]) -> InflectingTerm:
        words, by_article = self._without_article(words)
        if self._is_foreign_phrase(entry, words):
            index, (head, doubt) = len(words) - 1, self._foreign_head(entry, words)
        else:
            index = int(len(words) > 1 and self._opens_with_adjective(words))
            head, doubt = self._head(entry, words[index])
        gender = (_GIVEN.get(entry.gender) if entry.gender else None) or by_article
        if not gender and head.pos == "NOUN" and ("Gender" not in head.features or head.is_guess):
            gender = self._gender_of_adjectives(words, index, head)
        if gender:
            doubt = 0.0
        elif head.pos == "NOUN" and "Gender" not in head.features:
            gender, doubt = self._gender_by_sense(head.lemma, entry.source), _OTHER_SENSE
        if gender:
            head = replace(head, features={**head.features, "Gender": gender})
        followers = {} if head.pos == "PROPN" else self._attributes(words, index, head.features)
        return InflectingTerm(words, index, head, followers, entry.plural, doubt)

    def _without_article(self, words: Sequence[str]) -> tuple[Sequence[str], str | None]:
        """A glossary may give the article, which tells the gender. That of "El Salvador" stays."""
        if len(words) < 2 or not (words[0].islower() or words[1].islower()):
            return words, None
        forms = self._sounds.attribute_readings(fold(words[0]), words[1])
        genders = [form.features["Gender"] for form in forms if form.lemma == self._paradigms.definite_article]
        return (words[1:] if genders else words), (genders[0] if len(set(genders)) == 1 else None)

    def _is_foreign_phrase(self, entry: Entry, words: Sequence[str]) -> bool:
        if len(words) < 2:
            return False
        is_unknown = not any(self._paradigms.is_known(fold(word)) for word in words[:2])
        return is_unknown or fold(entry.source) == fold(entry.target)

    def _foreign_head(self, entry: Entry, words: Sequence[str]) -> tuple[Form, float]:
        """The last word of "smart card" takes the plural. A name takes none, and the old word's gender."""
        word = fold(words[-1])
        if entry.target.islower() and word.isalpha() and not word.endswith("s"):
            return Form(word, word, "NOUN", {"Gender": "Masc", "Number": "Sing"}, is_guess=True), UNKNOWN_WORD
        gender = {} if entry.source == entry.target else {"Gender": "Masc"}
        return Form(word, word, "PROPN", {"Number": "Sing", **gender}), UNKNOWN_WORD

    def _head(self, entry: Entry, spelled: str) -> tuple[Form, float]:
        word = fold(spelled)
        nouns = [form for form in self._paradigms.readings(word) if form.pos == "NOUN"]
        known = min(
            (form for form in nouns if self._declension.is_noun(form.lemma)),
            key=lambda form: form.lemma != word,
            default=None,
        )
        adjective = next((form for form in self._paradigms.as_adjective(word) if not form.is_guess), None)
        is_capitalised = spelled[0].isupper() and entry.source[0].isupper()
        is_name = is_capitalised and (entry.source == entry.target or not (known or adjective))
        if is_name or has_inner_capital(spelled) or not word.replace("-", "").replace("'", "").isalpha():
            gender = known.features.get("Gender") if known else None
            return Form(word, word, "PROPN", {"Number": "Sing"} | ({"Gender": gender} if gender else {})), UNKNOWN_WORD
        if known:
            return known, self._declension.gender(known.lemma).doubt / 2
        if adjective:
            singular = {**adjective.features, "Number": "Sing"}
            lemma = next(form.text for form in self._paradigms.paradigm(adjective) if form.fits(singular))
            return Form(word, lemma, "NOUN", adjective.features), _ADJECTIVE_AS_NOUN
        by_ending = self._declension.gender(word)
        plurals = [form for form in nouns if form.lemma != word and word.endswith("s") and entry.source.endswith("s")]
        head = max(plurals, key=lambda form: len(form.lemma), default=self._declension.noun(word, by_ending.value)[0])
        return head, UNKNOWN_WORD + by_ending.doubt

    def _gender_of_adjectives(self, words: Sequence[str], index: int, head: Form) -> str | None:
        """ "Terminal remota" shows it, and "terminal móvil" does not."""
        for form in self._attributes(words, index, {"Number": head.features["Number"]}).values():
            if sum(other.text == form.text for other in self._paradigms.paradigm(form)) == 1:
                return form.features["Gender"]
        return None

    def _gender_by_sense(self, lemma: str, source: str) -> str:
        """A noun for a person of either gender is masculine until the draft shows a woman."""
        if row := self._paradigms.tables["two genders"].get(lemma):
            usual, *other_sense = row
            is_usual = set(other_sense).isdisjoint(fold(source).split())
            return next(gender for label, gender in GENDERS.items() if (label == usual) == is_usual)
        gender, doubt = self._declension.gender_by_ending(lemma)
        return gender if gender and doubt < _OTHER_SENSE and lemma not in self._words("persons") else "Masc"

    def _opens_with_adjective(self, words: Sequence[str]) -> bool:
        first, second = fold(words[0]), fold(words[1])
        forms = self._sounds.attribute_readings(first, second)
        is_noun_next = any(form.pos == "NOUN" for form in self._paradigms.readings(second))
        is_noun_itself = self._declension.is_noun(first) and self._paradigms.as_adjective(second)
        return is_noun_next and not is_noun_itself and any(form.lemma in self._words("prenominal") for form in forms)

    def _attributes(self, words: Sequence[str], head: int, features: Features) -> dict[int, Form]:
        found = {}
        if head == 1 and self._opens_with_adjective(words):
            before = self._sounds.attribute_readings(fold(words[0]), words[1])
            found[0] = next((form for form in before if form.fits(features)), before[0])
        for index in range(head + 1, len(words)):
            word = fold(words[index])
            if word in self._words("adverbs") or word in self._words("coordinators"):
                continue
            form = next((form for form in self._paradigms.as_adjective(word) if form.fits(features)), None)
            if form is None or word in self._words("appositions") or has_inner_capital(words[index]):
                break
            found[index] = form
        return found
