"""The scores of answers to questions. `unsure` is never right."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from clauselab.experiments.markdown import dollars, figure, join, literal, table
from clauselab.experiments.runs.log import MarkedAnswer, RunLog
from clauselab.experiments.scoring.hits import Rate
from clauselab.extraction.questions.result import Says

MEASURES = {
    "accuracy": "Right",
    "settled_accuracy": "Right, of those not `unsure`",
    "quote_accuracy": "Best quote right, of the right yeses",
    "unsure": "`unsure`",
    "reversed": "Yes for no, or no for yes",
    "commonest_answer": "Right by always giving the commonest answer",
}
BANDS = 10
WORST = 15


def rates(marks: Sequence[MarkedAnswer]) -> dict[str, Rate]:
    settled = [mark for mark in marks if mark.answer is not Says.UNSURE]
    yeses = [mark for mark in marks if mark.gold is mark.answer is Says.YES]
    right = sum(mark.is_right for mark in marks)
    turned = sum({mark.gold, mark.answer} == {Says.YES, Says.NO} for mark in marks)
    commonest = max(Counter(mark.gold for mark in marks).values(), default=0)
    return {
        "accuracy": Rate(right, len(marks)),
        "settled_accuracy": Rate(right, len(settled)),
        "quote_accuracy": Rate(sum(mark.is_quoted for mark in yeses), len(yeses)),
        "unsure": Rate(len(marks) - len(settled), len(marks)),
        "reversed": Rate(turned, len(marks)),
        "commonest_answer": Rate(commonest, len(marks)),
    }


def answer_figures(marks: Sequence[MarkedAnswer]) -> dict[str, float | None]:
    shares = {name: rate.share if rate.total else None for name, rate in rates(marks).items()}
    return shares | {"calibration_error": calibration_error(marks)}


def calibration_error(marks: Sequence[MarkedAnswer]) -> float | None:
    """The mean gap between confidence and accuracy, over bands of confidence."""
    settled = [mark for mark in marks if mark.answer is not Says.UNSURE]
    if not settled:
        return None
    bands = [min(int(mark.confidence * BANDS), BANDS - 1) for mark in settled]
    gaps = np.bincount(bands, [mark.confidence - mark.is_right for mark in settled])
    return float(np.abs(gaps).sum() / len(settled))


def answers_report(log: RunLog) -> str:
    """From the log alone, which holds each right answer beside the one that was given."""
    by_key = defaultdict[str, list[MarkedAnswer]](list)
    for sample in log.samples:
        for key, mark in sample.answers.items():
            by_key[key].append(mark)
    marks = [mark for each in by_key.values() for mark in each]
    totals = [
        (MEASURES[name], f"{rate} ({rate.share:.1%})", "{:.1%} to {:.1%}".format(*rate.interval))
        for name, rate in rates(marks).items()
        if rate.total
    ]
    totals.append(("Expected calibration error", figure(calibration_error(marks)), ""))
    counts = Counter((mark.gold, mark.answer) for mark in marks)
    confusion = [(gold, *(counts[gold, given] for given in Says)) for gold in list(Says)[:3]]
    wrong = Counter({key: sum(not m.is_right for m in each) for key, each in by_key.items()})
    worst = [(literal(key), n, len(by_key[key])) for key, n in wrong.most_common(WORST) if n]
    errors = Counter(error for sample in log.samples for error in sample.errors)
    return join(
        table(("Measure", "Result", "95% interval"), totals),
        table(("Right answer", *(f"Given {answer}" for answer in Says)), confusion),
        table(("Most often missed", "Not right", "Asked"), worst) if worst else "",
        table(("Error", "Times"), [(literal(e), n) for e, n in errors.items()]) if errors else "",
        f"Tokens: {log.usage.input_tokens:,} in, {log.usage.output_tokens:,} out. "
        f"Cost: {dollars(log.usage.cost)}.",
    )
