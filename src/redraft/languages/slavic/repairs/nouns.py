"""Putting a noun term in: its case and number come from the place, and what agreed with the old noun follows."""

from collections.abc import Iterator

from redraft.core.stand_ins import PLACEHOLDER
from redraft.languages.agreement.brackets import bracket_after, bracketed, remove_bracket
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.paradigms import Features
from redraft.languages.agreement.terms import Spelled
from redraft.languages.slavic.lexicon.forms import FOREIGN, NOUNS
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.cases import Reading
from redraft.languages.slavic.reading.counting import COUNTED, Size, in_genitive
from redraft.languages.slavic.reading.links import Links
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.syntax import IMPOSSIBLE, LESS_USUAL, UNLIKELY, UNUSUAL
from redraft.languages.slavic.reading.words import Word
from redraft.languages.slavic.repairs.declining import Decliner
from redraft.languages.slavic.repairs.following import Rewriting
from redraft.languages.slavic.repairs.prepositions import mend_preposition
from redraft.languages.slavic.repairs.pronouns import follow_pronouns

# In nats.
_OTHER_NUMBER = 0.3
# Readings with less than this chance are not tried.
_LEAST_CHANCE = 0.03


def head_at_site(sentence: Sentence) -> Word | None:
    """The first noun there, or else the last word that may be one."""
    nouns = [word for word in sentence.inside if word.is_noun]
    # A foreign word before a noun is part of that, as in "PDF файл".
    if len(nouns) > 1 and nouns[0].is_foreign and not any(form.fits({"Case": "Gen"}) for form in nouns[1].forms):
        return nouns[1]
    possible = (word for word in reversed(sentence.inside) if any(form.pos in (*NOUNS, FOREIGN) for form in word.forms))
    return nouns[0] if nouns else next(possible, None)


class NounReplacer:
    """`plural` is what the source says of the term."""

    def __init__(self, term: Term, links: Links, plural: bool | None) -> None:
        self._term, self._links, self._sentence, self._plural = term, links, links.sentence, plural
        self._counting = links.syntax.counting
        self._decliner = Decliner(self._sentence.paradigms, self._counting)

    def proposals(self, noun: Word) -> Iterator[Proposal]:
        doubt = min(doubt for form, doubt in noun.readings if form.pos in (*NOUNS, FOREIGN)) + self._doubt_of_site(noun)
        for reading in self._links.reader.readings(noun):
            if reading.chance > _LEAST_CHANCE and (proposal := self._replacing(noun, reading)):
                yield proposal._replace(penalty=proposal.penalty + doubt + surprise(reading.chance))

    def _doubt_of_site(self, noun: Word) -> float:
        sentence, token = self._sentence, self._sentence.token(noun)
        others = [word for word in sentence.inside if word is not noun]
        # With a verb, or a preposition before its noun, the site is more than a noun's phrase.
        if any(word.is_verb or (word.is_preposition and word.index < noun.index) for word in others):
            return IMPOSSIBLE
        if f"{sentence.before(noun).text}_{noun.text}" in sentence.tables.words("set_phrases"):
            return UNLIKELY
        # Only one word can be a part of a hyphenated one: there is no "бизнес-учётная запись".
        if token.span.end > sentence.site.end:
            return IMPOSSIBLE if len(self._term.words) > 1 else UNUSUAL
        return IMPOSSIBLE * (token.span.start < sentence.site.start and self._term.head_index > 0)

    def _replacing(self, noun: Word, reading: Reading) -> Proposal | None:
        term, sentence, old = self._term, self._sentence, reading.features
        for number, penalty in self._numbers(noun, reading):
            wanted = {**term.inherent, "Case": old["Case"], "Number": number}
            new = self._counting.recounted(sentence, noun, old, wanted)
            rewriting = Rewriting(self._links)
            preposition = mend_preposition(rewriting, noun, reading, term.head.lemma)
            if not (spelled := self._spelled(rewriting, new, preposition)):
                continue
            penalty += self._doubt_of_animacy(noun, old)
            if self._has_no_followers(noun):
                return Proposal(rewriting.wording, spelled, penalty)
            penalty += rewriting.follow(noun, old, new)
            doubt, choices = follow_pronouns(rewriting, noun, old, new)
            return Proposal(rewriting.wording, spelled, penalty + doubt, tuple(choices))
        return None

    def _doubt_of_animacy(self, noun: Word, old: Features) -> float:
        """A term that may be a person or a thing is what the old noun was."""
        was_thing = old.get("Animacy", "Inan") == "Inan" and not noun.is_in("people")
        is_thing = self._term.inherent.get("Animacy") == "Inan"
        may_be_either = "Inan" in self._term.animacies and len(self._term.animacies) > 1
        return UNUSUAL + LESS_USUAL if may_be_either and was_thing != is_thing else 0.0

    def _has_no_followers(self, noun: Word) -> bool:
        """The first part of a hyphenated word has none. Nor has the label in "кнопка «Пуск» нажата"."""
        sentence = self._sentence
        if sentence.token(noun).span.end > sentence.site.end:
            return True
        neighbours = [word for word in (*sentence.modifiers(noun), sentence.after(noun)) if word not in sentence.inside]
        return sentence.is_name_of_another(noun) and not any(word.is_attribute for word in neighbours)

    def _numbers(self, noun: Word, old: Reading) -> list[tuple[str, float]]:
        """With their penalties. The term takes the first that it has."""
        sentence, number = self._sentence, old.features["Number"]
        numeral = sentence.numeral(noun)
        is_counted = numeral is not None and (numeral.text != PLACEHOLDER or COUNTED in old.features)
        if is_counted or any(word.is_in("counting_determiners") for word in sentence.modifiers(noun)):
            # "двое ножниц" needs another numeral.
            is_few = numeral is not None and self._counting.size(sentence, numeral) is Size.FEW
            return [] if is_few and not self._decliner.has_singular(self._term.head) else [(number, 0.0)]
        if self._term.is_plural:
            return [("Plur", _OTHER_NUMBER * (number == "Sing"))]
        if number == "Sing":
            return [("Sing", 0.0), ("Plur", _OTHER_NUMBER)]
        is_plural_in_form = noun.is_in("plural_in_form") or not self._decliner.has_singular(old.form)
        is_one_thing = self._plural is False and old.form.pos != FOREIGN and is_plural_in_form
        if is_one_thing or self._term.head.lemma in sentence.tables.words("mass_nouns"):
            return [("Sing", _OTHER_NUMBER), ("Plur", 0.0)]
        return [("Plur", 0.0), ("Sing", UNUSUAL)]

    def _spelled(self, rewriting: Rewriting, features: Features, preposition: str | None) -> Spelled | None:
        tree, spelled = self._sentence.tree, self._decliner.spelled(self._term, features, preposition)
        if not (spelled and (bracket := bracket_after(tree.text, self._sentence.site))):
            return spelled
        # "%d файл(ов)" has the genitive that most numbers take.
        is_genitive = bracket.of(tree.text).strip("(-)") in self._sentence.tables.words("genitive_plural_endings")
        of_plural = in_genitive(features) if is_genitive else {**features, "Number": "Plur"}
        plural = self._decliner.spelled(self._term, of_plural)
        remove_bracket(rewriting.wording, tree, bracket)
        return Spelled(bracketed(spelled.text, plural.text), spelled.guessed) if plural else spelled
