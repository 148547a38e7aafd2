"""Which words agree with a noun. The parser's links count only where gender and number allow them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.romance.attributes import adjectives_after, is_coordinated_adjective, names_after
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.pronouns import Reference, antecedent_chance, is_impersonal, reference_at
from redraft.languages.romance.sentence import STOPS, Sentence

# Weights beside the parser's probabilities: of a word's place, of the tree, and of being in the same text at all.
_BESIDE, _BESIDE_TWO_NOUNS, _IN_TREE, _ANYWHERE = 1.0, 0.1, 0.5, 0.004
# What remains of a link to a word that cannot agree, and of no link for a word that must agree with something.
_IMPOSSIBLE, _UNLINKED = 0.01, {"Masc": 0.2, "Fem": 0.02}
_ABOVE_BARE_NOUN = 0.4
_LEAST_CHANCE = 0.1
_LONGEST_RELATIVE_SUBJECT = 8


class Follower(NamedTuple):
    """`clitic` is the place of the pronoun that follows, among those on the end of a verb."""

    at: int
    form: Form
    chance: float
    clitic: int | None = None


class Followers:
    """Of the words of one `phrase`, whose `head` has these `features`. The words in `taken` are accounted for."""

    def __init__(
        self, sentence: Sentence, phrase: Sequence[int], head: int, features: Features, taken: set[int]
    ) -> None:
        self._sentence, self._head, self._features = sentence, head, features
        names = names_after(sentence, phrase[-1])
        self._taken = {*taken, *phrase, *names}
        # The words that stand for the noun, each with the chance that it does.
        self._group = dict.fromkeys(self._taken, 1.0)
        self._first, self._last = min(self._taken), max(self._taken)
        self.beside = list(adjectives_after(sentence, self._last))
        end = max([self._last, *self.beside])
        relative = end + 1 + (sentence.lower(end + 1) == ",")
        self._relative = relative if sentence.is_in(relative, "relatives") else None
        self._has_noun_above = self._is_complement_of_rival()

    def __iter__(self) -> Iterator[Follower]:
        count = len(self._sentence.tree.tokens)
        if self._relative is not None:
            self._group[self._relative] = self._linked(self._relative, self._weight_of_place())
        for index in (*range(self._last + 1, count), *range(self._first - 1, -1, -1)):
            if index not in self._taken:
                for follower in self._at(index):
                    if follower.chance > _LEAST_CHANCE:
                        self._group[index] = follower.chance
                        yield follower

    def finite_verbs(self) -> Iterator[Follower]:
        """They follow in number. Call this after iterating."""
        sentence, wanted = self._sentence, {"VerbForm": "Fin", "Person": "3", "Number": self._features["Number"]}
        for token in sentence.tree:
            forms = [form for form in sentence.verbs(token.index) if form.features.items() >= wanted.items()]
            if forms and token.index not in self._group and sentence.is_verb(token.index):
                chance = sum(token.agreement_chances[at] * weight for at, weight in self._group.items())
                if chance > _LEAST_CHANCE and forms[0].text == token.lower:
                    yield Follower(token.index, forms[0], chance)

    def _at(self, index: int) -> Iterator[Follower]:
        sentence = self._sentence
        if index > self._last and index not in self.beside:
            reference = reference_at(sentence, index, self._features)
            if reference:
                yield Follower(index, reference.form, self._refers(index, reference), reference.clitic)
                return
        forms = [
            form for form in (*sentence.determiners(index), *sentence.adjectives(index)) if form.fits(self._features)
        ]
        if not forms:
            return
        if forms[0].pos == "DET":
            if index in self.beside:
                yield Follower(index, forms[0], self._linked(index, self._weight_of_place()))
            elif forms[0].lemma in sentence.words("predeterminers") and sentence.auxiliary_of(index) is not None:
                yield Follower(index, forms[0], self._linked(index, _IN_TREE) * (not sentence.determiners(index + 1)))
        elif sentence.is_perfect_with_have(index):
            yield Follower(index, forms[0], self._chance_of_object_before(index))
        elif chance := self._chance_of_adjective(index):
            yield Follower(index, forms[0], chance)

    def _refers(self, index: int, reference: Reference) -> float:
        opening = self._sentence.before(index)
        if reference.is_subject and opening in self._group and opening > self._last:
            # The noun has its place in this clause already: "le dossier dans lequel il travaille".
            return 0.0
        by_salience = antecedent_chance(self._sentence, self._group, self._head, index, reference)
        return max(by_salience, self._linked(index, 0.0)) if reference.is_relative else by_salience

    def _chance_of_adjective(self, index: int) -> float:
        sentence, tokens = self._sentence, self._sentence.tree.tokens
        auxiliary, before = sentence.auxiliary_of(index), sentence.before(index)
        is_adjective = 1.0 if auxiliary is not None and index - auxiliary < 3 else sentence.adjective_chance(index)
        is_adjective = max(is_adjective, is_coordinated_adjective(sentence, index))
        if index in self.beside:
            is_own_phrase = sentence.is_noun(index + 1) and tokens[index].agrees_with == index + 1
            return min(3 * is_adjective, 1.0) * self._linked(index, 0.0 if is_own_phrase else self._weight_of_place())
        if sentence.is_in(before, "prepositions") or (self._is_unmarked and is_impersonal(sentence, index)):
            return 0.0
        if sentence.determiners(before) and auxiliary is None:
            return self._group.get(before, 0.0)
        head = tokens[self._head]
        if auxiliary is not None and self._has_subject_after(index) and not head.relation.startswith("nsubj"):
            return 0.0
        weight = _IN_TREE * (head.head == index and head.relation.startswith("nsubj"))
        if sentence.is_in(before, "coordinators") or auxiliary is not None:
            weight += _BESIDE * self._group.get(sentence.before(before) if auxiliary is None else auxiliary, 0.0)
        if auxiliary is not None:
            subject = self._subject_before(auxiliary)
            weight += _BESIDE * self._group.get(subject, 0.0) * (subject > self._last or not self._is_in_complement())
            weight += sum(tokens[auxiliary].agreement_chances[at] * share for at, share in self._group.items())
        elif sentence.after(index) == self._first and not sentence.preposition(self._first):
            # "Mantenga pulsado el botón."
            weight += _IN_TREE * sentence.is_verb(before)
        if auxiliary is not None and sentence.after(index) == self._first and not sentence.preposition(self._first):
            weight += _IN_TREE
        chance = is_adjective * self._linked(index, weight, auxiliary)
        if auxiliary is not None and index > self._last and self._lacks_subject(index, auxiliary):
            reference = Reference(Form("", "", "PRON", self._features), is_subject=True)
            return max(chance, antecedent_chance(sentence, self._group, self._head, auxiliary, reference))
        return chance

    def _linked(self, index: int, weight: float, auxiliary: int | None = None) -> float:
        """The share of the word's possible links that go to the noun, with some more weight for those."""
        sentence = self._sentence
        chances = sentence.tree.tokens[index].agreement_chances
        own = weight + _ANYWHERE * (not sentence.stops_between(*sorted((index, self._head))))
        others = max(1 - sum(chances), 0.0) * (1.0 if self._is_unmarked else _UNLINKED[self._features["Gender"]])
        if self._has_noun_above and index > self._last and sentence.is_in(self._first - 1, "prepositions"):
            # A bare noun is seldom modified: "le statut d'avis suivant".
            others += _ABOVE_BARE_NOUN * (self._first == self._head) * (index in self.beside or index == self._relative)
        if auxiliary is not None:
            chances = list(map(max, chances, sentence.tree.tokens[auxiliary].agreement_chances))
        for at, chance in enumerate(chances):
            share = self._group.get(at, 0.0)
            own += chance * share
            if share < 1 and chance > _ANYWHERE / 4:
                others += chance * (1 - share) * (1.0 if sentence.may_have(at, self._features) else _IMPOSSIBLE)
        return own / (own + others + _ANYWHERE / 4)

    @property
    def _is_unmarked(self) -> bool:
        """The masculine singular is also the form of a word that agrees with nothing."""
        return self._features == CELLS[0]

    def _weight_of_place(self) -> float:
        return _BESIDE_TWO_NOUNS if self._has_noun_above else _BESIDE

    def _is_in_complement(self) -> bool:
        return bool(self._sentence.preposition(self._first) or self._sentence.is_in(self._first - 1, "prepositions"))

    def _is_complement_of_rival(self) -> bool:
        """In "la copia de seguridad antigua" the adjective may be either noun's."""
        sentence, index = self._sentence, self._first - 1
        if not (self._is_in_complement() or sentence.is_noun(index)):
            return False
        while (
            sentence.preposition(index)
            or sentence.is_noun(index)
            or sentence.determiners(index)
            or sentence.adjectives(index)
        ):
            if sentence.is_noun(index) and sentence.may_have(index, self._features):
                return True
            index -= 1
        return False

    def _has_subject_after(self, predicate: int) -> bool:
        """Another than this noun: "es necesario un código"."""
        sentence, index = self._sentence, self._sentence.after(predicate)
        is_fitting = any(form.fits(self._features) for form in sentence.determiners(index))
        is_own = index == self._first or sentence.preposition(index)
        return sentence.has_trait("null-subjects") and is_fitting and not is_own

    def _subject_before(self, verb: int) -> int:
        """The first word before a verb and its auxiliaries, pronouns and adverbs."""
        sentence = self._sentence
        while sentence.is_in(verb := sentence.before(verb), "clitics") or (
            sentence.is_verb(verb) and verb not in self.beside
        ):
            if sentence.lower(verb) in ("nous", "vous"):
                break
        return verb

    def _lacks_subject(self, index: int, auxiliary: int) -> bool:
        sentence = self._sentence
        before = self._subject_before(auxiliary)
        verbs = [form for at in range(before + 1, auxiliary + 1) for form in sentence.verbs(at)]
        opens = sentence.lower(before) in {*STOPS, ","} or sentence.is_in(before, "coordinators")
        opens |= sentence.is_in(before, "subordinators") and sentence.chance(before, "PRON") < 0.5
        has_own = any(one.relation.startswith("nsubj") for one in sentence.tree.children(sentence.tree.tokens[index]))
        has_own |= bool(sentence.determiners(sentence.after(index))) and not sentence.preposition(sentence.after(index))
        is_third_person = any(form.features.get("Person") == "3" for form in verbs)
        return sentence.has_trait("null-subjects") and opens and is_third_person and not has_own

    def _chance_of_object_before(self, participle: int) -> float:
        """ "L'abbiamo registrata", "la liste que vous avez créée"."""
        sentence = self._sentence
        auxiliary = sentence.auxiliary_of(participle) or 0
        if not sentence.has_trait("agreeing-perfect") or sentence.is_form_of(participle, "be"):
            return 0.0
        if sentence.is_verb(sentence.after(participle), "Inf"):
            return 0.0
        if sentence.is_in(auxiliary - 1, "clitics") and sentence.lower(auxiliary - 1).startswith("l"):
            return self._group.get(auxiliary - 1, 0.0)
        start = max(auxiliary - _LONGEST_RELATIVE_SUBJECT, 0)
        that = next((at for at in range(auxiliary, start, -1) if sentence.is_in(at, "subordinators")), None)
        if that is None or not (sentence.has_trait("agreeing-relative-perfect") and sentence.is_in(that, "that")):
            return 0.0
        return self._group[that] if that in self._group else self._linked(that, 0.0)
