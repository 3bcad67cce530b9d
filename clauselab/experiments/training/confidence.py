"""Fit `ODDS_POWER` and `ODDS_FACTOR` of `extraction/model/verdicts.py`, out of fold.

python -m clauselab.experiments.training.confidence [CUAD.json]
"""

import sys
from pathlib import Path

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.out_of_fold import held_out_model
from clauselab.experiments.scoring.calibration import LOWEST_CONFIDENCE
from clauselab.experiments.scoring.metrics import match_officially
from clauselab.extraction.recipe import Stage


def fit_odds(dataset: Dataset) -> tuple[float, float]:
    """The power and the factor that turn the trees' odds into those of matching a gold span."""
    model, confidences, hits = held_out_model(), list[float](), list[bool]()
    for contract in dataset.split("train"):
        estimate = model.estimate(contract.document, Stage.ENCODER)
        for column, name in enumerate(model.names):
            rows = (estimate.types == column) & (estimate.confidences > LOWEST_CONFIDENCE)
            texts = [contract.document.text[start:end] for start, end in estimate.bounds[rows]]
            matches = match_officially(name, texts, [span.text for span in contract.gold[name]])
            confidences += estimate.confidences[rows].tolist()
            hits += map(any, matches.T)
    odds = logit(np.clip(confidences, None, 0.999))[:, None]
    regression = LogisticRegression().fit(odds, hits)
    return round(regression.coef_.item(), 2), round(np.exp(regression.intercept_).item(), 2)


if __name__ == "__main__":
    print("ODDS_POWER, ODDS_FACTOR =", fit_odds(open_dataset(*map(Path, sys.argv[1:]))))
