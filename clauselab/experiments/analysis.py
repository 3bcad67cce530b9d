"""Saved logs as pandas tables, for explore.ipynb. Nothing here calls a model."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from math import nan
from pathlib import Path

import pandas as pd

from clauselab.errors import UsageError
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.runs.log import RunLog, Sample, read_logs, report_path
from clauselab.experiments.scoring.evaluation import pair
from clauselab.experiments.scoring.hits import Grade, Mark, Tally, sign_test


def load_runs(folder: Path) -> dict[str, RunLog]:
    """A folder's logs by label: "3.7" is that phase's newest run, and older ones add their time."""
    logs = read_logs(folder)
    if not logs:
        raise UsageError(f"{folder.resolve()} holds no run log: run a script in versions/ first")
    newest = {log.header.version: path for path, log in logs.items()}
    runs = {}
    for path, log in logs.items():
        version, time = log.header.version, report_path(path).stem.removeprefix(log.header.phase)
        runs[version if path == newest[version] else version + time] = log
    return runs


def scoreboard(runs: Mapping[str, RunLog], verbatim_only: bool = False) -> pd.DataFrame:
    """A row for each run of one clause, over its present and absent sets."""
    rows = {}
    for label, log in runs.items():
        if log.marks:
            tally, cost = Tally.of(log.marks, verbatim_only), log.usage.cost
            low, high = tally.hits.interval
            rows[label] = {
                "clause": log.header.clauses[0],
                "reader": log.header.model,
                **tally.confusion,
                "errors": tally.errors,
                "precision": tally.precision.share,
                "recall": tally.hits.share,
                "recall low": low,
                "recall high": high,
                "F1": tally.f1,
                "gold sent": tally.evidence.share,
                "characters": sum(s.characters for s in log.samples) / len(log.samples),
                "dollars": nan if cost is None else cost / len(log.samples),
            }
    return pd.DataFrame.from_dict(rows, orient="index")


def all_clause_figures(runs: Mapping[str, RunLog]) -> pd.DataFrame:
    return _figures({label: log for label, log in runs.items() if not log.is_of_questions})


def question_figures(runs: Mapping[str, RunLog]) -> pd.DataFrame:
    return _figures({label: log for label, log in runs.items() if log.is_of_questions})


def _figures(runs: Mapping[str, RunLog]) -> pd.DataFrame:
    rows = {
        label: {"reader": log.header.model, "contracts": len(log.samples), **log.header.figures}
        for label, log in runs.items()
        if log.header.figures
    }
    return pd.DataFrame.from_dict(rows, orient="index")


def answers(log: RunLog) -> pd.DataFrame:
    """A row for each question that a phase put to each contract."""
    return pd.DataFrame(
        {"contract": sample.title, "statement": key, **asdict(mark), "right": mark.is_right}
        for sample in log.samples
        for key, mark in sample.answers.items()
    )


@dataclass(frozen=True)
class PairedRuns:
    """Two runs on the contracts that both answered."""

    shared: int
    fixed: int
    broken: int
    changes: pd.DataFrame

    def __str__(self) -> str:
        return (
            f"Of {self.shared} contracts, the second run fixed {self.fixed} and broke "
            f"{self.broken}: p = {sign_test(self.fixed, self.broken):.2g} by McNemar's exact test."
        )


def compare(first: RunLog, second: RunLog) -> PairedRuns:
    subjects = {(log.header.data_sha256, log.header.clauses) for log in (first, second)}
    if len(subjects) > 1 or not first.marks:
        raise UsageError("a paired comparison needs two runs of one clause on the same data set")
    before = {sample.number: mark for sample, mark in _answered(first)}
    pairs = [(s, before[s.number], mark) for s, mark in _answered(second) if s.number in before]
    changed = [(sample, a, b) for sample, a, b in pairs if a.is_right != b.is_right]
    fixed = sum(after.is_right for _, _, after in changed)
    changes = pd.DataFrame(
        [(sample.number, sample.title, str(a.outcome), str(b.outcome)) for sample, a, b in changed],
        columns=["number", "title", "first", "second"],
    )
    return PairedRuns(len(pairs), fixed, len(changed) - fixed, changes.set_index("number"))


def misses(log: RunLog, dataset: Dataset | None = None) -> pd.DataFrame:
    """Each contract that a one-clause run got wrong; with the data set, its quote and gold too."""
    name = log.header.clauses[0]
    contracts = {sample.number: c for sample, c in pair(log, dataset)} if dataset else {}
    rows = []
    for sample in log.samples:
        if sample.mark and not sample.mark.is_right:
            verdict, contract = sample.clauses[name], contracts.get(sample.number)
            quote = "(not in the contract)" if sample.unlocated else "; ".join(sample.errors)
            for start, length, _ in verdict.spans[:1]:
                end = start + length
                quote = contract.document.text[start:end] if contract else f"{start}:{end}"
            gold = " ¶ ".join(span.text for span in contract.gold[name]) if contract else ""
            cells = (sample.title, sample.mark.outcome, verdict.status, quote, gold)
            rows.append((sample.number, *(" ".join(cell.split()) for cell in cells)))
    columns = ["number", "title", "outcome", "status", "quote", "gold"]
    return pd.DataFrame(rows, columns=columns).set_index("number")


def _answered(log: RunLog) -> Iterable[tuple[Sample, Mark]]:
    return ((s, s.mark) for s in log.samples if s.mark and s.mark.outcome is not Grade.ERROR)
