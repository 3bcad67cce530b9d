"""A playbook that has been read and checked, and full-text search over its prose."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

from clauselab.documents.words import words_of
from clauselab.errors import UsageError
from clauselab.reviews.finding import Evidence
from clauselab.reviews.playbooks.schema import (
    ApprovedWording,
    DocumentType,
    Overview,
    Pattern,
    Position,
    Risks,
)

OTHER = "other"
"""The type of a document that no part of the playbook covers."""
POLICY, WORDING = "policy.md", "wording.toml"
MOST_SEARCH_WORDS = 40
HALF_RELEVANT = 3.0
"""The BM25 score that is reported as a relevance of 0.5."""


@dataclass(frozen=True)
class Rule:
    """Everything that the playbook says about one clause of one type of document."""

    position: Position
    pattern: Pattern
    policy: Evidence
    risks: Risks
    wording: tuple[ApprovedWording, ...]
    """The preferred wording first, then the fallbacks."""

    @property
    def outdated(self) -> bool:
        """True where a threshold was tightened, and the preferred wording left behind."""
        return self.position.is_broken_by(self.wording[0].text)


@dataclass(frozen=True)
class Chapter:
    """The part of a playbook that covers one type of document."""

    about: DocumentType
    rules: Mapping[str, Rule]
    policy: Sequence[Evidence]

    def rules_for(self, role: str) -> dict[str, Rule]:
        return {
            id: rule for id, rule in self.rules.items() if rule.position.only_as in (None, role)
        }


@dataclass(frozen=True, eq=False)
class Playbook:
    overview: Overview
    chapters: Mapping[str, Chapter]
    _lock: Lock = field(default_factory=Lock, repr=False)

    def check_type(self, document_type: str) -> str:
        if (name := document_type.strip().lower()) not in (*self.chapters, OTHER):
            known = ", ".join((*self.chapters, OTHER))
            raise UsageError(f"the playbook has no type {document_type!r}; it has {known}")
        return name

    def precedents(self, document_type: str, rule: str) -> tuple[ApprovedWording, ...]:
        chapter = self.chapters.get(document_type)
        return chapter.rules[rule].wording if chapter and rule in chapter.rules else ()

    def search(
        self, document_type: str, query: str, limit: int = 3, file: str = POLICY
    ) -> list[Evidence]:
        """The best passages of one type's policy or, with `WORDING`, of its approved wording."""
        words = list(dict.fromkeys(words_of(query)))[:MOST_SEARCH_WORDS]
        with self._lock:
            rows = self._database.execute(
                """SELECT source, heading, text, -bm25(prose, 0, 4, 1) AS score FROM prose
                   WHERE prose MATCH ? AND source = ? ORDER BY score DESC LIMIT ?""",
                (" OR ".join(f'"{w}"' for w in words) or '""', f"{document_type}/{file}", limit),
            ).fetchall()
        return [
            Evidence(source, heading, text, round(score / (score + HALF_RELEVANT), 3))
            for source, heading, text, score in rows
        ]

    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.execute(
            "CREATE VIRTUAL TABLE prose USING fts5"
            "(source UNINDEXED, heading, text, tokenize=porter)"
        )
        for name, chapter in self.chapters.items():
            rows = [section[:3] for section in chapter.policy] + [
                (
                    f"{name}/{WORDING}",
                    rule.position.name + (" (fallback)" if w.fallback else ""),
                    w.text,
                )
                for rule in chapter.rules.values()
                for w in rule.wording
            ]
            database.executemany("INSERT INTO prose VALUES (?, ?, ?)", rows)
        return database
