"""What to review against, and for whom."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from clauselab.batch.inputs import AnyPath
from clauselab.contract.company import Company, load_company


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
    company: Company = field(default_factory=Company)

    @classmethod
    def choose(
        cls,
        playbook: AnyPath | None = None,
        document_type: str | None = None,
        party: str | None = None,
        *,
        transcript: bool = False,
        keep_text: bool = False,
    ) -> Self:
        """With the user's settings. A faulty playbook, or a type that it lacks, is refused now."""
        from clauselab.reviews.playbooks import load_playbook

        folder = Path(playbook) if playbook else None
        loaded = load_playbook(folder)
        if document_type:
            loaded.check_type(document_type)
        folder = folder and folder.absolute()
        return cls(folder, document_type, party, transcript, keep_text, load_company())

    @property
    def our_names(self) -> tuple[str, ...]:
        return (self.party, *self.company.names) if self.party else self.company.names
