"""The `Grammar` of a Romance language."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from redraft.core.entries import Entry
from redraft.core.ports import Analyser, Repair, Site
from redraft.core.trees import Tree
from redraft.core.words import fold, has_inner_capital
from redraft.languages.agreement.grammar import AgreementGrammar
from redraft.languages.agreement.nouns import Proposal
from redraft.languages.agreement.terms import InflectingTerm, Spelled
from redraft.languages.agreement.wording import Spot, Wording
from redraft.languages.romance.adjectives import adjective_proposals, agreement_at, placed
from redraft.languages.romance.attributes import attributes_before
from redraft.languages.romance.conversions import Conversions
from redraft.languages.romance.nouns import RomanceNouns
from redraft.languages.romance.paradigms import RomanceParadigms
from redraft.languages.romance.sentence import Sentence
from redraft.languages.romance.sites import fitted
from redraft.languages.romance.sounds import Sounds, with_apostrophes_of
from redraft.languages.romance.targets import VerbTerm
from redraft.languages.romance.verbs import verb_proposals

# In nats.
_PHRASE_FOR_NOUN = 1.5


class RomanceGrammar(AgreementGrammar):
    paradigms: RomanceParadigms

    def __init__(
        self,
        code: str,
        analyser: Analyser,
        paradigms: RomanceParadigms,
        sounds: Sounds,
        terms: Callable[[Entry], Sequence[InflectingTerm]],
    ) -> None:
        self._sentence = lru_cache(maxsize=16)(lambda text: Sentence(analyser.parse(text, code), paradigms, sounds))
        super().__init__(code, analyser, RomanceNouns(paradigms, self._sentence))
        self._sounds, self._terms = sounds, terms

    def terms_of(self, entry: Entry) -> Sequence[InflectingTerm]:
        return self._terms(entry)

    def mend_sounds(self, wording: Wording, left: Spot, right: Spot) -> None:
        self._sounds.mend(wording, left, right)

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        span = fitted(self._sentence(text), site.span, entry)
        return super().repairs(entry, text, site._replace(span=span)) if span else []

    def proposals(self, entry: Entry, tree: Tree, site: Site) -> Iterator[Proposal]:
        conversions = Conversions(self._sentence(tree.text), site)
        if idioms := list(conversions.of_idiom(self.terms_of(entry))):
            yield from idioms
        else:
            yield from super().proposals(entry, tree, site)
            yield from conversions.proposals(self.terms_of(entry))

    def inflected_proposals(self, term: InflectingTerm, tree: Tree, site: Site) -> Iterator[Proposal]:
        if isinstance(term, VerbTerm):
            return verb_proposals(term, self._sentence(tree.text), site)
        return adjective_proposals(term, self._sentence(tree.text), site)

    def fixed_proposals(self, entry: Entry, tree: Tree, site: Site) -> Iterator[Proposal]:
        """An adverb, or a phrase such as "por defecto"."""
        sentence, phrase = self._sentence(tree.text), [token.index for token in tree.within(site.span)]
        head = phrase[0]
        if sentence.adjective_chance(head) > 0.5 and not sentence.is_perfect_with_have(head):
            features, _ = agreement_at(sentence, head, sentence.adjectives(head))
            yield placed(sentence, phrase, Spelled(entry.target), features, may_precede=False)
        elif not sentence.is_verb(head) and not attributes_before(sentence, head):
            wording = Wording(tree)
            if sentence.is_in(head - 1, "prepositions") and self._sounds.parts(fold(entry.target).split()[0])[0]:
                wording.remove(wording.spots[head - 1])
            yield Proposal(wording, Spelled(entry.target), _PHRASE_FOR_NOUN * sentence.is_noun(head))

    def cased(self, entry: Entry, term: str, tree: Tree, site: Site) -> str:
        """A glossary's capital on a common word is not the sentence's."""
        first, *rest = term.split()
        is_common = self.paradigms.is_known(fold(first)) and fold(first) not in self.paradigms.tables.words(
            "capitalised"
        )
        is_name = entry.case_sensitive or entry.source == entry.target or not " ".join(["a", *rest]).islower()
        if is_common and not (is_name or has_inner_capital(first)):
            term = term[0].lower() + term[1:]
        return with_apostrophes_of(tree.text, super().cased(entry, term, tree, site))
