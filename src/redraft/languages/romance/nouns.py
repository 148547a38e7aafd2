"""Putting a noun term in: its gender and number, and the words that follow them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Site
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.trees import Tree
from redraft.core.words import has_inner_capital
from redraft.languages.agreement.evidence import doubt_of_features, surprise
from redraft.languages.agreement.nouns import NounRepairs, Proposal
from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.agreement.terms import InflectingTerm, Spelled
from redraft.languages.romance.attributes import Attribute, attributes_before, is_numeral
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.following import Following
from redraft.languages.romance.paradigms import RomanceParadigms
from redraft.languages.romance.sentence import Sentence

# Evidence against a gender and number of the old noun, in nats. A loanword's gender varies, so its article wins.
_AGAINST_SPELLING = {"Gender": 2.5, "Number": 6.0}
_AGAINST_GUESS, _AGAINST_DETERMINER, _AGAINST_ADJECTIVE, _AGAINST_SOURCE = 0.7, 4.0, 1.5, 1.0
_PARSER_WEIGHT = 0.4
# Penalties.
_OTHER_NUMBER, _PLAIN_NOUN, _NO_NOUN = 0.5, 0.2, 2.5
_AGREEING = ("Gender", "Number")


class RomanceNouns(NounRepairs):
    paradigms: RomanceParadigms

    def __init__(self, paradigms: RomanceParadigms, sentence_of: Callable[[str], Sentence]) -> None:
        super().__init__(paradigms)
        self._sentence_of, self._words = sentence_of, paradigms.tables.words

    def proposals(self, term: InflectingTerm, tree: Tree, site: Site) -> Iterator[Proposal]:
        sentence = self._sentence_of(tree.text)
        phrase = [token.index for token in tree.within(site.span)]
        head, attributes = noun_in(sentence, phrase), attributes_before(sentence, phrase[0])
        if (doubt := _doubt_of_noun(sentence, head, attributes, site)) is None:
            return
        old = min(CELLS, key=lambda cell: _doubt_of_cell(sentence, phrase, head, attributes, site, cell))
        if old["Gender"] == "Fem" and term.head.lemma in self._words("persons") and self._is_woman(sentence, head):
            term = replace(term, head=Form(term.head.text, term.head.lemma, "ADJ", CELLS[1]), plural=None)
        gender = term.head.features.get("Gender", old["Gender"])
        for number in self._numbers(term, sentence, head, attributes, site, old["Number"]):
            new = {"Gender": gender, "Number": number}
            if spelled := self._spelled(term, new):
                following = Following(sentence, old, new)
                following.make(phrase, head, attributes)
                spelled = self.with_bracket(following.wording, site, term, new) or spelled
                penalty = doubt + following.penalty + _OTHER_NUMBER * (number != old["Number"])
                yield Proposal(following.wording, spelled, penalty)
                return

    def _spelled(self, term: InflectingTerm, new: Features) -> Spelled | None:
        as_given = " ".join(term.words)
        if term.head.pos != "ADJ" and term.head.features["Number"] == new["Number"]:
            return Spelled(as_given)
        if term.head.pos == "PROPN" and not term.plural:
            is_acronym = as_given.isupper() and as_given.isalpha()
            return Spelled(as_given + "s" * (is_acronym and "acronym-plurals" in self._words("traits")))
        return term.spelled(self.paradigms, new, _AGREEING)

    def _numbers(
        self, term: InflectingTerm, sentence: Sentence, head: int, attributes: Sequence[Attribute], site: Site, old: str
    ) -> list[str]:
        """The first in which the term exists is taken."""
        other = "Sing" if old == "Plur" else "Plur"
        first = attributes[-1].at if attributes else head
        is_counted = any(is_numeral(sentence, at) for at in range(first - 1, head))
        if is_counted or term.head.features.get("Number") == old == "Plur":
            return [old]
        if term.head.features.get("Number") == "Plur" and old == "Sing":
            is_one = any(
                one.readings[0].lemma in self._words("picking")
                or len(self.paradigms.paradigm(one.readings[0])) < len(CELLS)
                for one in attributes
            )
            return [old, other] if is_one else [other]
        is_collective = sentence.is_in(head, "collective") or sentence.is_in(head, "plural only")
        follows_source = (
            is_collective and site.plural == (other == "Plur") and term.head.lemma not in self._words("collective")
        )
        return [other, old] if follows_source and (attributes or other == "Plur") else [old, other]

    def _is_woman(self, sentence: Sentence, head: int) -> bool:
        word, declension = sentence.lower(head), self.paradigms.declension
        lemmas = (lemma for lemma in self.paradigms.lexicon.possible_lemmas(word) if lemma in self._words("persons"))
        return any(word in declension.agreeing(lemma)[1::2] for lemma in lemmas)


def noun_in(sentence: Sentence, phrase: Sequence[int]) -> int:
    """The head of a noun phrase is its first noun."""
    is_adjective = len(phrase) > 1 and any(
        form.lemma in sentence.words("prenominal") for form in sentence.adjectives(phrase[0])
    )
    return phrase[1] if is_adjective and sentence.is_noun(phrase[1]) and not sentence.is_noun(phrase[0]) else phrase[0]


def _doubt_of_noun(sentence: Sentence, head: int, attributes: Sequence[Attribute], site: Site) -> float | None:
    """None if the word cannot be a noun."""
    readings, doubt = sentence.readings(head), surprise(sentence.chance(head, "NOUN", "PROPN", "X", "SYM"))
    kinds = {form.pos for form in readings if not form.is_guess}
    takes_pronoun = any(form.features["VerbForm"] in ("Fin", "Inf") for form in sentence.verbs(head))
    has_article = any(
        one.chance == 1 and not (takes_pronoun and sentence.is_in(one.at, "clitics")) for one in attributes
    )
    if (sentence.is_in(head, "prepositions") or sentence.is_in(head, "adverbs")) and not has_article:
        return None
    if has_inner_capital(sentence.tree.tokens[head].text) or kinds == {"NOUN"}:
        return min(doubt, _PLAIN_NOUN)
    if kinds == {"VERB"} and not sentence.adjectives(head):
        if sentence.is_verb(head, "Inf", "Ger") and sentence.chance(head, "NOUN") < 0.5:
            return None
        # The dictionary lacks some nouns that are spelled like a verb's form.
        is_after_preposition = sentence.is_in(head - 1, "prepositions") and not sentence.is_verb(head, "Inf")
        if has_article or is_after_preposition:
            return min(doubt, 2 * _PLAIN_NOUN)
        return doubt if sentence.chance(head, "NOUN", "PROPN") > 0.8 and not sentence.determiners(head + 1) else None
    if has_article and not (sentence.adjectives(head) and sentence.is_noun(head + 1)):
        return min(doubt, _PLAIN_NOUN)
    if site.used_as == PartOfSpeech.VERB and "VERB" in kinds:
        return None
    return doubt if doubt < _NO_NOUN or not kinds else None


def _doubt_of_cell(
    sentence: Sentence, phrase: Sequence[int], head: int, attributes: Sequence[Attribute], site: Site, cell: Features
) -> float:
    forms = [form for form in sentence.readings(head) if form.pos == "NOUN"] or sentence.adjectives(head)
    doubt = _PARSER_WEIGHT * doubt_of_features(sentence.tree.tokens[head], cell)
    doubt += min((_doubt_of_spelling(form, cell) for form in forms), default=0.0)
    for attribute in attributes:
        if not (attribute.stands_apart or any(form.fits(cell) for form in attribute.readings)):
            doubt += _AGAINST_DETERMINER * attribute.chance**4
    is_beside = head < phrase[-1] or len(phrase) == 1
    if is_beside and not any(form.fits(cell) for form in sentence.adjectives(head + 1)):
        doubt += _AGAINST_ADJECTIVE * sentence.adjective_chance(head + 1)
    count = sentence.lower(phrase[0] - 1)
    if is_numeral(sentence, phrase[0] - 1) and count not in ("1", PLACEHOLDER) and not attributes:
        doubt += _AGAINST_ADJECTIVE * (cell["Number"] == "Sing")
    return doubt + _AGAINST_SOURCE * (site.plural == (cell["Number"] == "Sing"))


def _doubt_of_spelling(form: Form, cell: Features) -> float:
    misfits = [name for name, value in cell.items() if not form.fits({name: value})]
    return _AGAINST_GUESS * len(misfits) if form.is_guess else sum(_AGAINST_SPELLING[name] for name in misfits)
