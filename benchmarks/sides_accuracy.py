"""How often a review has both sides right, on documents that nothing was fitted or tuned on.

python benchmarks/sides_accuracy.py CORPUS_FOLDER
"""

import sys
from collections import Counter
from pathlib import Path

from timing import publish

from clauselab.experiments.scoring.sides import FAULTS, fault, read_labelled_sides
from clauselab.extraction.pipeline import read_contract
from clauselab.extraction.settings import Settings
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.pipeline import review_contract

TEST_SET = "test_b"
KINDS = {"terms": "Online terms", "dpa": "DPAs", "nda": "NDAs"}


def main(folder: Path) -> None:
    settings, counts = Settings.choose(), {name: Counter() for name in (*KINDS.values(), "All")}
    for label in read_labelled_sides(TEST_SET, folder):
        options = ReviewOptions(party=label.stated[0] if label.stated else None)
        sides = review_contract(read_contract(label.document, settings), options).sides
        outcome = fault(sides, label) if sides else FAULTS[0]
        for name in (KINDS[label.kind], "All"):
            counts[name][outcome] += 1
    header = ("Documents", "Right", *(each.capitalize() for each in FAULTS))
    rows = [
        (name, f"{count[None]} of {count.total()}", *(count[each] for each in FAULTS))
        for name, count in counts.items()
    ]
    publish("sides", header, rows, labels=TEST_SET)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
