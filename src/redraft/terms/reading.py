"""What the models make of an excerpt. Each reading is made when it is first needed, since it costs a pass."""

from functools import lru_cache
from typing import NamedTuple

from redraft.core.ports import Aligner, Analyser, Ranker, WordAligner
from redraft.core.trees import Tree
from redraft.languages.language import Language
from redraft.terms.links import Links
from redraft.terms.matching import Matcher
from redraft.terms.weights import Weights


class Models(NamedTuple):
    """A `specialist` knows one pair better than the aligner does. It is slower, and so is asked only in doubt."""

    aligner: Aligner
    analyser: Analyser
    ranker: Ranker
    weights: Weights
    specialist: WordAligner | None = None


class Reader:
    def __init__(self, matcher: Matcher, models: Models) -> None:
        self.source_language, self.target_language = matcher.source_language, matcher.target_language
        self.aligner, self.weights, self._analyser = models.aligner, models.weights, models.analyser
        self.specialist = models.specialist
        self.links = lru_cache(maxsize=256)(self._links)

    def _links(self, source: str, draft: str) -> Links | None:
        source_parts = self.source_language.units(source, self._analyser)
        parts = self.target_language.units(draft, self._analyser)
        return Links(self.aligner, source, source_parts, draft, parts) if source_parts and parts else None

    def source_tree(self, source: str) -> Tree:
        return self._tree(source, self.source_language)

    def draft_tree(self, draft: str) -> Tree:
        return self._tree(draft, self.target_language)

    def _tree(self, text: str, language: Language) -> Tree:
        """It has no tokens if the analyser has not learnt the language."""
        is_learnt = language.code in self._analyser.languages
        return self._analyser.parse(text, language.code) if is_learnt else Tree(text, [])
