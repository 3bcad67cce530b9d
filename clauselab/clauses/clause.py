"""What a reader concludes about one clause type in one contract."""

from dataclasses import dataclass
from enum import StrEnum

from clauselab.clauses.answer import Answer
from clauselab.documents.document import Span


class Status(StrEnum):
    FOUND = "found"
    UNSURE = "unsure"
    ABSENT = "absent"
    UNKNOWN = "unknown"
    """Something went unread or a call failed. Not having looked is never `absent`."""


@dataclass(frozen=True, slots=True)
class Quote(Span):
    """A span, with the probability that it is the clause."""

    confidence: float


@dataclass(frozen=True)
class Clause:
    status: Status
    spans: tuple[Quote, ...] = ()
    """What a user is shown, most confident first. They never overlap."""
    candidates: tuple[Quote, ...] = ()
    """Every scored span down to confidence 0.001, most confident first."""
    presence: float | None = None
    """The probability that the contract has the clause at all, where the reader gives one."""
    answer: Answer | None = None
    """What the spans say, for the types that have a typed answer."""
