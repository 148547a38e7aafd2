"""The `Grammar` of a Slavic language."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Repair, Site
from redraft.core.spans import Change, Span
from redraft.core.trees import Tree
from redraft.core.words import fold
from redraft.languages.agreement.grammar import AgreementGrammar
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.terms import InflectingTerm, Spelled
from redraft.languages.agreement.wording import Spot, Wording
from redraft.languages.slavic.lexicon.forms import is_adjectival, is_attribute
from redraft.languages.slavic.lexicon.term_reader import TermReader
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.sentence import QUOTES, Sentence
from redraft.languages.slavic.repairs.adjectives import adjective_proposals
from redraft.languages.slavic.repairs.nouns import SlavicNouns, after_its_noun
from redraft.languages.slavic.repairs.prepositions import preposition_before
from redraft.languages.slavic.repairs.verbs import SlavicVerbs

# Penalties, in nats.
_VERBAL_NOUN = 0.5
_NOUN_GONE = 3.0


class SlavicGrammar(AgreementGrammar):
    nouns: SlavicNouns

    def __init__(
        self, code: str, analyser: Analyser, terms: TermReader, nouns: SlavicNouns, verbs: SlavicVerbs
    ) -> None:
        super().__init__(code, analyser, nouns)
        self._terms, self._verbs, self._tables = terms, verbs, nouns.paradigms.tables

    def terms_of(self, entry: Entry) -> Sequence[Term]:
        return self._terms.terms_of(entry)

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        site = site._replace(span=self._widened(entry, self.analyser.parse(text, self.code), site.span))
        return _merged(super().repairs(entry, text, site))

    def _widened(self, entry: Entry, tree: Tree, span: Span) -> Span:
        """Over the words that the term brings itself, so that "тип налога" makes no "тип налога налога"."""
        words, inside = fold(entry.target).split(), tree.within(span)
        for step, edge, own in ((-1, inside[0], words[:-1]), (1, inside[-1], words[1:])):
            lemmas = {form.lemma for word in own for form in self.paradigms.readings(word)}
            token = tree.at(edge.index + step)
            while token and any(form.lemma in lemmas for form in self.paradigms.readings(token.lower)):
                if token.lower not in self._tables["prepositions"] or token.lower == words[0 if step < 0 else -1]:
                    span = Span(min(span.start, token.span.start), max(span.end, token.span.end))
                token = tree.at(token.index + step)
        return span

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        inside = Sentence(self.analyser.parse(text, self.code), self.nouns.paradigms, span).inside
        if any(word.is_verb for word in inside):
            return PartOfSpeech.VERB
        if any(word.is_noun for word in inside):
            return None if all(word.best.pos == "X" for word in inside) else PartOfSpeech.NOUN
        return PartOfSpeech.ADJECTIVE if inside[-1].best.pos == "ADJ" else None

    def inflected_proposals(self, term: InflectingTerm, tree: Tree, site: Site) -> Iterator[Proposal]:
        assert isinstance(term, Term)
        links = self.nouns.links_at(tree, site)
        if is_adjectival(term.head):
            yield from adjective_proposals(term, links)
            return
        yield from self._verbs.proposals(term, links)
        noun = self.nouns.head_among(links.sentence)
        if noun and noun.is_noun and noun.best.lemma.endswith(tuple(self._tables.words("verbal_noun_endings"))):
            yield from self._as_verbal_noun(
                term, tree, site, self.nouns.paradigms.dictionary.aspect_of_noun(noun.best.lemma)
            )

    def _as_verbal_noun(self, term: Term, tree: Tree, site: Site, aspect: str | None) -> Iterator[Proposal]:
        verbs = self._verbs.aspects.infinitives(term.head.lemma)
        verbs.sort(key=lambda verb: aspect not in (None, verb.features.get("Aspect")))
        lemmas = [noun for verb in verbs for noun in self.nouns.paradigms.dictionary.verbal_nouns(verb.lemma)]
        if lemmas and (noun := self._terms.verbal_noun(term, lemmas[0])):
            for proposal in self.nouns.proposals(noun, tree, site):
                yield proposal._replace(penalty=proposal.penalty + _VERBAL_NOUN)

    def fixed_proposals(self, entry: Entry, tree: Tree, site: Site) -> Iterator[Proposal]:
        """An adverb, or a phrase with a preposition."""
        sentence, wording = Sentence(tree, self.nouns.paradigms, site.span), Wording(tree)
        inside, term = sentence.inside, Spelled(entry.target)
        has_preposition = fold(entry.target.split()[0]) in self._tables["prepositions"]
        if any(word.is_verb for word in inside) and not sentence.is_label(inside[0]) and len(inside) < len(tree.tokens):
            return
        if all(is_attribute(word.best) for word in inside) and sentence.modified(inside[-1]):
            yield from after_its_noun(sentence, term) if has_preposition else ()
            return
        nouns = [word for word in inside if word.is_noun and word.best.pos != "X"]
        before = sentence[inside[0].index - 1]
        if has_preposition and sentence.is_preposition(before):
            wording.remove(wording.spot_of(sentence.token(before)))
        elif nouns and not (sentence.is_preposition(inside[0]) or sentence.is_label(nouns[0])):
            yield Proposal(wording, term, _NOUN_GONE * (len(inside) < len(tree.tokens)))
            return
        yield Proposal(wording, term, 0.0)

    def mend_sounds(self, wording: Wording, left: Spot, right: Spot) -> None:
        if left.text in QUOTES and (at := wording.spots.index(left)):
            left = wording.spots[at - 1]
        if left.lower in self._tables["prepositions"] and right.text[0].isalpha() and left.gap:
            spelled = preposition_before(self._tables, left.lower, right.lower)
            if spelled != left.lower:
                left.rewrite(spelled)


def _merged(repairs: Sequence[Repair]) -> list[Repair]:
    """Readings of the old word that lead to the same text add their chances up."""
    alike: dict[tuple[Change, ...], list[Repair]] = {}
    for repair in sorted(repairs, key=lambda repair: repair.penalty):
        alike.setdefault(repair.changes, []).append(repair)
    return [
        replace(group[0], penalty=max(-math.log(sum(math.exp(-repair.penalty) for repair in group)), 0.0))
        for group in alike.values()
    ]
