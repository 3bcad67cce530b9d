"""Jobs: their rows in the database, and their folders."""

import json
import secrets
import shutil
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from clauselab.documents.text import fold
from clauselab.errors import UsageError
from clauselab.web.errors import NotFoundError
from clauselab.web.jobs.database import Database
from clauselab.web.jobs.job import File, Job, Options, State

DATABASE, LOCK = "workbench.db", "workbench.lock"
ACTIVE = "state IN ('queued', 'running')"
JOBS = """
    SELECT id, title, options, state, error, created, seconds, cost,
        (SELECT count(*) FROM files WHERE job = id) AS total,
        (SELECT count(*) FROM files WHERE job = id AND state = 'done') AS done,
        (SELECT count(*) FROM files WHERE job = id AND state = 'failed') AS failed,
        (SELECT stage FROM files WHERE job = id AND state = 'running') AS stage
    FROM jobs
"""
FILES = "SELECT job, number, name, suffix, state, error, digest, summary NOTNULL FROM files"


class Store:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.database = Database(home / DATABASE)

    @contextmanager
    def owned(self) -> Iterator[None]:
        """Take the folder for this server alone, and clear away what a crash left half made."""
        self.home.mkdir(parents=True, exist_ok=True)
        if not (self.home / LOCK).exists() and any(self.home.iterdir()):
            raise UsageError(f"{self.home} holds other files; give --data a new or empty folder")
        self.home.chmod(0o700)
        with closing(sqlite3.connect(self.home / LOCK, timeout=0)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise UsageError(f"another workbench is already using {self.home}") from None
            folders = list(self.home.glob("jobs/*"))
            if folders and not (self.home / DATABASE).exists():
                raise UsageError(
                    f"{self.home} has jobs but no {DATABASE}; restore it from a backup"
                )
            self.database.migrate()
            known = {row["id"] for row in self.database.execute("SELECT id FROM jobs")}
            for folder in folders:
                if folder.name not in known:
                    shutil.rmtree(folder, ignore_errors=True)
            yield

    def folder(self, job: str) -> Path:
        return self.home / "jobs" / job

    def source(self, file: File) -> Path:
        return self.folder(file.job) / file.stored_name

    @contextmanager
    def new_folder(self) -> Iterator[str]:
        """The id of a job to be. Its folder goes again if the block fails."""
        folder = self.folder(secrets.token_hex(8))
        folder.mkdir(mode=0o700, parents=True)
        try:
            yield folder.name
        except BaseException:
            shutil.rmtree(folder)
            raise

    def add(self, options: Options, files: Sequence[File], skipped: Mapping[str, str]) -> None:
        names = [file.name for file in files]
        with self.database.transaction():
            self.database.execute(
                """INSERT INTO jobs (id, title, options, created, skipped, search)
                   VALUES (?, ?, ?, ?, ?, ?)""",
                *(files[0].job, _title(options, names), options.model_dump_json(), time.time()),
                *(json.dumps(skipped), fold(" ".join([options.kind, options.party, *names]))),
            )
            for file in files:
                self.database.execute(
                    "INSERT INTO files (job, number, name, suffix, digest) VALUES (?, ?, ?, ?, ?)",
                    *(file.job, file.number, file.name, file.suffix, file.digest),
                )

    def delete(self, job: str) -> None:
        """With its corrections, unless another job holds the same contract."""
        with self.database.transaction():
            self.database.execute("DELETE FROM jobs WHERE id = ?", job)
            self.database.execute(
                """DELETE FROM corrections
                   WHERE NOT EXISTS (SELECT 1 FROM files WHERE digest = corrections.digest)"""
            )
        self.database.scrub()
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder(job))

    def job(self, id: str) -> Job:
        for job in self._jobs("WHERE id = ?", id):
            return job
        raise NotFoundError("there is no such job; it may have been deleted")

    def jobs(self, search: str = "", limit: int = -1, offset: int = 0) -> list[Job]:
        """The newest first, of those whose kind, side and file names hold every word."""
        return self._jobs(
            """WHERE NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(search, value))
               ORDER BY created DESC LIMIT ? OFFSET ?""",
            *(json.dumps(fold(search).split(), ensure_ascii=False), limit, offset),
        )

    def active_jobs(self) -> list[Job]:
        """The one that has waited longest for a worker first."""
        return self._jobs(f"WHERE {ACTIVE} ORDER BY served, created")

    def skipped(self, job: str) -> dict[str, str]:
        rows = self.database.execute("SELECT skipped FROM jobs WHERE id = ?", job)
        return {name: why for row in rows for name, why in json.loads(row[0]).items()}

    def file(self, job: str, number: int) -> File:
        for file in self.files_where("job = ? AND number = ?", job, number):
            return file
        raise NotFoundError("there is no such file; its job may have been deleted")

    def files(self, job: str) -> list[File]:
        return self.files_where("job = ? ORDER BY number", job)

    def files_where(self, condition: str, *values: object) -> list[File]:
        rows = self.database.execute(f"{FILES} WHERE {condition}", *values)
        return [
            File(job, number, name, suffix, State(state), error, digest, bool(readable))
            for job, number, name, suffix, state, error, digest, readable in rows
        ]

    def update(self, file: File, **columns: object) -> None:
        settings = ", ".join(f"{column} = ?" for column in columns)
        self.database.execute(
            f"UPDATE files SET {settings} WHERE job = ? AND number = ?",
            *(*columns.values(), file.job, file.number),
        )

    def _jobs(self, condition: str, *values: object) -> list[Job]:
        return list(map(_job, self.database.execute(f"{JOBS} {condition}", *values)))


def _job(row: sqlite3.Row) -> Job:
    typed: dict[str, Any] = {
        "options": Options.model_validate_json(row["options"]),
        "state": State(row["state"]),
        "created": datetime.fromtimestamp(row["created"], UTC),
    }
    return Job(**dict(row) | typed)


def _title(options: Options, names: Sequence[str]) -> str:
    if options.kind == "compare" or len(names) == 1:
        return " → ".join(names)
    folders = {name.partition("/")[0] if "/" in name else "" for name in names}
    return (len(folders) == 1 and folders.pop()) or f"{names[0]} and {len(names) - 1:,} more"
