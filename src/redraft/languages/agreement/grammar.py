"""The `Grammar` of a language that has paradigms. A language overrides the steps in which it differs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Repair, Site
from redraft.core.spans import Span
from redraft.core.trees import Tree
from redraft.core.words import capitalise, fold, has_inner_capital
from redraft.languages.agreement.evidence import head_of, weighed
from redraft.languages.agreement.nouns import NounRepairs, Proposal
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.agreement.terms import InflectingTerm, Spelled
from redraft.languages.agreement.wording import Spot, Wording

_PARTS_OF_SPEECH = {
    "NOUN": PartOfSpeech.NOUN,
    "PROPN": PartOfSpeech.NOUN,
    "VERB": PartOfSpeech.VERB,
    "ADJ": PartOfSpeech.ADJECTIVE,
}
# A repair that is this doubtful, in nats, is not proposed.
_HOPELESS = 7.0


class AgreementGrammar(ABC):
    def __init__(self, code: str, analyser: Analyser, nouns: NounRepairs) -> None:
        self.code, self.analyser, self.nouns, self.paradigms = code, analyser, nouns, nouns.paradigms

    @abstractmethod
    def terms_of(self, entry: Entry) -> Sequence[InflectingTerm]:
        """Each way to read the target. One that has none, such as a name or an adverb, is put in as it is."""

    def mend_sounds(self, wording: Wording, left: Spot, right: Spot) -> None:  # noqa: B027
        """Elide, contract or choose a preposition's form, where one of two neighbours is edited."""

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        tree, repairs = self.analyser.parse(text, self.code), []
        for wording, term, penalty, choices in self.proposals(entry, tree, site):
            if penalty < _HOPELESS:
                wording.put(site.span, self.cased(entry, term.text, tree, site))
                for left, right in wording.neighbours_of_edits():
                    self.mend_sounds(wording, left, right)
                repairs.append(Repair(wording.changes(), penalty, choices, (*term.guessed, *wording.guessed)))
        return repairs

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        return _PARTS_OF_SPEECH.get(head_of(self.analyser.parse(text, self.code).within(span)).pos)

    def proposals(self, entry: Entry, tree: Tree, site: Site) -> Iterator[Proposal]:
        if not (terms := self.terms_of(entry)):
            yield from self.fixed_proposals(entry, tree, site)
        for term in terms:
            propose = self.nouns.proposals if term.head.pos in ("NOUN", "PROPN") else self.inflected_proposals
            yield from (one._replace(penalty=one.penalty + term.doubt) for one in propose(term, tree, site))

    def inflected_proposals(self, term: InflectingTerm, tree: Tree, site: Site) -> Iterator[Proposal]:
        """A verb or an adjective takes the old word's features."""
        head = head_of(tree.within(site.span))
        readings = [form for form in self.paradigms.readings(head.lower) if self.can_replace(term, form)]
        for old, doubt in weighed(head, readings):
            features = self.features_in_place(tree, site, old)
            if spelled := term.spelled(self.paradigms, features, (*self.nouns.inherent, *self.nouns.given)):
                yield Proposal(Wording(tree), spelled, doubt)

    def can_replace(self, term: InflectingTerm, old: Form) -> bool:
        is_participle = old.features.get("VerbForm") == "Part"
        return old.pos == term.head.pos or (term.head.pos == "ADJ" and is_participle)

    def features_in_place(self, tree: Tree, site: Site, old: Form) -> Features:
        """What the old word does not show, such as the gender of "verde", comes from the noun that it agrees with."""
        noun = tree.at(head_of(tree.within(site.span)).agrees_with)
        nouns = [form for form in self.paradigms.readings(noun.lower) if form.pos == "NOUN"] if noun else []
        if not (noun and nouns):
            return old.features
        return {**only(weighed(noun, nouns)[0][0].features, self.nouns.inherent), **old.features}

    def fixed_proposals(self, entry: Entry, tree: Tree, site: Site) -> Iterator[Proposal]:
        if head_of(tree.within(site.span)).pos not in ("VERB", "AUX"):
            yield Proposal(Wording(tree), Spelled(entry.target), 0.0)

    def cased(self, entry: Entry, term: str, tree: Tree, site: Site) -> str:
        """Capitals follow the draft, except in names and acronyms."""
        first = term.split()[0]
        if has_inner_capital(first):
            return term
        old = site.span.of(tree.text)
        is_acronym = has_inner_capital(old.split()[0]) and tree.lower(tree.within(site.span)[0].index - 1).isalnum()
        if old[0].isupper() and not is_acronym:
            return capitalise(term)
        # Some glossaries capitalise every entry.
        is_common_word = any(not form.is_guess and form.pos != "PROPN" for form in self.paradigms.readings(fold(first)))
        if is_common_word and entry.source[0].isupper() and entry.source != entry.target:
            return term[0].lower() + term[1:]
        return term
