"""The two questions that can be asked of a text once it is read."""

from collections.abc import Callable
from functools import cached_property

from redraft.core.language_tags import Languages
from redraft.core.words import token_key
from redraft.terms.discovery.consistency import inconsistencies, shared_targets
from redraft.terms.discovery.extraction import extracted_terms
from redraft.terms.discovery.ledger import Ledger
from redraft.terms.discovery.results import Consistency, Extraction
from redraft.terms.discovery.rivalry import Rivalry
from redraft.terms.discovery.tallies import Tally, tallies
from redraft.terms.discovery.termhood import Termhood
from redraft.terms.glossary import Glossary
from redraft.terms.matching import matcher_for


class Survey:
    """`rarity` is that of a word in general text, and `likeness` that of two texts' meanings."""

    def __init__(
        self, pair: Languages, ledger: Ledger, rarity: Callable[[str], float], likeness: Callable[[str, str], float]
    ) -> None:
        self.pair, self.ledger, self._likeness = pair, ledger, likeness
        self._termhood = Termhood(ledger, pair.codes.source, rarity)

    @cached_property
    def tallies(self) -> list[Tally]:
        return list(tallies(self.ledger))

    def extraction(self, glossary: Glossary, top: int | None) -> Extraction:
        """Without the terms that the glossary has, in whatever form."""
        matcher = matcher_for(self.pair)

        def lemmas(text: str) -> tuple[str, ...]:
            return tuple(map(matcher.source_language.morphology.lemma, token_key(text)))

        entered = {lemmas(entry.source) for entry in glossary if not entry.forbidden}

        def is_known(tally: Tally) -> bool:
            if not entered:
                return False
            found = (one for term in matcher.match(tally.source, [glossary.index]) for one in term.occurrences)
            return lemmas(tally.source) in entered or any(one.span.length == len(tally.source) for one in found)

        terms = extracted_terms(self.tallies, self.ledger, self._termhood, is_known, top)
        return Extraction(self.pair, self.ledger.segments, tuple(terms))

    def consistency(self, top: int | None) -> Consistency:
        rivalry = Rivalry(self.pair, self.tallies, self._termhood, self._likeness)
        terms = inconsistencies(self.tallies, self.ledger, self._termhood, rivalry, top)
        shared = shared_targets(self.tallies, self.ledger, self._termhood, top)
        return Consistency(self.pair, self.ledger.segments, tuple(terms), tuple(shared))
