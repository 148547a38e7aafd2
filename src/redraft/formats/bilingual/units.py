"""A segment as a file holds it, and what editing asks of a file."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Protocol

from redraft.core.errors import RedraftError
from redraft.core.language_tags import Languages
from redraft.core.segments import OccurrenceResult, Protection, Result, Segment, TermResult
from redraft.core.spans import Span
from redraft.formats.fields import whole_number
from redraft.formats.splicing import STAND_IN


@dataclass(slots=True)
class LengthLimit:
    """Bounds on the characters, or the bytes in an encoding, of one target or of several together."""

    most: int | None
    least: int = 0
    encoding: str | None = None
    used: int = 0

    def measure(self, text: str) -> int:
        text = STAND_IN.sub("", text)
        return len(text.encode(self.encoding, "replace")) if self.encoding else len(text)

    def objection(self, growth: int) -> str | None:
        """A text that is out of bounds already may change, but not for the worse."""
        length = f"the edit would make the text {self.used + growth} {'bytes' if self.encoding else 'characters'} long"
        if growth > 0 and self.most is not None and self.used + growth > self.most:
            return f"{length}, and the length limit is {self.most}"
        if growth < 0 and self.used + growth < self.least:
            return f"{length}, and the least length is {self.least}"
        return None


def character_limit(most: str | None, draft: str) -> tuple[LengthLimit, ...]:
    """The limit of a single target, if `most` is a positive number."""
    return (LengthLimit(number, used=len(draft)),) if (number := whole_number(most)) else ()


@dataclass(frozen=True, slots=True)
class Unit(Segment):
    """In its texts one character stands in for each of the file's own tags, which the `_tags` spell out in order.

    `guard` takes a draft and an output, and says why the format forbids that edit, if it does.
    Each of the `inner_limits` bounds a part of the draft: some of the runs of text between its tags, by their numbers.
    `languages` is the pair that the segment names itself, as a JSON Lines record may.
    """

    id: str = ""
    line: int | None = None
    protections: tuple[Protection, ...] = ()
    limits: tuple[LengthLimit, ...] = ()
    source_tags: tuple[str, ...] = ()
    draft_tags: tuple[str, ...] = ()
    guard: Callable[[str, str], str | None] | None = None
    inner_limits: tuple[tuple[LengthLimit, frozenset[int]], ...] = ()
    languages: Languages | None = None

    def shown(self, term: TermResult) -> TermResult:
        """The result with its spans and its suggestion as they are once the tags are spelled out."""
        if not (self.source_tags or self.draft_tags):
            return term
        occurrences = tuple(
            OccurrenceResult(
                span_with_tags(one.source_span, self.source, self.source_tags),
                one.draft_span and span_with_tags(one.draft_span, self.draft, self.draft_tags),
                one.status,
            )
            for one in term.occurrences
        )
        suggestion = term.suggestion and with_tags(term.suggestion, self.draft_tags)
        return replace(term, suggestion=suggestion, occurrences=occurrences)

    def make_room(self, output: str) -> str | None:
        """Count an edit against the limits, or say why the file cannot take it."""
        if self.guard and (objection := self.guard(self.draft, output)):
            return objection
        growths = [(limit, limit.measure(output) - limit.measure(self.draft)) for limit in self.limits]
        for limit, runs in self.inner_limits:
            growths.append((limit, limit.measure(_part(output, runs)) - limit.measure(_part(self.draft, runs))))
        if objection := next(filter(None, (limit.objection(growth) for limit, growth in growths)), None):
            return objection
        for limit, growth in growths:
            limit.used += growth
        return None


def _part(text: str, runs: frozenset[int]) -> str:
    return "".join(run for number, run in enumerate(STAND_IN.split(text)) if number in runs)


def with_tags(text: str, tags: Sequence[str]) -> str:
    """The text with the tags in the place of their stand-ins."""
    remaining = iter(tags)
    return STAND_IN.sub(lambda match: next(remaining, match[0]), text) if tags else text


def span_with_tags(span: Span, text: str, tags: Sequence[str]) -> Span:
    """Where a stretch of the text lies once the tags are spelled out."""
    return Span(*(len(with_tags(text[:offset], tags)) for offset in span))


class Document(Protocol):
    """Unless it `names_target`, its target language is the run's, or the default."""

    languages: Languages
    names_target: bool

    def pairs(self) -> list[Languages | None]:
        """Each value of `languages` among the segments."""

    def segments(self) -> Iterator[Unit]: ...

    def render(self, results: Iterable[Result]) -> Iterator[bytes]:
        """The edited file, given one result for each segment."""


def distinct_units(document: Document) -> Iterator[Unit]:
    """The segments, with a count after each id that the file has used before."""
    # SQLite keeps 2 MB of the ids in memory, and the rest in a temporary file that has no name.
    with closing(sqlite3.connect("", check_same_thread=False)) as ids:
        ids.execute("CREATE TABLE used (id BLOB PRIMARY KEY, count INTEGER) WITHOUT ROWID")
        try:
            for unit in document.segments():
                key = [unit.id.encode(errors="surrogatepass")]
                if ids.execute("INSERT OR IGNORE INTO used VALUES (?, 1)", key).rowcount:
                    yield unit
                else:
                    ids.execute("UPDATE used SET count = count + 1 WHERE id = ?", key)
                    [count] = ids.execute("SELECT count FROM used WHERE id = ?", key).fetchone()
                    yield replace(unit, id=f"{unit.id} ({count})")
        except sqlite3.OperationalError as error:
            raise RedraftError(f"a temporary file cannot be written: {error}; set TMPDIR to another folder") from error
