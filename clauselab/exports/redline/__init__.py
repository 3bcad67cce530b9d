"""Hand a review back to the other side: their Word file marked up, or else a list of issues."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.errors import UsageError
from clauselab.exports.redline.issues import issues_list
from clauselab.exports.redline.package import word_suffix
from clauselab.exports.redline.proposals import proposals_of
from clauselab.exports.redline.tracked import mark_up
from clauselab.files import refuse_to_overwrite, write_atomically
from clauselab.reviews.finding import Finding


@dataclass(frozen=True)
class RedlineSummary:
    """How many accepted findings went into the file, and in what form."""

    tracked: int = 0
    commented: int = 0
    """Proposed in a comment alone, where the wording cannot be changed in place."""
    listed: int = 0
    left_out: int = 0
    """Those with no wording to propose. What a review says of them is for our side only."""

    @property
    def summary(self) -> str:
        counts = {
            "tracked changes": self.tracked,
            "proposed in a comment": self.commented,
            "listed as issues, since only a Word file can be marked up": self.listed,
            "left out, with no wording to propose": self.left_out,
        }
        return "; ".join(f"{what}: {n}" for what, n in counts.items() if n) or "nothing to change"


def check_redline_path(source: Path, output: Path) -> None:
    """Refuse a wrong name, as `write_redline` would, before the review has been paid for."""
    refuse_to_overwrite(output, [source])
    suffix = word_suffix(source) or ".docx"
    if output.suffix.lower() != suffix:
        raise UsageError(f"Word would not open {output}: the redline's name must end in {suffix}")


def write_redline(
    source: Path,
    document: Document,
    findings: Sequence[Finding],
    output: Path,
    author: str = "clauselab",
) -> RedlineSummary:
    """Write the rewrites of the accepted findings. `document` is what was read from `source`."""
    check_redline_path(source, output)
    accepted = [finding for finding in findings if finding.accepted]
    proposals = proposals_of(accepted, document.text)
    left_out = sum(finding.rewrite is None for finding in accepted)
    if word_suffix(source):
        data, tracked = mark_up(source, document.text, proposals, author)
        outcome = RedlineSummary(tracked, len(proposals) - tracked, left_out=left_out)
    else:
        data = issues_list(Path(document.source).name, document, proposals)
        outcome = RedlineSummary(listed=len(proposals), left_out=left_out)
    with write_atomically(output) as file:
        file.write(data)
    return outcome
