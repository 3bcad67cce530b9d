"""Fit the weights that tell a party from a thing, and one role from the other.

python -m clauselab.experiments.training.sides CORPUS_FOLDER
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from clauselab.contract.contract import Contract
from clauselab.contract.parties.features import WEIGHTS, Features, party_features, role_features
from clauselab.contract.parties.party import group
from clauselab.documents.document import Document
from clauselab.experiments.scoring.sides import LabelledSides, read_labelled_sides
from clauselab.extraction.pipeline import read_contract
from clauselab.extraction.settings import Settings

FEWEST_CONTRACTS = 5
"""A feature that fewer contracts have may be one company's name, and is left out."""
LEAST_WEIGHT = 0.02
STRENGTH = 4.0
OPENING, EXCERPT = 800, 1500

Example = tuple[str, Features, bool]
"""A model's name, what it sees, and the right answer."""


def examples(contract: Contract, label: LabelledSides) -> Iterator[Example]:
    """From the whole text, and from excerpts of it, since short contracts have few signs."""
    yield from _examples(contract, label)
    text, chance = contract.document.text, Random(label.id)
    for opening in (0, OPENING):
        start = chance.randrange(len(text))
        excerpt = f"{text[:opening]}\n\n{text[start : start + EXCERPT]}"
        yield from _examples(Contract(Document(excerpt)), label)


def _examples(contract: Contract, label: LabelledSides) -> Iterator[Example]:
    candidates, clean = contract.party_candidates, contract.clean
    sides = label.ours, label.theirs, label.shared
    names = [each for each in candidates if any(side.has(each.spelling) for side in sides)]
    for candidate, features in zip(candidates, party_features(clean, candidates), strict=True):
        yield "party", features, candidate in names
    model = "secrecy" if label.kind in ("nda", "employment") else "supply"
    for party in () if label.mutual else group(names):
        ours, theirs = (sum(side.has(n.spelling) for n in party.names) for side in sides[:2])
        if ours != theirs:
            yield model, role_features(clean, party.names), ours > theirs


def fit(contracts: Sequence[Sequence[Example]]) -> dict[str, dict[str, float]]:
    weights = {}
    for model in ("party", "supply", "secrecy"):
        own = [[(f, right) for name, f, right in each if name == model] for each in contracts]
        spread = Counter(name for each in own for name in {n for f, _ in each for n in f})
        rows = [
            ({name: value for name, value in f.items() if spread[name] >= FEWEST_CONTRACTS}, right)
            for each in own
            for f, right in each
        ]
        columns, regression = DictVectorizer(), LogisticRegression(C=STRENGTH, fit_intercept=False)
        matrix = columns.fit_transform(features for features, _ in rows)
        regression.set_params(max_iter=1000).fit(matrix, [right for _, right in rows])
        fitted = zip(columns.feature_names_, regression.coef_[0].tolist(), strict=True)
        weights[model] = {name: round(w, 2) for name, w in fitted if abs(w) >= LEAST_WEIGHT}
    return weights


def main(folder: Path) -> None:
    settings = Settings.choose()
    labels = read_labelled_sides("train", folder)
    weights = fit([list(examples(read_contract(x.document, settings), x)) for x in labels])
    WEIGHTS.write_text(json.dumps(weights, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
