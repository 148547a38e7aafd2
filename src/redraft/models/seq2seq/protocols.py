"""What editing asks of a model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from redraft.core.arrays import Floats
from redraft.core.spans import Span
from redraft.core.words import Word

Pieces = tuple[int, ...]


class Hint(NamedTuple):
    """A stretch of the source, and the target term that it is to become. `shown` adds what helps to inflect it."""

    span: Span
    target: str
    shown: str = ""


class ScorerState(Protocol):
    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        """For each prefix of an output, a row with the log probability of every next piece."""


class Scorer(Protocol):
    """A left-to-right model. Without the draft it scores translations, and with it post-edits."""

    def start(self, source: str, hints: Sequence[Hint] = (), draft: str | None = None) -> ScorerState: ...


class Alignment(NamedTuple):
    """`weights[d, s]` is the share of draft piece d that translates source piece s."""

    source_spans: list[Span]
    draft_spans: list[Span]
    weights: Floats


class Model(Scorer, Protocol):
    """A scorer that can also say which words of a draft translate which words of the source."""

    def pieces(self, text: str) -> Pieces:
        """A whole output as the scorer sees it, up to and with the end piece."""

    def align(self, source: str, draft: str) -> Alignment: ...


class RefinerState(Protocol):
    """A model that edits a sequence in parallel. Each method returns rows of scores. None is a placeholder."""

    def deletions(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each piece: to keep it, and to delete it."""

    def insertions(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each gap, the outer two included: for every number of placeholders."""

    def fillings(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each placeholder: for every piece."""


class PostEditor(Protocol):
    """A model with its way of decoding."""

    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        """Its raw output, or None if it derails. A kind that can force terms puts the `forced` ones in."""

    def words(self, text: str) -> list[Word]:
        """The words of a draft, spelled as the model would write them back."""


class Option(NamedTuple):
    """An output, and what it scores on each feature that has a weight."""

    text: str
    features: tuple[float, ...]


class Weighing(PostEditor, Protocol):
    def options(self, source: str, hints: Sequence[Hint], draft: str) -> list[Option]:
        """Its best output and some rivals, for tuning its weights."""
