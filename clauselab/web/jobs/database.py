"""The SQLite file that the server and its workers share, and the history of its schema."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from clauselab.errors import ClauselabError

MIGRATIONS = (
    """
    CREATE TABLE jobs (
        id TEXT PRIMARY KEY,
        title TEXT NOT NULL,
        options TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'queued',
        error TEXT,
        created REAL NOT NULL,
        served REAL NOT NULL DEFAULT 0,
        seconds REAL NOT NULL DEFAULT 0,
        cost REAL NOT NULL DEFAULT 0,
        skipped TEXT NOT NULL,
        search TEXT NOT NULL
    );
    CREATE INDEX jobs_by_age ON jobs (created);
    CREATE TABLE files (
        job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
        number INTEGER NOT NULL,
        name TEXT NOT NULL,
        suffix TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'queued',
        stage TEXT,
        error TEXT,
        digest TEXT,
        summary TEXT,
        PRIMARY KEY (job, number)
    );
    CREATE INDEX files_by_state ON files (job, state, number)
    """,
    """
    CREATE TABLE corrections (
        digest TEXT NOT NULL,
        key TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (digest, key)
    );
    CREATE INDEX files_by_digest ON files (digest)
    """,
)
"""Only ever add to the end. `PRAGMA user_version` counts those that a database has had."""


class Database:
    """A connection for each thread."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._local = threading.local()

    def execute(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and one writer at a time. An inner one joins the outer."""
        if self._connection.in_transaction:
            yield
            return
        self.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def migrate(self, migrations: Sequence[str] = MIGRATIONS) -> None:
        try:
            self.execute("PRAGMA journal_mode = WAL")
            with self.transaction():
                (version,) = self.execute("PRAGMA user_version")[0]
                if version > len(migrations):
                    raise ClauselabError(
                        f"{self._path} is from a newer clauselab; upgrade this one"
                    )
                for migration in migrations[version:]:
                    for statement in migration.split(";"):
                        self.execute(statement)
                self.execute(f"PRAGMA user_version = {len(migrations)}")
        except sqlite3.DatabaseError as error:
            raise ClauselabError(f"{self._path} cannot be opened: {error}") from error

    def scrub(self) -> None:
        """Deleted rows are overwritten in the database, but would linger in its log."""
        self.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            opened = sqlite3.connect(self._path, timeout=30, isolation_level=None)
            opened.row_factory = sqlite3.Row
            for setting in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
                opened.execute(f"PRAGMA {setting}")
            self._local.connection = opened
        connection: sqlite3.Connection = self._local.connection
        return connection
