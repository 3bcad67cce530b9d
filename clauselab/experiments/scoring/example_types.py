"""Fit and measure example-based clause types, by treating CUAD's categories as a user's own.

Each category gets its name, its description and four gold sentences as examples, and nothing else.
"""

import math
import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from clauselab.clauses.catalogue import ClauseType, cuad_catalogue
from clauselab.clauses.clause import Status
from clauselab.documents.text import tidy
from clauselab.experiments.markdown import figure
from clauselab.extraction.examples.finder import ExampleFinder, ExampleWeights
from clauselab.extraction.examples.similarity import SIGNALS, Profiles
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.phrases import PHRASE_TYPES

HEADER = ("Status", "Questions", "Has the clause", "Quotes the clause")
EXAMPLES = 4
COMMON_WORDS = 2500
NEGATIVES_KEPT = 0.05
FOUND_PRECISION = 0.75
"""The share of `found` verdicts on the training contracts that must have the clause."""
MISSED_AS_ABSENT = 0.2
"""The share of the clauses in the training contracts that may be called absent."""


@dataclass(frozen=True)
class StatusCount:
    """How many questions got one status, how many had the clause, and how many quoted it."""

    status: Status
    questions: int
    present: int
    quoted: int


def pretend_types(contracts: Sequence[LabelledContract], seed: int = 0) -> list[ClauseType]:
    """Each category that is made of sentences, with examples drawn from these contracts."""
    draw, types = random.Random(seed), []
    for category in cuad_catalogue():
        firsts = [span for c in contracts for span in c.gold.get(category.name, ())[:1]]
        pool = [tidy(span.text) for span in firsts if 60 < len(span) < 350]
        if category.name not in PHRASE_TYPES and len(pool) >= EXAMPLES:
            types.append(replace(category, examples=tuple(draw.sample(pool, EXAMPLES))))
    return types


def fit(contracts: Sequence[LabelledContract]) -> ExampleWeights:
    """Draw examples from every other contract, and learn on the rest."""
    from sklearn.linear_model import LogisticRegression

    rarity, learning = _rarity(contracts), contracts[1::2]
    types = [type_ for seed in (1, 2) for type_ in pretend_types(contracts[::2], seed)]
    profiles, draw = Profiles.of(types, rarity), np.random.default_rng(0)
    samples, labels = [], []
    for contract in learning:
        gold = _gold(contract, types)
        kept = gold | (draw.random(gold.shape) < NEGATIVES_KEPT)
        samples.append(profiles.signals(contract.document)[kept])
        labels.append(gold[kept])
    target = np.concatenate(labels)
    model = LogisticRegression(C=100, solver="newton-cholesky")
    model.fit(np.concatenate(samples), target, np.where(target, 1, 1 / NEGATIVES_KEPT))
    weights = {name: round(float(w), 2) for name, w in zip(SIGNALS, model.coef_[0], strict=True)}
    calibration = ExampleWeights(weights, round(float(model.intercept_[0]), 2), 0, 0, rarity)

    best = np.ravel([calibration.confidence(profiles.signals(c.document)).max(0) for c in learning])
    present = np.ravel([[bool(c.gold[type_.name]) for type_ in types] for c in learning])
    order = np.argsort(-best)
    precision = np.cumsum(present[order]) / np.arange(1, len(order) + 1)
    found = best[order][precision >= FOUND_PRECISION].min(initial=1)
    unsure = np.quantile(best[present], MISSED_AS_ABSENT)
    return replace(calibration, found=round(float(found), 3), unsure=round(float(unsure), 3))


def measure(
    sources: Sequence[LabelledContract], contracts: Sequence[LabelledContract]
) -> list[StatusCount]:
    """Take the examples from some contracts, and look in others."""
    finder = ExampleFinder(pretend_types(sources), ExampleWeights.load())
    questions = [
        (clause, contract.gold[type_.name])
        for contract in contracts
        for type_, clause in zip(finder.types, finder.find(contract.document), strict=True)
    ]
    tallies = []
    for status in (Status.FOUND, Status.UNSURE, Status.ABSENT):
        some = [(clause.spans, gold) for clause, gold in questions if clause.status is status]
        quoted = sum(any(s.overlaps(g) for s in spans for g in gold) for spans, gold in some)
        tallies.append(StatusCount(status, len(some), sum(bool(gold) for _, gold in some), quoted))
    return tallies


def rows(tallies: Sequence[StatusCount]) -> list[tuple[str, int, str, str]]:
    return [
        (t.status, t.questions, figure(t.present / t.questions), figure(t.quoted / t.questions))
        for t in tallies
        if t.questions
    ]


def _rarity(contracts: Sequence[LabelledContract]) -> dict[str, float]:
    """Of the words in most contracts, the logarithm of the number of sentences for each use."""
    uses, spread, total = Counter[str](), Counter[str](), 0
    for contract in contracts:
        sentences = [set(re.findall("[a-z]+", s.text.lower())) for s in contract.document.sentences]
        uses.update(word for sentence in sentences for word in sentence)
        spread.update(sorted(set().union(*sentences)))
        total += len(sentences)
    common = sorted(word for word, _ in spread.most_common(COMMON_WORDS))
    return {word: round(math.log(total / uses[word]), 1) for word in common}


def _gold(contract: LabelledContract, types: Sequence[ClauseType]) -> NDArray[np.bool_]:
    """By sentence and type, whether the sentence and a gold span are mostly the same text."""
    starts, ends = np.array([(s.start, s.end) for s in contract.document.sentences]).T
    gold = np.zeros((len(starts), len(types)), bool)
    for column, type_ in enumerate(types):
        for span in contract.gold[type_.name]:
            shared = np.minimum(ends, span.end) - np.maximum(starts, span.start)
            gold[:, column] |= shared > 0.4 * np.minimum(ends - starts, len(span))
    return gold
