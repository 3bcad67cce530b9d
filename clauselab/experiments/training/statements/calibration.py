"""Fit the small regressions that turn the models' scores into probabilities.

They learn from the development contracts, which were labelled whole and not trained on.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from clauselab.clauses.answer import PARTIES
from clauselab.clauses.statements import opposite_tag, statements
from clauselab.documents.document import Span
from clauselab.experiments import labelled
from clauselab.experiments.questions.contracts import (
    TaggedContract,
    questions_for,
    usual_statements,
)
from clauselab.experiments.scoring.example_types import pretend_types, read_by_rules
from clauselab.experiments.training.folds import Mask
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.pipeline import read_contract
from clauselab.extraction.questions.answering import ANSWERS
from clauselab.extraction.questions.evidence import (
    REREADS,
    open_log_odds,
    pair_features,
    statement_log_odds,
    verdict_features,
)
from clauselab.extraction.questions.question import Question
from clauselab.extraction.questions.result import Says
from clauselab.extraction.settings import Settings
from clauselab.extraction.statements.by_example import example_log_odds, likeness
from clauselab.extraction.statements.clause_types import tags_by_type, type_log_odds
from clauselab.extraction.statements.masking import Mask as SideMask
from clauselab.extraction.statements.model import CALIBRATION, StatementModel
from clauselab.extraction.statements.reading import LEAST_MARGIN, StatementReading, strength

EVERY = 5
"""Types by example are fitted on one in so many of CUAD's training contracts."""
UNUSUAL = 4
"""One in so many statements is also asked where it is unusual, as users sometimes do."""

Sample = tuple[Any, Any]
"""Rows of features that end in a 1, and the right answer for each."""


class Calibrator:
    """Each step uses the weights of those before it."""

    def __init__(self, folder: Path, contracts: Sequence[TaggedContract]) -> None:
        self._model, self._weights = StatementModel(folder), dict[str, Floats]()
        self._model.calibration = self._weights
        sides = (read_contract(c.document, Settings.choose([PARTIES])).sides() for c in contracts)
        self._contracts = {
            contract: StatementReading(contract.document, SideMask.of(own), self._model)
            for contract, own in zip(contracts, sides, strict=True)
        }
        self._usual = usual_statements(contracts)

    def fit_statements(self) -> None:
        self._fit("linear", self._margins())
        self._fit("reread", self._rereads())
        self._fit("statement", self._verdicts(REREADS))
        self._fit("linear_statement", self._verdicts(0))
        self._fit("presence", self._presences())

    def fit_open_questions(self) -> None:
        """On the topics that the cross-encoder was not shown."""
        topics = labelled.split()["dev_topics"]
        ids = [each.id for each in statements().values() if each.topic in topics]
        lists = questions_for(list(self._contracts), "dev", ids)
        asked = [
            (reading, Question(each.text, reading.mask.ours).masked(reading.mask), each)
            for reading, questions in zip(self._contracts.values(), lists, strict=True)
            for each in questions
        ]
        pairs = []
        for reading, masked, each in asked:
            rows, features = pair_features(reading, masked)
            is_quoted = _holds(reading, each.quotes)[rows]
            for answer, own in zip((Says.YES, Says.NO), features, strict=True):
                pairs.append((own, is_quoted & (each.answer is answer)))
        self._fit("pair", pairs)
        verdicts = [
            ([verdict_features(*open_log_odds(reading, masked))], [ANSWERS.index(each.answer)])
            for reading, masked, each in asked
        ]
        # An open question is as likely to be put one way round as the other.
        turned = [([np.r_[x[3:6], x[:3], 1]], [(1, 0, 2)[y]]) for [x], [y] in verdicts]
        self._fit("open", [*verdicts, *turned])

    def fit_examples(self, training: Sequence[LabelledContract]) -> None:
        types = pretend_types(training[1::EVERY], seed=1)
        read = [(c, read_by_rules(c.document, self._model)) for c in training[::EVERY]]
        asked = [(reading, t, c.gold[t.name]) for c, reading in read for t in types]
        alike = ((likeness(reading, t), _holds(reading, gold)) for reading, t, gold in asked)
        self._fit("example", ((features, holds[rows]) for (rows, features), holds in alike))
        presences = (
            ([[*strength(example_log_odds(reading, type_)), 1]], [bool(gold)])
            for reading, type_, gold in asked
        )
        self._fit("example_presence", presences)

    def save(self) -> None:
        rounded = {name: w.astype(float).round(4).tolist() for name, w in self._weights.items()}
        lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(w)}" for name, w in rounded.items())
        (self._model.folder / CALIBRATION).write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")

    def _tags(self) -> Iterator[tuple[StatementReading, str, Mask]]:
        for contract, reading in self._contracts.items():
            for id in self._asked(contract):
                for tag in (tag for tag in (id, opposite_tag(id)) if tag in self._model.columns):
                    yield reading, tag, _holds(reading, contract.spans([tag]))

    def _asked(self, contract: TaggedContract) -> list[str]:
        usual, offset = self._usual[contract.kind], list(self._contracts).index(contract)
        return [
            each.id
            for place, each in enumerate(statements().values(), offset)
            if each.id in self._model.columns and (each.id in usual or place % UNUSUAL == 0)
            if contract.kind != "nda" or not each.is_commercial
        ]

    def _margins(self) -> Iterator[Sample]:
        for reading, tag, holds in self._tags():
            near = (margins := reading.margins([tag])) > LEAST_MARGIN - 0.15
            yield np.column_stack([margins, np.ones_like(margins)])[near], holds[near]

    def _rereads(self) -> Iterator[Sample]:
        for reading, tag, holds in self._tags():
            if len(rows := reading.shortlist([tag], REREADS)):
                yield reading.reread_features([tag], rows), holds[rows]

    def _verdicts(self, rereads: int) -> Iterator[Sample]:
        for contract, reading in self._contracts.items():
            for statement in map(statements().__getitem__, self._asked(contract)):
                features = verdict_features(*statement_log_odds(reading, statement, rereads))
                yield [features], [ANSWERS.index(contract.gold(statement)[0])]

    def _presences(self) -> Iterator[Sample]:
        for contract, reading in self._contracts.items():
            for name, tags in tags_by_type().items() if contract.kind != "nda" else ():
                is_there = any(tag in contract.passages for tag in tags)
                yield [[*strength(type_log_odds(reading, name)), 1]], [is_there]

    def _fit(self, name: str, samples: Iterable[Sample]) -> None:
        features, answers = map(np.concatenate, zip(*samples, strict=True))
        fitted = LogisticRegression(C=3, max_iter=1000).fit(features[:, :-1], answers)
        weights = np.column_stack([fitted.coef_, fitted.intercept_]).T
        self._weights[name] = weights.squeeze().astype(np.float32)


def _holds(reading: StatementReading, gold: Sequence[Span]) -> Mask:
    return np.array([any(map(each.span.overlaps, gold)) for each in reading.provisions], bool)
