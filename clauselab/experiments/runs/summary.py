"""The results tables of the documentation, made from saved logs and nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from clauselab.clauses.answer import LAW
from clauselab.experiments.markdown import figure
from clauselab.experiments.questions.scoring import MEASURES
from clauselab.experiments.runs.log import RunLog, report_path
from clauselab.experiments.scoring.hits import Tally
from clauselab.experiments.scoring.scorecard import COLUMNS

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
ALL_CLAUSES = ("Phase", *COLUMNS)
QUESTIONS = ("Phase", "Questions", *MEASURES.values(), "Calibration error")


def one_clause_rows(logs: Mapping[Path, RunLog]) -> Iterator[Sequence[str]]:
    for path, log in logs.items():
        if log.marks:
            [clause], tally = log.header.clauses, Tally.of(log.marks)
            yield (
                _link(path, log),
                clause,
                str(tally.evidence),
                f"{characters_where_present(log):,}",
                str(Tally.of(log.marks, verbatim_only=True).hits),
                str(tally.hits) if clause == LAW else "–",
                str(tally.hallucinations),
                figure(tally.f1),
            )


def all_clause_rows(logs: Mapping[Path, RunLog]) -> Iterator[Sequence[str]]:
    for path, log in logs.items():
        if not log.marks and not log.is_of_questions:
            yield _link(path, log), *map(figure, log.header.figures.values())


def question_rows(logs: Mapping[Path, RunLog]) -> Iterator[Sequence[str]]:
    for path, log in logs.items():
        if log.is_of_questions:
            asked = sum(len(sample.answers) for sample in log.samples)
            yield _link(path, log), f"{asked:,}", *map(figure, log.header.figures.values())


def characters_where_present(log: RunLog) -> int:
    return sum(s.characters for s in log.samples if s.mark and s.mark.present)


def _link(path: Path, log: RunLog) -> str:
    """To the run's report, from a page under docs/."""
    return f"[{log.header.version}](../output/{report_path(path).name})"
