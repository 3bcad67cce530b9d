"""Learn from a user's labels how far to move the built-in model's log-odds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from clauselab.errors import UsageError
from clauselab.experiments.scoring.metrics import MATCH
from clauselab.experiments.training.folds import Mask, cross_fit
from clauselab.experiments.training.targets import holds_gold, matches_gold
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.adapted import CLOSED, Choices, Shifts, widen
from clauselab.extraction.model.linear import Bag, Floats, Linear, Vocabulary
from clauselab.extraction.model.phrases import PHRASE_TYPES
from clauselab.extraction.model.tokens import Hashes, Indices
from clauselab.extraction.model.wording import Wording, wording_of
from clauselab.extraction.recipe import ClauseModel

LESSON_PENALTY = 0.02
MEMORY_PENALTY = 0.005
CALIBRATION_PENALTY = 3.0
FOLDS = 4


def fit_adaptation(
    contracts: Sequence[LabelledContract],
    names: Sequence[str],
    base: ClauseModel,
    known: Vocabulary,
) -> Shifts:
    """A type learns only from the contracts that were labelled for it, present or absent."""
    base = widen(base, names)
    for name in names:
        if name not in base.names and not any(contract.gold.get(name) for contract in contracts):
            raise UsageError(f"{name!r} is a new clause type, but no contract has an answer for it")
    choices = [Choices.of(c.document, base.find(c.document), names) for c in contracts]
    bounds, wordings = [c.bounds for c in choices], [wording_of(c.document) for c in contracts]
    labels = [_labels(*pair, names) for pair in zip(contracts, choices, strict=True)]
    bags, counts = list(map(Wording.bags, wordings, bounds)), list(map(len, bounds))
    vocabulary = known.with_keys(np.concatenate(list(map(_gold_words, bags, labels))))
    words = sparse.vstack(list(map(vocabulary.vectorize, bags, counts)), format="csr")

    identities = np.concatenate(list(map(Wording.identities, wordings, bounds)))
    seen = np.unique(identities)
    passages = Vocabulary(seen, np.ones(len(seen), np.float32))
    same = passages.vectorize([Bag.one_each(identities)], len(identities))

    owners = np.repeat(np.arange(len(contracts)), counts)
    columns = np.concatenate(labels).T, np.concatenate([c.logits for c in choices]).T
    fitted = []
    for name, targets, priors in zip(names, *columns, strict=True):
        rows = np.array([name in c.gold for c in contracts])[owners] & (priors > CLOSED)
        lesson, bias = _fit_lesson(words[rows], targets[rows], priors[rows], owners[rows])
        taught = priors[rows] + words[rows] @ lesson + bias
        fitted.append((lesson, bias, _logistic(same[rows], targets[rows], taught, MEMORY_PENALTY)))
    lessons, biases, memory = (np.array(part, np.float32).T for part in zip(*fitted, strict=True))
    return Shifts(Linear(vocabulary, lessons, biases), Linear(passages, memory, 0 * biases))


def _labels(contract: LabelledContract, choices: Choices, names: Sequence[str]) -> Mask:
    """The spans that match gold and, unless it is a phrase, the sentences that hold it."""
    labels = np.zeros(choices.logits.shape, bool)
    rows, types = np.nonzero(choices.logits > CLOSED)
    labels[rows, types] = matches_gold(contract, choices.bounds[rows], types, names) >= MATCH
    holds = holds_gold(contract, choices.bounds, names) & ~np.isin(names, PHRASE_TYPES)
    sentences = slice(len(contract.document.sentences))
    labels[sentences] |= holds[sentences]
    return labels


def _gold_words(bags: Sequence[Bag], labels: Mask) -> Hashes:
    words = bags[0]
    return words.keys[labels[words.rows].any(axis=1)]


def _fit_lesson(
    matrix: "sparse.csr_array[np.float32]", targets: Mask, priors: Floats, owners: Indices
) -> tuple[Floats, float]:
    """Weights are surest of the contracts that taught them, so held-out ones set their scale."""

    def fit(rows: Mask) -> Floats:
        return _logistic(matrix[rows], targets[rows], priors[rows], LESSON_PENALTY)

    if len(np.unique(owners[targets])) < 2:
        return fit(np.ones(len(targets), bool)), 0.0
    # Deal out the contracts that have the clause first, so that every fold gets its share.
    order = np.argsort(np.bincount(owners, targets) == 0, kind="stable")
    folds = np.argsort(order)[owners] % FOLDS
    weights, shifts = cross_fit(folds, fit, lambda weights, rows: matrix[rows] @ weights)
    held_out = sparse.csr_array(np.column_stack([shifts, np.ones_like(shifts)]))
    scale, bias = _logistic(held_out, targets, priors, CALIBRATION_PENALTY).tolist()
    return weights * max(scale, 0), bias


def _logistic(
    matrix: "sparse.csr_array[np.float32]", targets: Mask, offsets: Floats, penalty: float
) -> Floats:
    """Logistic regression on top of fixed log-odds, which scikit-learn does not offer."""
    used = np.flatnonzero(np.bincount(matrix.indices))
    features = matrix[:, used].astype(np.float64)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = offsets + features @ weights
        error = np.logaddexp(0, logits).sum() - logits[targets].sum()
        slope = features.T @ (special.expit(logits) - targets)
        return error + penalty * weights @ weights / 2, slope + penalty * weights

    best = optimize.minimize(
        loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", options={"ftol": 1e-3, "maxcor": 5}
    )
    weights = np.zeros(matrix.shape[1], np.float32)
    weights[used] = best.x
    return weights
