"""What to review against, and for whom."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ReviewOptions:
    """Plain data, so that it can go to a worker process and name a checkpoint."""

    playbook: Path | None = None
    """A playbook's folder; None for the shipped one."""
    document_type: str | None = None
    party: str | None = None
    """Our name, or our role, as the contract or the playbook has it."""
    transcript: bool = False
    keep_text: bool = False
