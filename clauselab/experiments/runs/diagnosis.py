"""What a run's selector weighed and its reader said. This shows contract text: it is not saved."""

from clauselab.experiments.markdown import join, literal, table
from clauselab.experiments.runs.log import Sample
from clauselab.experiments.runs.runner import Trial
from clauselab.experiments.scoring.hits import holds_gold


def diagnose(trial: Trial, sample: Sample) -> str:
    """One contract's candidates, exactly as the selector ranked them, beside gold and quote."""
    names = [name for name in sample.clauses if name in trial.contract.gold]
    gold = [span for name in names for span in trial.contract.gold[name]]
    rows = [
        (
            excerpt.rank,
            "sent" if excerpt.sent else "",
            "holds"
            if holds_gold([excerpt.span], gold)
            else ("part" if any(map(excerpt.span.overlaps, gold)) else ""),
            excerpt.reason,
            f"{excerpt.span.start}:{excerpt.span.end}",
            literal(excerpt.span.text[:500], 60),
        )
        for excerpt in trial.excerpts
    ]
    header = ("Rank", "Sent", "Gold", "Why", "Offsets", "Begins")
    lines = [f"- Error: {literal(error)}" for error in sample.errors]
    lines += [f"- Not in the contract: {literal(quote)}" for quote in trial.reading.unlocated]
    if sample.mark:
        clause = trial.reading.clauses[names[0]]
        quoted = [(f"Quote ({clause.status})", span) for span in clause.spans[:1]]
        lines += [
            f"- {label} at {span.start}:{span.end}: {literal(span.text)}"
            for label, span in [*quoted, *(("Gold", span) for span in gold)]
        ]
    outcome = f": {sample.mark.outcome}" if sample.mark else ""
    return join(
        f"## Contract {sample.number}, {literal(sample.title, 60)}{outcome}",
        table(header, rows) if rows else "The selector found no candidate.",
        "\n".join(lines),
    )
