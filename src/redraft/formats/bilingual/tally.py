"""Counting names in bounded memory."""

import sqlite3

from redraft.core.errors import RedraftError


class Tally:
    """SQLite keeps 2 MB of it in memory, and the rest in a temporary file that has no name."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE tally (name BLOB PRIMARY KEY, count INTEGER) WITHOUT ROWID")

    def add(self, name: str) -> int:
        """How often the name has come, this time included."""
        key, execute = (name.encode(errors="surrogatepass"),), self._database.execute
        try:
            if execute("INSERT OR IGNORE INTO tally VALUES (?, 1)", key).rowcount:
                return 1
            execute("UPDATE tally SET count = count + 1 WHERE name = ?", key)
            return int(execute("SELECT count FROM tally WHERE name = ?", key).fetchone()[0])
        except sqlite3.OperationalError as error:
            raise RedraftError(f"a temporary file cannot be written: {error}; set TMPDIR to another folder") from error

    def close(self) -> None:
        self._database.close()
