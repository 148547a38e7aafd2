"""A sentence being rewritten word by word, which becomes changes to its text."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from redraft.core.spans import Change, Span
from redraft.core.trees import Token, Tree
from redraft.core.words import capitalise, cased_like, fold
from redraft.languages.agreement.paradigms import Form


@dataclass(slots=True, eq=False)
class Spot:
    """A word of the draft, and what now stands there: `text`, and then the `gap` before the next word.

    Words are changed one by one, so that the tags between them stay where they are. `form` is the reading that a
    grammar has settled on, which sound rules may need: "l'" shows no gender.
    """

    token: Token
    span: Span
    text: str
    gap: str
    is_edited: bool = False
    form: Form | None = None

    @property
    def lower(self) -> str:
        return fold(self.text)

    def rewrite(self, text: str) -> None:
        """With the old word's capital, and its kind of apostrophe."""
        if "’" in self.text:
            text = text.replace("'", "’")
        self.text, self.is_edited = cased_like(self.text, text), True


class Wording:
    def __init__(self, tree: Tree) -> None:
        self.tree, self.guessed = tree, list[str]()
        self.spots = [Spot(token, token.span, token.text, self._gap_after(token.span)) for token in tree]

    def spot_of(self, token: Token) -> Spot:
        return next(spot for spot in self.spots if spot.span.contains(token.span))

    def put(self, span: Span, text: str) -> Spot:
        """Replace a run of words, or a part of a word, by text that is spelled as it should be."""
        first, last = (self.spots.index(self.spot_of(self.tree.within(span)[at])) for at in (0, -1))
        whole, draft = Span(self.spots[first].span.start, self.spots[last].span.end), self.tree.text
        text = draft[whole.start : span.start] + text + draft[span.end : whole.end]
        if self.spots[first].text[:1].isupper() and draft[whole.start].islower():
            # It has the capital of a word that was removed.
            text = capitalise(text)
        self.spots[first : last + 1] = [Spot(self.spots[first].token, whole, text, self.spots[last].gap, True)]
        return self.spots[first]

    def remove(self, spot: Spot) -> None:
        """The word goes with one of its spaces. If it opened the sentence, the next word gets its capital."""
        index = self.spots.index(spot)
        if spot.gap and spot.text[:1].isupper() and index + 1 < len(self.spots):
            following = self.spots[index + 1]
            following.text = cased_like(spot.text, following.text)
        if not spot.gap and index and not spot.text.endswith(("'", "’")):
            self.spots[index - 1].gap = ""
        spot.text, spot.gap, spot.is_edited = "", "", True

    def neighbours_of_edits(self) -> Iterator[tuple[Spot, Spot]]:
        """Each two words in a row of which one is edited, from right to left. Sound rules apply only there."""
        spots = list(self.spots)
        present = [index for index, spot in enumerate(spots) if spot.text]
        for first, last in reversed(list(pairwise(present))):
            left, right = spots[first], spots[last]
            if left.text and right.text and any(spot.is_edited for spot in spots[first : last + 1]):
                yield left, right

    def changes(self) -> tuple[Change, ...]:
        changes = []
        for spot in self.spots:
            gap = self._gap_after(spot.span)
            if spot.gap != gap and not spot.gap and spot.text:
                changes.append(Change(Span(0, len(gap)).shifted(spot.span.end), ""))
            elif spot.gap != gap:
                changes.append(Change(Span(spot.span.start, spot.span.end + len(gap)), spot.text + spot.gap))
                continue
            if spot.text != spot.span.of(self.tree.text):
                changes.append(Change(spot.span, spot.text))
        return tuple(changes)

    def _gap_after(self, span: Span) -> str:
        rest = self.tree.text[span.end :]
        return rest[: len(rest) - len(rest.lstrip())]
