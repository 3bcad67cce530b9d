"""The results tables of the documentation, made from saved logs and nothing else."""

from collections.abc import Mapping
from pathlib import Path

from clauselab.experiments.hits import GOVERNING_LAW, Tally
from clauselab.experiments.markdown import figure, join, table
from clauselab.experiments.runlog import RunLog
from clauselab.experiments.scorecard import COLUMNS

ONE_CLAUSE = (
    "Phase",
    "Clause",
    "Gold sent",
    "Characters sent",
    "Verbatim hits",
    "Jurisdiction-aware",
    "Hallucinated",
    "F1",
)


def results_tables(logs: Mapping[Path, RunLog]) -> str:
    """A row for each log, linked to its report as a page under docs/ would link it."""
    one, many = [], []
    for path, log in logs.items():
        link = f"[{log.header.version}](../output/{path.stem}.md)"
        if log.marks:
            one.append((link, *_one_clause(log)))
        else:
            many.append((link, len(log.samples), *map(figure, log.header.figures.values())))
    return join(
        table(ONE_CLAUSE, one) if one else "",
        table(("Phase", "Contracts", *COLUMNS), many) if many else "",
    )


def _one_clause(log: RunLog) -> tuple[object, ...]:
    [clause], tally = log.header.clauses, Tally.of(log.marks)
    characters = sum(s.characters for s in log.samples if s.mark and s.mark.present)
    return (
        clause,
        tally.evidence,
        f"{characters:,}",
        Tally.of(log.marks, verbatim_only=True).hits,
        tally.hits if clause == GOVERNING_LAW else "–",
        tally.hallucinations,
        figure(tally.f1),
    )
