"""How well `clauselab train --labels` learns a clause type from 5, 20 and 50 labelled contracts.

Each category is labelled under a new name, so the built-in model has no say in it. The labelled
contracts are drawn at random from CUAD's training split, with or without the clause, and the
result is scored on the test split.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from timing import publish

from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.out_of_fold import held_out_model
from clauselab.experiments.scoring.metrics import Prediction, score
from clauselab.experiments.training.adaptation import fit_adaptation
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.adapted import AdaptedModel
from clauselab.extraction.model.weights import SHIPPED, load_weights
from clauselab.extraction.recipe import Stage

CATEGORIES = ("Anti-Assignment", "Audit Rights", "Insurance", "Termination For Convenience")
SIZES = (5, 20, 50)
DRAWS = 3


def renamed(contracts: Sequence[LabelledContract]) -> list[LabelledContract]:
    return [replace(c, gold={f"New {n}": c.gold[n] for n in CATEGORIES}) for c in contracts]


def main() -> None:
    dataset, base = open_dataset(), held_out_model()
    training, test = renamed(dataset.split("train")), renamed(dataset.split("test"))
    vocabulary = load_weights(SHIPPED, base.names).sentences.vocabulary
    models = []
    for size in SIZES:
        for draw in range(DRAWS):
            labelled = random.Random(draw).sample(training, size)
            # A draw with no example of a category can't teach it, and scores 0 for it.
            taught = tuple(n for n in test[0].gold if any(c.gold[n] for c in labelled))
            shifts = fit_adaptation(labelled, taught, base, vocabulary)
            models.append((size, AdaptedModel(base, base.digest, taught, shifts)))

    answers = defaultdict(list)
    for contract in test:
        for size, model in models:
            found = model.find(contract.document, Stage.BOUNDARIES)
            said = {
                n: Prediction.of(found[n]) if n in found else Prediction() for n in contract.gold
            }
            answers[size, model].append((contract, said))
    scores = [(size, score(results)) for (size, _), results in answers.items()]

    def cell(category: str, size: int) -> str:
        draws = [s.only([f"New {category}"]).metrics() for n, s in scores if n == size]
        return "{:.2f} / {:.2f}".format(*np.mean([(m.aupr, m.presence_f1) for m in draws], axis=0))

    publish(
        "learning_curve",
        ["AUPR / presence F1", *(f"{size} contracts" for size in SIZES)],
        [[category, *(cell(category, size) for size in SIZES)] for category in CATEGORIES],
        weights=base.digest,
        draws=DRAWS,
    )


if __name__ == "__main__":
    main()
