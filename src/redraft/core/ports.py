"""The four things that editing asks of models and languages, and the values that pass between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from redraft.core.arrays import Floats
from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.spans import Change, Span
from redraft.core.trees import Tree


class WordAligner(Protocol):
    def affinities(self, source: str, source_spans: Sequence[Span], draft: str, draft_spans: Sequence[Span]) -> Floats:
        """How well each stretch of the draft renders each of the source, from -1 to 1: [draft spans, source spans]."""


class Aligner(WordAligner, Protocol):
    def rough_affinities(self, source_words: Sequence[str], draft_words: Sequence[str]) -> Floats:
        """The same for words out of context, at almost no cost."""

    def likeness(self, one: str, other: str) -> float:
        """How close two texts are in meaning, from -1 to 1, whatever their languages."""


class Analyser(Protocol):
    @property
    def languages(self) -> Sequence[str]: ...

    def parse(self, text: str, language: str) -> Tree: ...


class Site(NamedTuple):
    """Where the draft renders a term, and what the source says about that use of it, as far as that is known.

    If the draft copies the term from the source, `untranslated` is the run of capitalised words copied with it.
    If the source has the term inside a compound, `compound` is what stands before and after it in that word.
    """

    span: Span
    plural: bool | None = None
    used_as: PartOfSpeech | None = None
    untranslated: Span | None = None
    compound: tuple[str, str] = ("", "")
    # As "file" does in "file list", where the singular says little about the number of files.
    modifies: bool = False


@dataclass(frozen=True, slots=True)
class Repair:
    """One grammatical way to put a term in. All offsets refer to the unrepaired draft.

    `penalty` is the grammar's doubt, in nats. Each of the `choices` concerns a distant word, such as a pronoun, that
    may have to follow the term; exactly one alternative of each is to be taken. `guessed` lists the forms in the
    changes that come from a rule, and that no dictionary confirms.
    """

    changes: tuple[Change, ...]
    penalty: float = 0.0
    choices: tuple[tuple["Repair", ...], ...] = ()
    guessed: tuple[str, ...] = ()


class Grammar(Protocol):
    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        """The grammatical ways to put the entry's target in the place of the site. There may be none."""

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None: ...


class Hint(NamedTuple):
    """A stretch of the source, and the target term that it is to become. `shown` adds what helps to inflect it."""

    span: Span
    target: str
    shown: str = ""


class Ranker(Protocol):
    def scorer(self, source: str, hints: Sequence[Hint]) -> Callable[[Sequence[str]], Floats]:
        """A function that says how good each of some translations is, in nats and up to a constant that they share."""
