"""The files that a run leaves: a log and a report to share, and a private file with the text."""

from collections.abc import Sequence
from pathlib import Path

from clauselab.experiments.markdown import dollars
from clauselab.experiments.runs.log import Header, RunLog, write_log, write_private
from clauselab.experiments.runs.runner import Trial
from clauselab.llm.client import Plan
from clauselab.llm.interface import Usage


def save_run(log: RunLog, trials: Sequence[Trial], folder: Path) -> Path:
    """Write the log and, in private, whatever a language model said."""
    said = [
        {
            "number": t.contract.number,
            "replies": t.reading.replies,
            "unlocated": t.reading.unlocated,
        }
        for t in trials
        if t.reading.replies or t.reading.unlocated
    ]
    if said:
        write_private(said, folder, log.header)
    return write_log(log, folder)


def save_plans(plans: Sequence[Plan], header: Header, folder: Path) -> str:
    """Write a dry run's requests, one exact body a line, and say what sending them would cost."""
    path = write_private([plan.body for plan in plans], folder, header)
    estimate = sum((plan.estimate for plan in plans), Usage())
    ceiling = sum((plan.ceiling for plan in plans), Usage())
    limit = "" if ceiling.cost is None else f", and at most {dollars(ceiling.cost)}"
    return (
        f"Dry run: nothing was sent. {len(plans):,} requests are in {path}\n"
        f"Estimate: {estimate.input_tokens:,} tokens in, {estimate.output_tokens:,} out; "
        f"{dollars(estimate.cost)}{limit}."
    )
