"""Finding words inside compounds that are written as one word."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.languages.forms import FormFinder, Inflection

_SHORTEST_PART = 3
_LONGEST_WORD = 80


class Piece(NamedTuple):
    """A stretch of a compound that is a form of a headword."""

    span: Span
    headword: str
    inflection: Inflection


@dataclass(frozen=True, slots=True)
class Compounding:
    """How a language joins words. Both tests get lower-case text: what is left of a compound beside a part.

    `links` has each ending that a part may have before the next one, with the endings of the headword that it stands
    for. Unless compounds are `regular`, as English ones are not, a part need not mean what it means alone.
    """

    may_open: Callable[[str], bool]
    may_close: Callable[[str], bool]
    links: Mapping[str, tuple[str, ...]]
    is_regular: bool = True
    # Whether a word may come apart at an offset, if the language can tell that from the whole word.
    parts_at: Callable[[str, int], bool] = lambda word, offset: True

    def pieces(self, word: str, forms: FormFinder, headwords: Container[str]) -> list[Piece]:
        if not (2 * _SHORTEST_PART <= len(word) <= _LONGEST_WORD and word.isalpha()):
            return []
        found: list[Piece] = []
        for start in (0, *range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)):
            if start and not self.may_open(word[:start]):
                continue
            found += self._modifiers(word, start, headwords)
            heads = forms(word[start:]) if start else {}
            found += [Piece(Span(start, len(word)), *head) for head in heads.items() if head[0] in headwords]
        inner_edges = ((piece, set(piece.span) - {0, len(word)}) for piece in found)
        return [piece for piece, edges in inner_edges if all(self.parts_at(word, edge) for edge in edges)]

    def _modifiers(self, word: str, start: int, headwords: Container[str]) -> Iterator[Piece]:
        for end in range(start + _SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            part = word[start:end]
            for link, endings in self.links.items():
                if part.endswith(link) and len(stem := part.removesuffix(link)) >= _SHORTEST_PART:
                    for headword in (stem + ending for ending in endings):
                        if headword in headwords and self.may_close(word[end:]):
                            yield Piece(Span(start, end), headword, Inflection.NONE)
