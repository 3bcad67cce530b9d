"""How often the offline review is right: types, model-labelled outcomes, and ContractNLI.

python benchmarks/review_accuracy.py CONTRACTS_FOLDER CONTRACTNLI_DEV.json.xz
"""

import csv
import json
import lzma
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from timing import ROOT, publish

import clauselab
from clauselab.documents.document import Document
from clauselab.extraction.pipeline import read_contract
from clauselab.extraction.settings import Settings
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.pipeline import review_contract
from clauselab.reviews.playbooks import load_playbook

LABELS = ROOT / "benchmarks" / "labels" / "review.json"
TYPES = {"nda": "nda", "dpa": "dpa", "saas": "vendor", "msa": "vendor", "services": "vendor"}
ANOTHER_QUESTION = "nda-16"
"""ContractNLI asks for return on termination, where the playbook also takes return on request."""


def errors(name: str, marks: Iterable[tuple[str, bool]]) -> tuple[object, ...]:
    """A row from pairs of an outcome and whether it was right."""
    counts = Counter(marks)
    given = Counter(outcome for outcome, _ in counts.elements())
    wrong = (share(counts[o, False], given[o]) for o in ("compliant", "missing", "violation"))
    return name, *wrong, share(given["needs_review"], given.total())


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def first_run(files: dict[str, dict[str, dict[str, str]]]) -> Iterable[tuple[str, bool]]:
    marks = (mark for rules in files.values() for mark in rules.values())
    return ((mark["first_run"], mark["first_run"] in mark["right"]) for mark in marks)


def against_contractnli(dev: Path) -> Iterable[tuple[str, bool]]:
    """The required and prohibited clauses that answer one of its points, by its annotators."""
    rules, settings = load_playbook().chapters["nda"].rules, Settings.choose()
    for nda in json.loads(lzma.decompress(dev.read_bytes()))["documents"]:
        gold = nda["annotation_sets"][0]["annotations"]
        contract = read_contract(Document(nda["text"]), settings)
        for judgement in review_contract(contract, ReviewOptions()).judgements:
            rule = rules.get(judgement.rule)
            point = rule and rule.pattern.model
            if (
                rule
                and point in gold
                and point != ANOTHER_QUESTION
                and rule.position.expect != "allowed"
            ):
                has_it = gold[point]["choice"] == "Entailment"
                complies = has_it == (rule.position.expect == "required")
                yield judgement.outcome, complies == (judgement.outcome == "compliant")


def main(folder: Path, dev: Path) -> None:
    with (folder / "sources.csv").open(encoding="utf-8") as file:
        kinds = {
            row["file"]: TYPES[row["kind"]] for row in csv.DictReader(file) if row["kind"] in TYPES
        }
    reviews = dict(zip(kinds, clauselab.review([folder / name for name in kinds]), strict=True))
    right = sum(reviews[name].document_type == kind for name, kind in kinds.items())
    publish("review_types", ("Right type",), [(share(right, len(kinds)),)])

    saved = json.loads(LABELS.read_text(encoding="utf-8"))
    labels = saved["files"]
    now = [
        (j.outcome, j.outcome in labels[name][j.rule]["right"])
        for name in labels
        for j in reviews[name].judgements
    ]
    rows = [
        errors("15 contracts: tuned on", now),
        errors("8 vendor agreements, first run: unseen", first_run(saved["unseen"])),
        errors("ContractNLI's 61 dev NDAs: unseen", against_contractnli(dev)),
    ]
    header = ("Files", "Wrong compliant", "Wrong missing", "Wrong violation", "Needs review")
    publish("review_outcomes", header, rows)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
