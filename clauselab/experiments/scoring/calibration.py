"""Whether a confidence means what it says, and a status too."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from clauselab.clauses.clause import Clause, Status
from clauselab.experiments.markdown import figure, join, table
from clauselab.experiments.scoring.metrics import match_officially, match_strictly, share
from clauselab.extraction.labels import LabelledContract

LOWEST_CONFIDENCE = 0.05
BINS = 10


@dataclass(frozen=True)
class Calibration:
    error: float
    """The gap between confidence and hit rate in ten equal bins, weighted by their sizes."""
    strict_error: float
    found_and_present: float
    """The share of `found` answers whose contract has the clause."""
    present_but_absent: float
    """The share of the clauses present that are reported `absent`."""
    unsure: float
    bins: tuple[tuple[int, float, float], ...]
    """For each bin that has candidates: how many, their mean confidence and their hit rate."""

    @property
    def measures(self) -> dict[str, float]:
        return {
            "Expected calibration error": self.error,
            "The same, with strict matching": self.strict_error,
            "`found` answers that have the clause": self.found_and_present,
            "Clauses present but reported `absent`": self.present_but_absent,
            "Answers that are `unsure`": self.unsure,
        }


def calibrate(results: Iterable[tuple[LabelledContract, Mapping[str, Clause]]]) -> Calibration:
    rows: list[tuple[float, bool, bool]] = []
    answers: Counter[tuple[Status, bool]] = Counter()
    for contract, clauses in results:
        for name in clauses.keys() & contract.gold.keys():
            gold = [span.text for span in contract.gold[name]]
            answers[clauses[name].status, bool(gold)] += 1
            quotes = [q for q in clauses[name].candidates if q.confidence > LOWEST_CONFIDENCE]
            texts = [quote.text for quote in quotes]
            hits = map(any, match_officially(name, texts, gold).T)
            confidences = (quote.confidence for quote in quotes)
            rows += zip(confidences, hits, match_strictly(texts, gold), strict=True)

    table = np.reshape(rows, (-1, 3))
    places = (table[:, 0] * BINS).astype(int).clip(max=BINS - 1)
    sizes = np.bincount(places)
    sums = np.array([np.bincount(places, column) for column in table.T])[:, sizes > 0]
    error, strict_error = np.abs(sums[1:] - sums[0]).sum(axis=1).tolist()
    sizes = sizes[sizes > 0]

    def count(status: Status) -> int:
        return answers[status, True] + answers[status, False]

    return Calibration(
        share(error, len(rows)),
        share(strict_error, len(rows)),
        share(answers[Status.FOUND, True], count(Status.FOUND)),
        share(answers[Status.ABSENT, True], sum(answers[status, True] for status in Status)),
        share(count(Status.UNSURE), answers.total()),
        tuple(zip(sizes.tolist(), *(sums[:2] / sizes).tolist(), strict=True)),
    )


def calibration_report(calibration: Calibration) -> str:
    measures = calibration.measures
    return join(
        table(
            ("Candidates", "Mean confidence", "Hit rate"),
            [(size, figure(said), figure(was)) for size, said, was in calibration.bins],
        ),
        table(("Measure", "Value"), [(name, figure(value)) for name, value in measures.items()]),
    )
