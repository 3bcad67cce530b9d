"""Fit the signs that an undefined phrase is a slip for a defined term.

python -m clauselab.experiments.training.drift [CUAD.json]

The slips are renamings planted in CUAD's training contracts. Every other phrase counts against.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from clauselab.contract.contract import Contract
from clauselab.contract.glossary import Glossary
from clauselab.documents.document import Document
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.scoring.planting import plant
from clauselab.reviews.checks.defined_terms.drift import WEIGHTS, DriftScorer, Signs
from clauselab.reviews.checks.defined_terms.undefined import find_undefined

SEEDS = (101, 102, 103)
"""Not those of `clauselab eval planted`."""
PLANTED = 2.2
"""The weight of a planted slip, since to miss one costs more than a needless query."""
REAL_SLIP = 0.25
"""The weight of an unplanted synonym or misspelling, since real contracts hold many true ones."""

Example = tuple[Signs, bool, float]
"""The signs, whether the phrase stands for the term, and the example's weight."""


def examples(document: Document) -> Iterator[Example]:
    original = Contract(document).glossary
    scorer = _scorer(original)
    for phrase in scorer.undefined:
        for _, variation, signs in scorer.readings(phrase):
            yield signs, False, REAL_SLIP if variation.plain else 1
    for seed in SEEDS:
        yield from _planted(document, original, seed)


def _planted(document: Document, original: Glossary, seed: int) -> Iterator[Example]:
    text, plants = plant(document.text, f"{seed} {document.source}")
    if all(each.kind != "renamed_term" for each in plants):
        return
    scorer = _scorer(Contract(Document(text)).glossary)
    uses = scorer.glossary.uses
    changed = {key for key in uses if len(uses[key]) != len(original.uses.get(key, []))}
    for phrase in sorted(changed & scorer.undefined.keys()):
        readings = {term: signs for term, _, signs in scorer.readings(phrase)}
        # Where no reading names the renamed term, the phrase is still one that needs a definition.
        for term in [*sorted(changed & readings.keys()), *(readings.keys() & {()})][:1]:
            yield readings[term], True, PLANTED


def _scorer(glossary: Glossary) -> DriftScorer:
    return DriftScorer(glossary, dict(find_undefined(glossary)))


def main(cuad: Path | None = None) -> None:
    contracts = open_dataset(cuad).split("train")
    rows = [example for contract in contracts for example in examples(contract.document)]
    signs, labels, weights = zip(*rows, strict=True)
    columns, regression = DictVectorizer(), LogisticRegression(fit_intercept=False, max_iter=1000)
    regression.fit(columns.fit_transform(signs), labels, sample_weight=weights)
    fitted = zip(columns.feature_names_, regression.coef_[0].round(2).tolist(), strict=True)
    WEIGHTS.write_text(json.dumps(dict(fitted), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
