"""What discovery finds. Every term and rendering is in dictionary form."""

from dataclasses import dataclass
from typing import NamedTuple

from redraft.core.entries import Entry, Gender, PartOfSpeech
from redraft.core.language_tags import Languages
from redraft.core.spans import Span


class Place(NamedTuple):
    """Where a segment stands. `file` is empty for segments that came without one."""

    file: str
    segment: str
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Example:
    """A segment that uses a term. The spans are of the term and of its rendering, as they are inflected there."""

    source: str
    target: str
    source_span: Span
    target_span: Span
    place: Place


@dataclass(frozen=True, slots=True)
class ExtractedTerm:
    """A term with its commonest rendering, whose `gender` it has. A target equal to the source is a name.

    `count` is of the segments that have the term. `others` are its further renderings, the commonest first, and
    `forbidden` those that reviewers replaced.
    """

    source: str
    target: str
    pos: PartOfSpeech
    gender: Gender | None
    count: int
    others: tuple[str, ...]
    forbidden: tuple[str, ...]
    example: Example

    @property
    def entries(self) -> list[Entry]:
        """As a glossary has it: the target, and then each forbidden rendering."""
        forbidden = (Entry(self.source, target, self.pos, forbidden=True) for target in self.forbidden)
        return [Entry(self.source, self.target, self.pos, self.gender), *forbidden]


@dataclass(frozen=True, slots=True)
class Rendering:
    """One translation of one term, in `count` segments. It has the first `places` of those, and a few `examples`."""

    source: str
    target: str
    pos: PartOfSpeech
    gender: Gender | None
    count: int
    places: tuple[Place, ...]
    examples: tuple[Example, ...]

    @property
    def entry(self) -> Entry:
        return Entry(self.source, self.target, self.pos, self.gender)


@dataclass(frozen=True, slots=True)
class Inconsistency:
    """A source term with several renderings, the commonest first."""

    source: str
    pos: PartOfSpeech
    renderings: tuple[Rendering, ...]


@dataclass(frozen=True, slots=True)
class SharedTarget:
    """A target term that stands for several source terms. The `renderings` differ in their source."""

    target: str
    pos: PartOfSpeech
    renderings: tuple[Rendering, ...]


@dataclass(frozen=True, slots=True)
class Extraction:
    """The terms of one language pair, the best first. `segments` counts the translated ones that were read."""

    languages: Languages
    segments: int
    terms: tuple[ExtractedTerm, ...]


@dataclass(frozen=True, slots=True)
class Consistency:
    """The findings of one language pair, the worst first. `segments` counts the translated ones that were read."""

    languages: Languages
    segments: int
    terms: tuple[Inconsistency, ...]
    shared_targets: tuple[SharedTarget, ...]
