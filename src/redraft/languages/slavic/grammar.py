"""The `Grammar` of a Slavic language: which kind of repair a term needs at a site."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Repair, Site
from redraft.core.spans import Change, Span
from redraft.core.trees import Token, Tree
from redraft.core.words import fold
from redraft.languages.agreement.grammar import AgreementGrammar
from redraft.languages.agreement.nouns import NounRepairs, Proposal
from redraft.languages.agreement.terms import Spelled
from redraft.languages.agreement.wording import Spot, Wording
from redraft.languages.slavic.lexicon.forms import NOUNS, is_adjectival, is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.term_reader import TermReader
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.cases import CaseReader
from redraft.languages.slavic.reading.links import Links
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.syntax import LESS_USUAL, UNLIKELY, Syntax
from redraft.languages.slavic.reading.words import QUOTES
from redraft.languages.slavic.repairs.adjectives import adjective_proposals
from redraft.languages.slavic.repairs.conversions import (
    adjective_for_noun,
    after_its_noun,
    as_entered,
    noun_for_adjective,
    noun_for_verb,
    stands_alone,
)
from redraft.languages.slavic.repairs.nouns import NounReplacer, head_at_site
from redraft.languages.slavic.repairs.prepositions import preposition_before
from redraft.languages.slavic.repairs.verbs import SlavicVerbs


class SlavicGrammar(AgreementGrammar):
    paradigms: SlavicParadigms

    def __init__(self, code: str, analyser: Analyser, terms: TermReader, syntax: Syntax, verbs: SlavicVerbs) -> None:
        super().__init__(code, analyser, NounRepairs(verbs.paradigms))
        self._terms, self._syntax, self._verbs, self._tables = terms, syntax, verbs, verbs.paradigms.tables

    def terms_of(self, entry: Entry) -> Sequence[Term]:
        return self._terms.terms_of(entry)

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        site = site._replace(span=self._widened(entry, self.analyser.parse(text, self.code), site.span))
        return _merged(super().repairs(entry, text, site))

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        inside = Sentence(self.analyser.parse(text, self.code), self.paradigms, span).inside
        if any(word.is_verb for word in inside):
            return PartOfSpeech.VERB
        if any(word.is_noun for word in inside):
            return None if all(word.is_foreign for word in inside) else PartOfSpeech.NOUN
        return PartOfSpeech.ADJECTIVE if inside[-1].best.pos == "ADJ" else None

    def proposals(self, entry: Entry, tree: Tree, site: Site) -> Iterator[Proposal]:
        links = Links(CaseReader(Sentence(tree, self.paradigms, site.span), self._syntax, site.plural))
        if not (terms := self.terms_of(entry)):
            yield from self._invariable(entry, links)
        for term in terms:
            if term.head.pos in NOUNS:
                proposals = self._noun(term, links, site.plural)
            elif is_adjectival(term.head):
                proposals = self._adjective(term, links)
            else:
                proposals = self._verb(term, links, site.plural)
            yield from (proposal._replace(penalty=proposal.penalty + term.doubt) for proposal in proposals)

    def mend_sounds(self, wording: Wording, left: Spot, right: Spot) -> None:
        if left.text in QUOTES and (at := wording.spots.index(left)):
            left = wording.spots[at - 1]
        if left.lower in self._tables["prepositions"] and right.text[0].isalpha() and left.gap:
            spelled = preposition_before(self._tables, left.lower, right.lower)
            if spelled != left.lower:
                left.rewrite(spelled)

    def _noun(self, term: Term, links: Links, plural: bool | None) -> Iterator[Proposal]:
        sentence = links.sentence
        noun, last = head_at_site(sentence), sentence.inside[-1]
        # "выходной" is a noun too, but not in "выходной столбец".
        head = sentence.modified(last) if last.is_attribute else None
        is_modifier = head and last.agrees_with(head)
        if noun and (noun.is_noun or not is_modifier):
            yield from NounReplacer(term, links, plural).proposals(noun)
        if all(word.is_attribute for word in sentence.inside):
            yield from noun_for_adjective(term, links, plural)
        elif len(sentence.inside) == 1 and not last.is_noun:
            yield from noun_for_verb(term, links)

    def _adjective(self, term: Term, links: Links) -> Iterator[Proposal]:
        sentence, word = links.sentence, links.sentence.inside[-1]
        if any(other.is_noun or other.is_verb for other in sentence.inside[:-1]):
            return
        # The name of a status is entered in the form that it always has: "Отложено".
        is_name = term.head.text != term.head.lemma and not is_attribute(term.head)
        if (is_name or word.is_foreign) and stands_alone(sentence) and not sentence.modified(word):
            yield as_entered(term, sentence)
            return
        yield from adjective_proposals(term, links)
        if word.is_noun and len(sentence.inside) == 1:
            yield from adjective_for_noun(term, links)

    def _verb(self, term: Term, links: Links, plural: bool | None) -> Iterator[Proposal]:
        sentence, dictionary = links.sentence, self.paradigms.dictionary
        yield from self._verbs.proposals(term, links)
        if not ((noun := head_at_site(sentence)) and noun.is_noun):
            return
        is_action = self._tables.ends(noun.best.lemma, "verbal_noun_endings")
        is_whole = len(sentence.inside) == 1 and not (sentence.after(noun).is_noun or sentence.modifiers(noun)[1:])
        if stands_alone(sentence) and (noun.is_foreign or (is_action and is_whole)):
            yield as_entered(term, sentence, LESS_USUAL * (not noun.is_foreign))
        elif is_action:
            aspect = dictionary.aspect_of_noun(noun.best.lemma)
            verbs = self._verbs.aspects.infinitives(term.head.lemma)
            verbs.sort(key=lambda verb: aspect not in (None, verb.features.get("Aspect")))
            lemmas = [lemma for verb in verbs for lemma in dictionary.verbal_nouns(verb.lemma)]
            if lemmas and (verbal_noun := self._terms.verbal_noun(term, lemmas[0])):
                for proposal in NounReplacer(verbal_noun, links, plural).proposals(noun):
                    yield proposal._replace(penalty=proposal.penalty + LESS_USUAL)

    def _invariable(self, entry: Entry, links: Links) -> Iterator[Proposal]:
        """An adverb, or a phrase with a preposition."""
        sentence, inside, term = links.sentence, links.sentence.inside, Spelled(entry.target)
        if inside[-1].is_attribute and sentence.modified(inside[-1]):
            if self._opens_with_preposition(entry) and all(word.is_attribute for word in inside):
                yield from after_its_noun(links, term)
        elif stands_alone(sentence):
            yield Proposal(Wording(sentence.tree), term, 0.0)
        elif not any(word.is_verb for word in inside):
            loses_noun = any(word.is_noun and not word.is_foreign for word in inside) and not inside[0].is_preposition
            yield Proposal(Wording(sentence.tree), term, UNLIKELY * loses_noun)

    def _opens_with_preposition(self, entry: Entry) -> bool:
        return fold(entry.target).split()[0] in self._tables["prepositions"]

    def _widened(self, entry: Entry, tree: Tree, span: Span) -> Span:
        """Over the words that the term brings itself, so that "тип налога" makes no "тип налога налога"."""
        words, inside = fold(entry.target).split(), tree.within(span)
        if self._opens_with_preposition(entry):
            # It takes the place of a noun's preposition, but an adjective leaves that to its noun.
            before = tree.at(inside[0].index - 1)
            is_noun = any(token.pos in NOUNS for token in inside)
            if before and before.lower in self._tables["prepositions"] and is_noun:
                span = Span(before.span.start, span.end)
        elif earlier := self._repeated(reversed(tree.tokens[: inside[0].index]), words[:-1]):
            span = Span(earlier.span.start, span.end)
        later = self._repeated(tree.tokens[inside[-1].index + 1 :], words[1:])
        return Span(span.start, later.span.end) if later else span

    def _repeated(self, tokens: Iterable[Token], words: Sequence[str]) -> Token | None:
        """The last of the first tokens that are forms of these words. A preposition counts only before another."""
        lemmas = {form.lemma for word in words for form in self.paradigms.readings(word)}
        run = takewhile(
            lambda token: any(form.lemma in lemmas for form in self.paradigms.readings(token.lower)), tokens
        )
        return next((token for token in reversed(list(run)) if token.lower not in self._tables["prepositions"]), None)


def _merged(repairs: Sequence[Repair]) -> list[Repair]:
    """Readings of the old word that lead to the same text add their chances up."""
    alike: dict[tuple[Change, ...], list[Repair]] = {}
    for repair in sorted(repairs, key=lambda repair: repair.penalty):
        alike.setdefault(repair.changes, []).append(repair)
    return [
        replace(group[0], penalty=max(0.0, -math.log(sum(math.exp(-repair.penalty) for repair in group))))
        for group in alike.values()
    ]
