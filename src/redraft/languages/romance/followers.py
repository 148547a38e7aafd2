"""Which words agree with a noun, beside those before it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.romance.antecedents import antecedent_chance
from redraft.languages.romance.attributes import adjectives_after, attribute_chance, complement_after, names_after
from redraft.languages.romance.links import Links
from redraft.languages.romance.moods import is_command
from redraft.languages.romance.predicates import predicate_chance
from redraft.languages.romance.pronouns import Reference, reference_at
from redraft.languages.romance.sentence import Sentence

# What a word's place says, beside the parser's probabilities.
_DIRECTLY_AFTER, _BESIDE, _NEARBY, _BESIDE_TWO_NOUNS = 4.0, 1.0, 0.5, 0.1
# A noun with no determiner is seldom modified: in "le statut d'avis suivant" it is the first.
_PAST_BARE_NOUN = 0.4
_LEAST_CHANCE = 0.1


class Follower(NamedTuple):
    """`clitic` is the place of the pronoun that follows, among those on the end of a verb."""

    at: int
    form: Form
    chance: float
    clitic: int | None = None


class Followers:
    """Of the noun at `head`, which has these `features`. The `phrase` has the words that are accounted for."""

    def __init__(self, sentence: Sentence, phrase: Sequence[int], head: int, features: Features) -> None:
        self._sentence, self._features = sentence, features
        self._links = links = Links(sentence, head, [*phrase, *names_after(sentence, max(phrase))], features)
        self.beside = list(adjectives_after(sentence, links.last))
        end = max([links.last, *self.beside])
        complement = complement_after(sentence, end)
        self._past_complement = list(adjectives_after(sentence, complement[-1])) if complement else []
        self._weight, self._against = _DIRECTLY_AFTER, 0.0
        if links.has_rival_above():
            self._weight, self._against = (
                _BESIDE_TWO_NOUNS,
                _PAST_BARE_NOUN * (links.first == head and not sentence.determiners(head - 1)),
            )
        relative = end + 1 + (sentence.lower(end + 1) == ",")
        if sentence.is_in(relative, "relatives"):
            links.group[relative] = links.chance(relative, min(self._weight, _BESIDE), self._against)

    def __iter__(self) -> Iterator[Follower]:
        """Forward from the noun, so that a pronoun comes before what agrees with it, and then backward."""
        links = self._links
        for index in (*range(links.last + 1, len(self._sentence.tree.tokens)), *range(links.first - 1, -1, -1)):
            if (follower := self._at(index)) and follower.chance > _LEAST_CHANCE:
                links.group[index] = follower.chance
                yield follower

    def finite_verbs(self) -> Iterator[Follower]:
        """They follow in number. Call this after iterating."""
        sentence, wanted = self._sentence, {"VerbForm": "Fin", "Person": "3", "Number": self._features["Number"]}
        for token in sentence.tree:
            forms = [form for form in sentence.verbs(token.index) if form.features.items() >= wanted.items()]
            is_free = token.index not in self._links.group and sentence.is_verb(token.index)
            if forms and is_free and forms[0].text == token.lower:
                yield Follower(token.index, forms[0], self._links.by_parser(token.index))

    def _at(self, index: int) -> Follower | None:
        sentence = self._sentence
        is_later = index > self._links.last and index not in self.beside
        if is_later and (reference := reference_at(sentence, index, self._features)):
            return Follower(index, reference.form, self._chance_of_pronoun(index, reference), reference.clitic)
        forms = (*sentence.determiners(index), *sentence.adjectives(index))
        if not (form := next((form for form in forms if form.fits(self._features)), None)):
            return None
        chance = self._chance_of_determiner(index, form) if form.pos == "DET" else self._chance_of_adjective(index)
        return Follower(index, form, chance)

    def _chance_of_pronoun(self, index: int, reference: Reference) -> float:
        links, opening = self._links, self._sentence.before(index)
        if reference.is_subject and opening in links.group and opening > links.last:
            # The noun has its place in this clause already: "le dossier dans lequel il travaille".
            return 0.0
        by_salience = antecedent_chance(links, index, reference)
        return max(by_salience, links.chance(index)) if reference.is_relative else by_salience

    def _chance_of_determiner(self, index: int, form: Form) -> float:
        """Away from the front of its noun: "la plus récente", "sont toutes prêtes", "a imagem toda"."""
        sentence, links = self._sentence, self._links
        if index in self.beside:
            return links.chance(index, self._weight, self._against)
        is_in_place = sentence.auxiliary_of(index) is not None or links.share(index - 1) == 1
        has_own_noun = sentence.determiners(index + 1) or sentence.is_noun(index + 1)
        is_floating = form.lemma in sentence.words("predeterminers") and is_in_place and not has_own_noun
        return links.chance(index, _NEARBY) if is_floating else 0.0

    def _chance_of_adjective(self, index: int) -> float:
        sentence, links = self._sentence, self._links
        if index in self.beside:
            has_own_noun = sentence.is_noun(index + 1) and sentence.tree.tokens[index].agrees_with == index + 1
            return attribute_chance(sentence, index) * links.chance(
                index, self._weight * (not has_own_noun), self._against
            )
        before = sentence.before(index)
        if (auxiliary := sentence.auxiliary_of(index)) is not None:
            is_adjective = 1.0 if before == auxiliary else attribute_chance(sentence, index)
            return is_adjective * predicate_chance(links, index, auxiliary)
        if is_command(sentence, index):
            return 0.0
        is_clause = sentence.is_in(before, "subordinators") and not sentence.is_in(before, "that")
        if (is_clause or sentence.lower(before) in ("si", "sí", "sé")) and index > links.last and not links.is_unmarked:
            # It has no subject or copula of its own: "quando illuminati", "para si própria".
            by_salience = antecedent_chance(links, index, Reference(Form("", "", "PRON", self._features)))
            return attribute_chance(sentence, index) * by_salience * (not sentence.is_noun(index + 1))
        if weight := self._weight_of_apposition(index):
            return links.chance(index, weight)
        if sentence.is_in(before, "prepositions"):
            return 0.0
        if sentence.determiners(before):
            return links.share(before)
        # After another adjective, as in "nueva y vacía", or after a verb with its pronoun, as in "déjela abierta".
        first = sentence.before(before) if sentence.is_in(before, "coordinators") else before
        has_pronoun = sentence.is_verb(first) and sentence.is_object_pronoun(sentence.lower(first - 1))
        share = links.share(first - has_pronoun)
        if share and (sentence.adjectives(first) or (first == before and sentence.is_verb(first))):
            return attribute_chance(sentence, index) * links.chance(index, _BESIDE * share)
        weight = _PAST_BARE_NOUN * (index in self._past_complement and not self._against)
        # "Mantenga pulsado el botón."
        weight += _NEARBY * (
            sentence.after(index) == links.first and not links.is_complement and sentence.is_verb(before)
        )
        # A noun with a determiner keeps the adjective after it: "le paiement du loyer mensuel".
        is_after_rival = sentence.is_noun(before) and sentence.may_have(before, self._features)
        is_kept = is_after_rival and bool(sentence.determiners(before - 1)) and not sentence.is_verb(index, "Part")
        return sentence.adjective_chance(index) * links.chance(index, weight, _BESIDE * is_kept)

    def _weight_of_apposition(self, index: int) -> float:
        """Of an adjective that is said of the subject, with no copula: "una vez instalada, la red arranca sola"."""
        sentence, links = self._sentence, self._links
        before = sentence.before(index)
        if sentence.lower(index + 1) == "," and index + 2 == links.first and not links.is_complement:
            has_own_noun = sentence.is_noun(before) and not sentence.is_in(before, "times")
            is_participle = sentence.is_verb(index, "Part") and not sentence.determiners(before)
            return _BESIDE * (is_participle and not has_own_noun)
        if sentence.is_in(before, "as") and links.share(before - 1) and not sentence.is_noun(index + 1):
            # "Marca los paquetes como instalados."
            return _BESIDE * sentence.adjective_chance(index)
        is_listed = any(form.lemma in sentence.words("of subject") for form in sentence.adjectives(index))
        verb = before - sentence.is_in(before, "prepositions")
        if is_listed and sentence.is_verb(verb, "Fin") and not sentence.lower(index + 1).isalnum():
            return 2 * _BESIDE * links.by_parser(verb)
        return 0.0
