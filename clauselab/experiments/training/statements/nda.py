"""Fit the regressions that answer ContractNLI's points, on its training NDAs."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from clauselab.clauses.statements import nda_points
from clauselab.documents.document import Document
from clauselab.experiments.corpus import NDA_TRAINING, nda_evidence_rows
from clauselab.experiments.scoring.contractnli import LABELS, POINTS, read_ndas
from clauselab.experiments.scoring.example_types import read_by_rules
from clauselab.extraction.model.weights import save_arrays
from clauselab.extraction.questions.nda import point_features
from clauselab.extraction.statements.masking import UNMASKED
from clauselab.extraction.statements.model import NDA_JUDGES, StatementModel
from clauselab.extraction.statements.reading import StatementReading
from clauselab.files import read_unpacked

NEVER = -20.0
"""The logit of a label that a point never has."""


def fit_nda_judges(corpus: Path, model: StatementModel) -> None:
    ndas = [(point_features(r), gold) for r, gold in _ndas(corpus, model) if r.provisions]
    features = np.array([each for each, _ in ndas])
    judges = np.zeros((*features.shape[1:], len(LABELS)), np.float16)
    judges[:, -1] = NEVER
    for row, point in enumerate(nda_points()):
        labels = [gold[point] for _, gold in ndas]
        fitted = LogisticRegression(max_iter=500).fit(features[:, row, :-1], labels)
        weights = np.column_stack([fitted.coef_, fitted.intercept_])
        if len(fitted.classes_) == 2:
            weights = np.vstack([0 * weights, weights])
        judges[row][:, fitted.classes_] = weights.T
    save_arrays(model.folder / NDA_JUDGES, {"judges": judges})


def _ndas(corpus: Path, model: StatementModel) -> Iterator[tuple[StatementReading, dict[str, int]]]:
    """The whole ones; and the rest as their evidence alone, from a row for each NDA and point."""
    whole = read_ndas(corpus / NDA_TRAINING)
    for nda in whole:
        yield read_by_rules(nda.document, model), dict(zip(POINTS, nda.labels, strict=True))
    order = list(json.loads(read_unpacked(corpus / NDA_TRAINING))["labels"])
    rows = nda_evidence_rows(corpus)
    for start in range(len(whole) * len(order), len(rows), len(order)):
        own = dict(zip(order, rows[start : start + len(order)], strict=True))
        lines = (line for row in own.values() for line in row["concatenated_spans"].splitlines())
        document = Document("\n\n".join(dict.fromkeys(lines)))
        yield StatementReading(document, UNMASKED, model), {p: int(own[p]["label"]) for p in own}
