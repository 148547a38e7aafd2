"""Reading a glossary's target: its head, the words that agree with it, and its gender."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from redraft.core.entries import Entry, Gender, PartOfSpeech
from redraft.core.words import fold, has_inner_capital
from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.agreement.terms import InflectingTerm
from redraft.languages.romance.declension import CELLS, GENDERS
from redraft.languages.romance.paradigms import RomanceParadigms
from redraft.languages.romance.sounds import Sounds

_GIVEN = {Gender.MASCULINE: "Masc", Gender.FEMININE: "Fem"}
_ELIDED_OPENING = re.compile(r"^([lsLS]['’])(?=\w)")
# In nats.
_ADJECTIVE_AS_NOUN, _UNKNOWN_WORD, _OTHER_SENSE = 0.3, 0.2, 0.1


@dataclass(frozen=True, slots=True)
class VerbTerm(InflectingTerm):
    """Its `words` have neither the reflexive pronoun, nor the preposition that the glossary gives for its object."""

    is_reflexive: bool = False
    preposition: str | None = None


class Targets:
    def __init__(self, paradigms: RomanceParadigms, sounds: Sounds) -> None:
        self._paradigms, self._sounds = paradigms, sounds
        self._declension, self._words = paradigms.declension, paradigms.tables.words

    def terms(self, entry: Entry) -> list[InflectingTerm]:
        words = _ELIDED_OPENING.sub(r"\1 ", entry.target).split()
        wanted = entry.pos or (PartOfSpeech.NOUN if entry.gender or entry.plural else None)
        first = fold(words[0])
        opens_with_preposition = self._sounds.parts(re.sub("(?<=').*", "", first))[0] and len(entry.target) > len("del")
        if wanted == PartOfSpeech.OTHER or (opens_with_preposition and wanted != PartOfSpeech.NOUN):
            return []
        readers = {
            PartOfSpeech.NOUN: self._nouns,
            PartOfSpeech.VERB: self._verbs,
            PartOfSpeech.ADJECTIVE: self._adjectives,
        }
        if wanted:
            return list(readers[wanted](replace(entry, pos=wanted), words))
        terms = [term for reader in readers.values() for term in reader(entry, words)]
        known = [term for term in terms if not term.head.is_guess]
        is_adverb = first in self._paradigms.lexicon.others or first.endswith("mente")
        if is_adverb and len(words) == 1 and not known:
            return []
        return known or terms

    def _verbs(self, entry: Entry, words: list[str]) -> Iterator[InflectingTerm]:
        is_reflexive = len(words) > 1 and fold(words[0]) in ("se", "s'")
        words = words[is_reflexive:]
        first = fold(words[0])
        hosts = [host for host in self._paradigms.hosts(first) if host.verb.text == host.verb.lemma]
        if hosts and set(hosts[0].clitics) <= self._words("reflexives"):
            head, is_reflexive = hosts[0].verb, is_reflexive or bool(hosts[0].clitics)
        elif self._paradigms.may_be_verb(first) or (entry.pos and first.endswith(("r", "re"))):
            head = self._paradigms.verb(first)[0]
        else:
            return
        preposition = None
        if len(words) > 1 and fold(words[-1]) in self._words("prepositions"):
            words, preposition = words[:-1], fold(words[-1])
        followers = {
            index: self._paradigms.verb(fold(word))[0]
            for index, word in enumerate(words)
            if index
            and fold(words[index - 1]) in self._words("coordinators")
            and self._paradigms.may_be_verb(fold(word))
        }
        doubt = _UNKNOWN_WORD * head.is_guess
        yield VerbTerm([head.text, *words[1:]], 0, head, followers, None, doubt, is_reflexive, preposition)

    def _adjectives(self, entry: Entry, words: list[str]) -> Iterator[InflectingTerm]:
        index = next((at for at, word in enumerate(words) if fold(word) not in self._words("adverbs")), 0)
        if has_inner_capital(words[index]):
            return
        form = next((form for form in self._agreeing(fold(words[index])) if entry.pos or form.fits(CELLS[0])), None)
        if form is None and entry.pos:
            form = Form(fold(words[index]), fold(words[index]), "ADJ", CELLS[0], is_guess=True)
        # Directly before another content word, it is a noun or that noun's adjective.
        has_noun_after = len(words) > index + 1 and not self._sounds.parts(fold(words[index + 1]).partition("'")[0])[0]
        # "Porto" and "pedido" are participles too, but far more often nouns.
        is_noun = self._declension.is_noun(fold(words[index])) and not fold(entry.source).endswith(("ed", "en"))
        is_participle = any(
            one.features.get("VerbForm") == "Part" for one in self._paradigms.readings(fold(words[index]))
        )
        if is_noun and is_participle and not entry.pos:
            return
        if form and (entry.pos or not has_noun_after or fold(words[index + 1]).startswith("d'")):
            yield InflectingTerm(words, index, form, doubt=_UNKNOWN_WORD * form.is_guess)

    def _nouns(self, entry: Entry, words: list[str]) -> Iterator[InflectingTerm]:
        gender = _GIVEN.get(entry.gender) if entry.gender else None
        articles = self._sounds.attribute_readings(fold(words[0]), words[1]) if len(words) > 1 else []
        articles = [form for form in articles if form.lemma == next(iter(self._paradigms.tables["determiners"]))]
        if articles and (words[0].islower() or words[1].islower()):
            genders = {form.features["Gender"] for form in articles}
            words, gender = words[1:], gender or (genders.pop() if len(genders) == 1 else None)
        index = int(len(words) > 1 and self._opens_with_adjective(words))
        head, doubt = self._noun(entry, words, index)
        if gender:
            head, doubt = replace(head, features={**head.features, "Gender": gender}), 0.0
        followers = {} if head.pos == "PROPN" else self._attributes(words, index, head.features)
        if "Gender" not in head.features or head.is_guess:
            # The term's own adjective shows it.
            shown = self._attributes(words, index, {"Number": head.features["Number"]})
            genders = {form.features["Gender"] for form in shown.values() if self._shows_gender(form)}
            if len(genders) == 1 and not gender:
                head, followers, doubt = replace(head, features={**head.features, "Gender": genders.pop()}), shown, 0.0
        if head.pos == "NOUN" and "Gender" not in head.features:
            sense, doubt = self._gender_by_sense(head.lemma, entry.source)
            head = replace(head, features={**head.features, "Gender": sense})
        is_verb = any(
            host.verb.text == host.verb.lemma and not host.verb.is_guess for host in self._paradigms.hosts(head.text)
        )
        # French has many nouns in -er, and the others have few that look like a verb.
        is_verb |= head.text.endswith(("ar", "are")) and self._paradigms.may_be_verb(head.text) and head.text != fold(entry.source)
        if entry.pos or not (head.is_guess and is_verb):
            yield InflectingTerm(words, index, head, followers, entry.plural, doubt)

    def _noun(self, entry: Entry, words: Sequence[str], index: int) -> tuple[Form, float]:
        spelled, word = words[index], fold(words[index])
        readings = self._paradigms.readings(word)
        nouns = sorted((form for form in readings if form.pos == "NOUN"), key=lambda form: form.lemma != word)
        known = [form for form in nouns if not form.is_guess or self._declension.is_noun(form.lemma)]
        is_foreign_phrase = len(words) > 1 and not any(self._paradigms.is_known(fold(one)) for one in words[1:2])
        is_foreign_phrase |= len(words) > 1 and fold(entry.source) == fold(entry.target)
        is_name = has_inner_capital(spelled) or not word.replace("-", "").replace("'", "").isalpha()
        is_name |= (
            spelled[0].isupper()
            and entry.source[0].isupper()
            and (entry.source == entry.target or not (known or self._agreeing(word)))
        )
        if is_name or (
            is_foreign_phrase and (not known or words[1].istitle() or fold(entry.source) == fold(entry.target))
        ):
            gender = known[0].features.get("Gender") if known and is_name else None if is_name else "Masc"
            return Form(word, word, "PROPN", {"Number": "Sing"} | ({"Gender": gender} if gender else {})), _UNKNOWN_WORD
        if known:
            return known[0], self._declension.gender(known[0].lemma).doubt / 2
        if adjectives := [form for form in self._agreeing(word) if not form.is_guess]:
            singular = {**adjectives[0].features, "Number": "Sing"}
            lemma = next(form.text for form in self._paradigms.paradigm(adjectives[0]) if form.fits(singular))
            return Form(word, lemma, "NOUN", adjectives[0].features), _ADJECTIVE_AS_NOUN
        plurals = [form for form in nouns if form.lemma != word and word.endswith("s") and entry.source.endswith("s")]
        gender_of = self._declension.gender(word)
        head = min(plurals, key=lambda form: -len(form.lemma), default=self._declension.noun(word, gender_of.value)[0])
        return head, _UNKNOWN_WORD + gender_of.doubt

    def _gender_by_sense(self, lemma: str, source: str) -> tuple[str, float]:
        """A noun for a person of either gender is masculine until the draft shows a woman."""
        usual, *other_sense = self._paradigms.tables["two genders"].get(lemma, ["m"])
        is_other = not set(other_sense).isdisjoint(fold(source).split())
        return GENDERS[usual if not is_other else "f" if usual == "m" else "m"], _OTHER_SENSE

    def _opens_with_adjective(self, words: Sequence[str]) -> bool:
        forms = self._sounds.attribute_readings(fold(words[0]), words[1])
        is_noun_next = any(form.pos == "NOUN" for form in self._paradigms.readings(fold(words[1])))
        is_noun_itself = self._declension.is_noun(fold(words[0])) and self._agreeing(fold(words[1]))
        return is_noun_next and not is_noun_itself and any(form.lemma in self._words("prenominal") for form in forms)

    def _attributes(self, words: Sequence[str], head: int, features: Features) -> dict[int, Form]:
        found = {}
        if head:
            before = self._sounds.attribute_readings(fold(words[0]), words[1])
            found[0] = next((form for form in before if form.fits(features)), before[0])
        for index in range(head + 1, len(words)):
            word = fold(words[index])
            if word in self._words("adverbs") or word in self._words("coordinators"):
                continue
            form = next((form for form in self._agreeing(word) if form.fits(features)), None)
            if form is None or word in self._words("appositions") or has_inner_capital(words[index]):
                break
            found[index] = form
        return found

    def _agreeing(self, word: str) -> list[Form]:
        """The word's readings as an adjective. A participle is one too."""
        forms = []
        for form in self._paradigms.readings(word):
            if form.pos == "ADJ":
                forms.append(form)
            elif form.features.get("VerbForm") == "Part":
                wanted = {**form.features, **CELLS[0]}
                lemma = next(other.text for other in self._paradigms.paradigm(form) if other.features == wanted)
                cell = {name: form.features[name] for name in CELLS[0]}
                forms.append(Form(word, lemma, "ADJ", cell, form.is_guess))
        return forms

    def _shows_gender(self, form: Form) -> bool:
        return sum(other.text == form.text for other in self._paradigms.paradigm(form)) == 1
