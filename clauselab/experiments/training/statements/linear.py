"""Fit the linear models of passages and of questions: a support vector machine for each output."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from clauselab.clauses.statements import statements
from clauselab.experiments.labelled import QuestionWording
from clauselab.experiments.training.folds import Mask
from clauselab.experiments.training.linear import fit_vocabulary
from clauselab.experiments.training.statements.passages import TaggedPassage, targets
from clauselab.extraction.questions.question import Form, as_read
from clauselab.extraction.statements.features import bags_of
from clauselab.extraction.statements.linear import TagScorer
from clauselab.extraction.statements.masking import swap_sides

LEAST_WEIGHT = 0.08
GROUP, FEWEST_GROUPS = 100, 4
"""A feature is kept if it occurs in enough groups of neighbouring passages."""
PLAIN_SIDES = "online-terms", "standard-forms", "claudette"
"""The sources in which the vendor is seldom mistaken."""
CLEARLY_BETTER = 0.4


def fit_tag_scorer(passages: Sequence[TaggedPassage]) -> TagScorer:
    return _fit([passage.text for passage in passages], *targets(passages), FEWEST_GROUPS, 0.6)


def fit_wording_scorer(wordings: Sequence[QuestionWording]) -> TagScorer:
    """A column for each statement and one for none; then for each, whether it is reversed."""
    wordings = Random(0).sample(wordings, len(wordings))  # So that any two uses keep a feature.
    names = [*statements(), None]
    asked = np.array([names.index(each.statement) for each in wordings])[:, None]
    about = asked == np.arange(len(names))
    forms = np.array([each.form for each in wordings])[:, None]
    is_reversed, is_plain = about & (forms == Form.REVERSED), about & (forms == Form.PLAIN)
    known = np.hstack([np.ones_like(about), is_reversed | is_plain])
    texts = [as_read(each.text) for each in wordings]
    return _fit(texts, np.hstack([about, is_reversed]), known, fewest=2, strength=1.5, balance=1)


def _fit(
    texts: Sequence[str], has: Mask, known: Mask, fewest: int, strength: float, balance: int = 3
) -> TagScorer:
    """`balance` is what a positive example weighs."""
    groups = [texts[start : start + GROUP] for start in range(0, len(texts), GROUP)]
    vocabulary, features = fit_vocabulary(
        list(map(bags_of, groups)), list(map(len, groups)), fewest
    )
    weights = np.zeros((has.shape[1], features.shape[1]), np.float32)
    bias = np.full(has.shape[1], -2, np.float32)
    for tag in np.flatnonzero(has.any(axis=0)):
        machine = LinearSVC(
            C=strength, dual=True, tol=0.05, class_weight={True: balance}, random_state=0
        )
        machine.fit(features[known[:, tag]], has[known[:, tag], tag])
        weights[tag], bias[tag] = machine.coef_[0], machine.intercept_[0]
    weights[np.abs(weights) < LEAST_WEIGHT] = 0
    return TagScorer(vocabulary, sparse.csr_array(weights.T), bias)


def with_sides_mended(passages: Sequence[TaggedPassage]) -> list[TaggedPassage]:
    """Swap the sides in each contract where that makes its tags fit clearly better.

    Those are contracts in which clauselab and the labeller took different parties for the vendor.
    """
    scorer = fit_tag_scorer([p for p in passages if p.source in PLAIN_SIDES and p.tags])
    texts = [passage.text for passage in passages]
    swapped = list(map(swap_sides, texts))
    gains = ((scorer.score(swapped) - scorer.score(texts)) * targets(passages)[0]).sum(axis=1)
    by_document = defaultdict[tuple[str, str], float](float)
    for passage, gain in zip(passages, gains.tolist(), strict=True):
        by_document[passage.source, passage.document] += gain
    return [
        replace(passage, text=text)
        if passage.source in ("cuad", "edgar")
        and by_document[passage.source, passage.document] > CLEARLY_BETTER
        else passage
        for passage, text in zip(passages, swapped, strict=True)
    ]
