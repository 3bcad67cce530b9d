"""A run's report. Like the log that it is made from, it holds no contract text."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from clauselab.clauses.answer import LAW
from clauselab.experiments.datasets import CUAD_SHA256, Dataset
from clauselab.experiments.markdown import dollars, figure, join, literal, printable, table
from clauselab.experiments.runs.log import Header, RunLog, Sample
from clauselab.experiments.scoring.coverage import coverage_report
from clauselab.experiments.scoring.evaluation import mark_log, score_log
from clauselab.experiments.scoring.hits import Grade, Rate, Tally
from clauselab.experiments.scoring.scorecard import scorecard, scorecard_data

MISSES = (Grade.SELECTION, Grade.READING, Grade.BOUNDARY)


def preface(header: Header) -> str:
    """What is being run, on what, and by which model."""
    data = "CUAD" if header.data_sha256 == CUAD_SHA256 else "Labelled file"
    facts = [
        f"Reader: {header.model}",
        f"Contracts: {header.selection}",
        *header.notes,
        f"{data} {header.data_sha256[:12]}, weights {header.weights_sha256[:12]}, "
        f"commit {header.commit or 'unknown'}, {header.started:%Y-%m-%d %H:%M:%S %Z}",
    ]
    listed = "\n".join(f"- {fact}" for fact in facts)
    return printable(join(f"# {header.phase}", header.hypothesis, listed))


def results(log: RunLog, dataset: Dataset, show_usage: bool = False) -> str:
    """Each contract's outcome and the totals, scored afresh from the log's offsets."""
    log = mark_log(log, dataset)
    return join(
        _contracts(log, show_usage) if log.marks or show_usage else "",
        _errors(log),
        _hits(log) if log.marks else scorecard(score_log(log, dataset)),
        coverage_report(log, dataset),
        _usage(log, dataset),
    )


def results_data(log: RunLog, dataset: Dataset) -> dict[str, Any]:
    log = mark_log(log, dataset)
    data = {"phase": log.header.phase, "model": log.header.model, "usage": asdict(log.usage)}
    for rule, tally in _tallies(log).items() if log.marks else ():
        f1 = tally.f1 if tally.hits.total else None
        data[rule.replace("-", "_")] = asdict(tally) | tally.confusion | {"f1": f1}
    return data | scorecard_data(score_log(log, dataset))


def _tallies(log: RunLog) -> dict[str, Tally]:
    tallies = {"verbatim": Tally.of(log.marks, verbatim_only=True)}
    if log.header.clauses == (LAW,):
        tallies["jurisdiction-aware"] = Tally.of(log.marks)
    return tallies


def _contracts(log: RunLog, show_usage: bool) -> str:
    def row(sample: Sample) -> dict[str, object]:
        cells: dict[str, object] = {"No.": sample.number, "Contract": literal(sample.title, 40)}
        if sample.mark:
            cells["Outcome"] = sample.mark.outcome + (" (unlocated)" if sample.unlocated else "")
        cells["Characters"] = f"{sample.characters:,}"
        if show_usage:
            cells["Tokens in"] = f"{sample.usage.input_tokens:,}"
            cells["Tokens out"] = f"{sample.usage.output_tokens:,}"
            cells["Cost"] = dollars(sample.usage.cost)
        return cells

    rows = [row(sample) for sample in log.samples]
    return table(list(rows[0]), [list(cells.values()) for cells in rows])


def _errors(log: RunLog) -> str:
    errors = Counter(error for sample in log.samples for error in sample.errors)
    rows = [(count, literal(error)) for error, count in errors.most_common()]
    return table(("Times", "Error"), rows) if rows else ""


def _hits(log: RunLog) -> str:
    tallies, tally = _tallies(log), Tally.of(log.marks)
    rates = {f"{rule.capitalize()} hits": each.hits for rule, each in tallies.items()}
    rates |= {"Gold sent": tally.evidence, "Hallucinated where absent": tally.hallucinations}
    rows: list[tuple[str, object, str]] = [
        (name, *_with_interval(rate)) for name, rate in rates.items() if rate.total
    ]
    if tally.hits.total and tally.hallucinations.total:
        rows += [(f"F1, {rule}", figure(each.f1), "") for rule, each in tallies.items()]
    outcomes = Counter(mark.outcome for mark in log.marks)
    rows += [(f"{miss.capitalize()}es", outcomes[miss], "") for miss in MISSES if outcomes[miss]]
    rows.append(("Errors, left out of every rate", tally.errors, ""))
    return table(("Measure", "Result", "95% interval"), rows)


def _with_interval(rate: Rate) -> tuple[str, str]:
    return f"{rate} ({rate.share:.0%})", "{:.0%} to {:.0%}".format(*rate.interval)


def _usage(log: RunLog, dataset: Dataset) -> str:
    usage, paid = log.usage, log.header.paid
    sent = sum(sample.characters for sample in log.samples)
    whole = sum(len(dataset.numbered(sample.number).document.text) for sample in log.samples)
    cached = paid.input_tokens < usage.input_tokens
    return (
        f"The reader was given {sent:,} of {whole:,} characters ({sent / whole:.1%}). "
        f"Tokens: {usage.input_tokens:,} in, {usage.output_tokens:,} out. "
        f"Cost: {dollars(usage.cost)}"
        + (f"; with replies from the cache, this run paid {dollars(paid.cost)}." if cached else ".")
    )
