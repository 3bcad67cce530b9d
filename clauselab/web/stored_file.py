"""One uploaded contract with its results and corrections, read from and written to the store."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from clauselab.clauses.clause import Status
from clauselab.documents.document import Document
from clauselab.documents.text import tidy
from clauselab.errors import UsageError
from clauselab.extraction.result import Result, Verdict
from clauselab.reviews.review import Review
from clauselab.web.decisions.clause_edits import ClauseEdit, edit_clause
from clauselab.web.decisions.corrections import (
    Correction,
    ReviewItem,
    corrected_result,
    corrected_review,
    items,
)
from clauselab.web.decisions.finding_edits import FindingEdit, add_finding, edit_finding
from clauselab.web.errors import ConflictError, NotFoundError
from clauselab.web.jobs.job import File
from clauselab.web.jobs.saved import ANALYSES, SOURCES, Analysis, Source
from clauselab.web.jobs.store import Store

CORRECTION = TypeAdapter(Correction)


@dataclass(frozen=True)
class StoredFile:
    """A view of one moment: open the file again to see a correction."""

    store: Store
    file: File

    @classmethod
    def open(cls, store: Store, job: str, number: int) -> "StoredFile":
        file = store.file(job, number)
        if not file.readable:
            raise ConflictError(file.error or "this file has no results of its own to show")
        return cls(store, file)

    @cached_property
    def source(self) -> Source:
        return SOURCES.load(self.store.source(self.file))

    @property
    def document(self) -> Document:
        return self.source.document

    @cached_property
    def reading(self) -> Analysis:
        return ANALYSES.load(self.store.source(self.file))

    @cached_property
    def corrections(self) -> dict[str, Correction]:
        sql = "SELECT key, body FROM corrections WHERE digest = ? ORDER BY rowid"
        rows = self.store.database.execute(sql, self.file.digest)
        return {key: CORRECTION.validate_json(body) for key, body in rows}

    @cached_property
    def result(self) -> Result:
        return corrected_result(self.reading.result, self.corrections, lambda: self.document)

    @cached_property
    def review(self) -> Review | None:
        return corrected_review(self.reading, self.corrections)

    @cached_property
    def items(self) -> list[ReviewItem]:
        return items(self.reading, self.corrections)

    def item(self, key: str) -> ReviewItem:
        for item in self.items:
            if item.key == key:
                return item
        raise NotFoundError("this contract has no such finding")

    def to_record(self) -> dict[str, Any]:
        """The records of `extract` and `review` in one, with the reviewer's decisions."""
        record = self.result.to_record()
        if self.review:
            record |= self.review.to_record() | {"warnings": record["warnings"]}
            record["items"] = [{"key": item.key, "title": item.title} for item in self.items]
        keys = [*self.result.clauses, *(item.key for item in self.items)]
        decided = {key: self.corrections[key].action for key in keys if key in self.corrections}
        return record | {"corrections": decided}

    def summary(self) -> str:
        """Its row in the job's table, so that showing a table opens no file."""
        cells = {
            name: (
                verdict.status,
                verdict.answer.text if verdict.answer else "",
                verdict.status is Status.UNSURE or bool(verdict.answer and verdict.answer.flags),
                name in self.corrections,
            )
            for name, verdict in self.result.clauses.items()
        }
        risks = Counter(item.finding.risk for item in self.items if item.finding and item.is_fault)
        reviewed = self.review and not self.review.error
        row = {
            "cells": cells,
            "risks": risks if reviewed else None,
            "doubts": sum(item.in_doubt for item in self.items),
            "warnings": self.reading.result.warnings,
        }
        return json.dumps(row)

    def edit(self, edit: ClauseEdit | FindingEdit) -> str:
        """Record a decision for every job that holds this text. Gives the key of what changed."""
        _ = self.source, self.reading  # Load both before other writers have to wait.
        database = self.store.database
        with database.transaction():
            key, decided = (
                self._clause(edit) if isinstance(edit, ClauseEdit) else self._finding(edit)
            )
            database.execute(
                "DELETE FROM corrections WHERE digest = ? AND key = ?", self.file.digest, key
            )
            if decided:
                body = CORRECTION.dump_json(decided).decode()
                database.execute(
                    "INSERT INTO corrections VALUES (?, ?, ?)", self.file.digest, key, body
                )
            for file in self.store.files_where("digest = ? AND summary NOTNULL", self.file.digest):
                self.store.update(file, summary=StoredFile(self.store, file).summary())
        return key

    def _clause(self, edit: ClauseEdit) -> tuple[str, Correction | None]:
        typed, clauses = tidy(edit.clause), self.result.clauses
        name = next((known for known in clauses if known.casefold() == typed.casefold()), typed)
        if name not in clauses and edit.action not in ("add", "replace"):
            raise NotFoundError(f"this contract has no clause type {name!r}")
        reserved = name.startswith("f-") or "__" in name  # By findings' keys, and labels' ids.
        if reserved or not (name[:1].isalnum() and name.isprintable()):
            raise UsageError("name the clause type in ordinary words")
        if edit.action == "undo":
            return name, None
        now = clauses.get(name, Verdict(Status.UNKNOWN))
        return name, edit_clause(self.document, name, now, self.corrections.get(name), edit)

    def _finding(self, edit: FindingEdit) -> tuple[str, Correction | None]:
        if not self.review or self.review.error:
            raise ConflictError("this contract has not been reviewed; run it again as a review")
        if edit.action == "add":
            return add_finding(self.document, edit)
        item = self.item(edit.key)
        if edit.action == "undo":
            return item.key, None
        return item.key, edit_finding(self.document, item, self.corrections.get(item.key), edit)
