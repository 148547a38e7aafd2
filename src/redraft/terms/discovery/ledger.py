"""All sightings of one language pair, kept on disk so that memory does not grow with the text."""

import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from redraft.core.errors import RedraftError
from redraft.terms.discovery.results import Place
from redraft.terms.discovery.sightings import Sighting

_SURELY_ENOUGH = 10_000
_COLUMNS = ", ".join(f'"{name}"' for name in Sighting._fields)


class Use(NamedTuple):
    """A sighting, and the number of its segment. One that `is_draft` is of MT that was reviewed afterwards."""

    segment: int
    is_draft: bool
    seen: Sighting


class Ledger:
    def __init__(self) -> None:
        # SQLite keeps 2 MB in memory, and the rest in a temporary file that has no name.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE segments (number INTEGER PRIMARY KEY, file, id, source, target, line)")
        self._database.execute(f"CREATE TABLE uses (segment, is_draft, {_COLUMNS})")
        weakref.finalize(self, self._database.close)
        self._insertion = f"INSERT INTO uses VALUES (?, ?{', ?' * len(Sighting._fields)})"
        self.segments, self.is_reviewed = 0, False

    def add(
        self, place: Place, source: str, target: str, seen: Sequence[Sighting], drafted: Sequence[Sighting] | None
    ) -> None:
        """`drafted` are the sightings in the MT of which `target` is the reviewed version."""
        self.segments += 1
        self.is_reviewed |= drafted is not None
        texts = (text.encode(errors="surrogatepass") for text in (place.file, place.segment, source, target))
        with _on_disk():
            row = (self.segments, *texts, place.line)
            self._database.execute("INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?)", row)
            for is_draft, sightings in enumerate((seen, drafted or ())):
                self._database.executemany(self._insertion, [(self.segments, is_draft, *one) for one in sightings])

    def has_enough(self) -> bool:
        """Whether any term occurs in two segments. A reviewer's single change says something too."""
        query = 'SELECT 1 FROM uses GROUP BY "key", pos HAVING MIN(segment) < MAX(segment) OR MAX(is_draft) LIMIT 1'
        with _on_disk():
            return self.segments > _SURELY_ENOUGH or bool(self._database.execute(query).fetchone())

    def terms(self) -> Iterator[list[Use]]:
        """The uses of each term, in the order of the text."""
        with _on_disk():
            rows = self._database.execute('SELECT * FROM uses ORDER BY "key", pos, rowid')
            for _, own in groupby(rows, lambda row: row[2:4]):
                yield [Use(row[0], row[1], Sighting._make(row[2:])) for row in own]

    def attribute_counts(self) -> dict[str, int]:
        """In how many segments each adjective describes a noun."""
        query = "SELECT attribute, COUNT(DISTINCT segment) FROM uses WHERE attribute != '' GROUP BY attribute"
        with _on_disk():
            return dict(self._database.execute(query))

    def usual_sources(self) -> dict[str, tuple[str, int]]:
        """For each rendering that recurs, the key of the term that it renders most often, and how often."""
        query = """
            SELECT target_parts, "key", MAX(count) FROM (
                SELECT target_parts, "key", COUNT(*) AS count FROM uses WHERE target != ''
                GROUP BY target_parts, "key" HAVING count > 1
            ) GROUP BY target_parts"""
        with _on_disk():
            return {parts: (key, count) for parts, key, count in self._database.execute(query)}

    def segment(self, number: int) -> tuple[Place, str, str]:
        query = "SELECT file, id, source, target, line FROM segments WHERE number = ?"
        *texts, line = self._database.execute(query, [number]).fetchone()
        file, identifier, source, target = (text.decode(errors="surrogatepass") for text in texts)
        return Place(file, identifier, line), source, target


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise RedraftError(f"a temporary file cannot be written: {error}; set TMPDIR to another folder") from error
