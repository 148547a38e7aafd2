"""The glossaries that clients make, in one SQLite file."""

import sqlite3
import uuid
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.formats.limits import MEGABYTE
from redraft.server.gateway.entries import as_tsv, from_tsv

FORMAT_VERSION = 1
# "RDGL", which tells this file from another program's.
_APPLICATION_ID = 0x5244474C
_TABLES = (
    "CREATE TABLE glossaries (id TEXT PRIMARY KEY, name TEXT NOT NULL, created TEXT NOT NULL)",
    """CREATE TABLE dictionaries (
        glossary TEXT NOT NULL REFERENCES glossaries ON DELETE CASCADE,
        source TEXT NOT NULL, target TEXT NOT NULL, size INTEGER NOT NULL, entries TEXT NOT NULL,
        PRIMARY KEY (glossary, source, target))""",
)
_ONE_DICTIONARY = "FROM dictionaries WHERE glossary = ? AND source = ? AND target = ?"
_SECONDS_FOR_LOCK = 30
# These limits and the status are DeepL's.
_MOST_GLOSSARIES, _LARGEST_DICTIONARY, _QUOTA_EXCEEDED = 1000, 10 * MEGABYTE, 456

Dictionaries = Mapping[Languages, Mapping[str, str]]


class Stored(NamedTuple):
    """`sizes` has the number of entries in each of a glossary's dictionaries."""

    id: str
    name: str
    created: str
    sizes: dict[Languages, int]


class Store:
    """Each call is one transaction, on a connection of its own. So threads and servers may share the file."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with self._transaction(writes=True) as database:
                self._prepare(database)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(path, f"cannot hold glossaries: {cause}; name another with --glossary-store") from error

    def _prepare(self, database: sqlite3.Connection) -> None:
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            marks = f"PRAGMA application_id = {_APPLICATION_ID}", f"PRAGMA user_version = {FORMAT_VERSION}"
            for statement in (*_TABLES, *marks):
                database.execute(statement)
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is another program's database")
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
            raise InputError(self._path, f"has format {version}, which a later release wrote; upgrade redraft")

    def all(self) -> list[Stored]:
        """The oldest first."""
        with self._transaction() as database:
            rows = database.execute("SELECT id FROM glossaries ORDER BY rowid").fetchall()
            return [_found(database, glossary) for (glossary,) in rows]

    def get(self, glossary: str) -> Stored:
        with self._transaction() as database:
            return _found(database, glossary)

    def entries(self, glossary: str, pair: Languages) -> str | None:
        """As TSV, or None if the glossary lacks the pair."""
        with self._transaction() as database:
            return _entries(database, _found(database, glossary).id, pair)

    def create(self, name: str, dictionaries: Dictionaries) -> Stored:
        glossary, now = str(uuid.uuid4()), datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        with self._transaction(writes=True) as database:
            if database.execute("SELECT count(*) FROM glossaries").fetchone()[0] >= _MOST_GLOSSARIES:
                raise HTTPException(_QUOTA_EXCEEDED, f"too many glossaries: the limit is {_MOST_GLOSSARIES}")
            database.execute("INSERT INTO glossaries VALUES (?, ?, ?)", (glossary, name, now))
            for pair, entries in dictionaries.items():
                _put(database, glossary, pair, entries)
            return _found(database, glossary)

    def update(self, glossary: str, name: str | None, dictionaries: Dictionaries, merges: bool) -> Stored:
        """If it `merges`, the old entries stay, except those with the source of a new one."""
        with self._transaction(writes=True) as database:
            old = _found(database, glossary)
            database.execute("UPDATE glossaries SET name = ? WHERE id = ?", (name or old.name, old.id))
            for pair, entries in dictionaries.items():
                kept = from_tsv(_entries(database, old.id, pair) or "") if merges else ()
                _put(database, old.id, pair, {**dict(kept), **entries})
            return _found(database, glossary)

    def delete(self, glossary: str) -> None:
        with self._transaction(writes=True) as database:
            database.execute("DELETE FROM glossaries WHERE id = ?", (_found(database, glossary).id,))

    def delete_dictionary(self, glossary: str, pair: Languages) -> None:
        with self._transaction(writes=True) as database:
            if not database.execute(f"DELETE {_ONE_DICTIONARY}", (_found(database, glossary).id, *pair)).rowcount:
                raise no_dictionary(404, pair)

    @contextmanager
    def _transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, _SECONDS_FOR_LOCK, isolation_level=None)) as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield database


def no_dictionary(status: int, pair: Languages) -> HTTPException:
    return HTTPException(status, f"the glossary has no dictionary for {pair}")


def _found(database: sqlite3.Connection, glossary: str) -> Stored:
    try:
        glossary = str(uuid.UUID(glossary))
    except ValueError as error:
        raise HTTPException(400, "the glossary's id is not valid") from error
    if not (row := database.execute("SELECT name, created FROM glossaries WHERE id = ?", (glossary,)).fetchone()):
        raise HTTPException(404, "there is no glossary with this id")
    sizes = database.execute("SELECT source, target, size FROM dictionaries WHERE glossary = ?", (glossary,))
    return Stored(glossary, row[0], row[1], {Languages(source, target): size for source, target, size in sizes})


def _entries(database: sqlite3.Connection, glossary: str, pair: Languages) -> str | None:
    row = database.execute(f"SELECT entries {_ONE_DICTIONARY}", (glossary, *pair)).fetchone()
    return row[0] if row else None


def _put(database: sqlite3.Connection, glossary: str, pair: Languages, entries: Mapping[str, str]) -> None:
    if len((tsv := as_tsv(entries)).encode()) > _LARGEST_DICTIONARY:
        raise HTTPException(413, f"the entries for {pair} are over the limit of {_LARGEST_DICTIONARY // MEGABYTE} MiB")
    database.execute("REPLACE INTO dictionaries VALUES (?, ?, ?, ?, ?)", (glossary, *pair, len(entries), tsv))
