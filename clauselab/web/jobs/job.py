"""A job and its files, as the database and the API describe them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

STANDARD = "standard"


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def active(self) -> bool:
        return self in (State.QUEUED, State.RUNNING)


class Options(BaseModel):
    """What to do with a job's files."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    kind: Literal["extract", "review", "compare"] = Field(
        default="extract", description="A comparison takes two files, the earlier version first."
    )
    playbook: str = Field(
        default=STANDARD, max_length=200, description="A name from /api/playbooks."
    )
    party: str = Field(
        default="", max_length=200, description="Our name or role, such as customer."
    )
    document_type: str = Field(
        default="", max_length=200, description="Such as nda; empty to detect it."
    )
    model: str = Field(
        default="builtin",
        max_length=200,
        description="builtin, or anthropic:NAME or openai:NAME to send contract text there.",
    )
    max_cost: float = Field(
        default=5.0,
        ge=0,
        allow_inf_nan=False,
        description="Dollars that a hosted model may cost in all.",
    )

    @property
    def hosted(self) -> bool:
        return self.model != "builtin"


@dataclass(frozen=True)
class Job:
    id: str
    title: str
    options: Options
    state: State
    error: str | None
    created: datetime
    seconds: float
    """Spent working on it, summed over its files."""
    cost: float
    """Dollars paid to a hosted model, where its price is known."""
    total: int
    done: int
    failed: int
    stage: str | None
    """What is being done to a file now."""


@dataclass(frozen=True)
class File:
    job: str
    number: int
    """From 1, in the order of the upload."""
    name: str
    """As it was uploaded. It is only ever shown, and never used as a path."""
    suffix: str
    state: State
    error: str | None
    digest: str | None
    """The SHA-256 of its text, once that has been read."""
    readable: bool = False
    """Whether it has results to show. A failed call to a model leaves the rest of them."""

    @property
    def stored_name(self) -> str:
        return f"{self.number}{self.suffix}"

    @property
    def why_unread(self) -> str:
        return self.error or f"not read yet: it is {self.state}"
