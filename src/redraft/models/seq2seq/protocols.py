"""What editing asks of a model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from redraft.core.arrays import Floats
from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.core.words import Word

Pieces = tuple[int, ...]


class Choices(NamedTuple):
    """For each of some prefixes, the likeliest next piece. `behind[prefix, n]` is its lead over the nth of a draft."""

    best: list[int]
    behind: Floats


class ScorerState(Protocol):
    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        """For each prefix of an output, a row with the log probability of every next piece."""

    def next_choices(self, prefixes: Sequence[Pieces], draft: Pieces) -> Choices:
        """What greedy search needs of those rows. A model may have a quicker way to it."""
        rows = self.next_log_probs(prefixes)
        return Choices(rows.argmax(axis=1).tolist(), rows.max(axis=1, keepdims=True) - rows[:, draft])


class Alignment(NamedTuple):
    """`weights[d, s]` is the share of draft piece d that translates source piece s."""

    source_spans: list[Span]
    draft_spans: list[Span]
    weights: Floats


class Model(Protocol):
    """A left-to-right model that can also say which words of a draft translate which words of the source."""

    def start(self, source: str, hints: Sequence[Hint] = (), draft: str | None = None) -> ScorerState:
        """Without the draft it scores translations, and with it post-edits."""

    def pieces(self, text: str) -> Pieces:
        """A whole output as the scorer sees it, up to and with the end piece."""

    def align(self, source: str, draft: str) -> Alignment: ...


class PostEditor(Protocol):
    """A model with its way of decoding."""

    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        """Its raw output, or None if it derails. A kind that can force terms puts the `forced` ones in."""

    def words(self, text: str) -> list[Word]:
        """The words of a draft, spelled as the model would write them back."""
