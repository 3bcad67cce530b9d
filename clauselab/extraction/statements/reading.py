"""One contract's provisions, scored for statements. The encoder reads only the likely ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from clauselab.clauses.clause import Quote
from clauselab.contract.quotes import words
from clauselab.documents.document import Document, per_document
from clauselab.documents.provisions import Provision, provisions_of
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.presence import sigmoid
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.statements.masking import Mask
from clauselab.extraction.statements.model import StatementModel
from clauselab.extraction.statements.retrieval import ProvisionIndex

LEAST_MARGIN = -0.95
"""The encoder never rereads a provision to which the linear model gives less."""
NOTHING = -10.0
"""The log-odds of a provision that is plainly no evidence."""
MOST_QUOTES = 5


@dataclass(frozen=True, eq=False)
class StatementReading:
    document: Document
    mask: Mask
    model: StatementModel
    _encoded: dict[int, Floats] = field(default_factory=dict)
    _paired: dict[tuple[int, str], Floats] = field(default_factory=dict)

    @cached_property
    def provisions(self) -> Sequence[Provision]:
        """An option that a form leaves unticked is none."""
        return [each for each in provisions_of(self.document) if words(each.span).strip(" \n|.☐")]

    @cached_property
    def texts(self) -> Sequence[str]:
        return list(map(self.mask.provision, self.provisions))

    @cached_property
    def index(self) -> ProvisionIndex:
        return ProvisionIndex(self.texts, self.model.word_vectors)

    def margins(self, tags: Sequence[str]) -> Floats:
        """For each provision, the linear model's best margin for any of some tags."""
        best: Floats = self._margins[:, self._columns(tags)].max(axis=1)
        return best

    def log_odds(self, tags: Sequence[str], rereads: int, least: float = LEAST_MARGIN) -> Floats:
        """That each provision has one of the tags. The encoder rereads the likeliest so many."""
        margins, weights = self.margins(tags), self.model.calibration
        log_odds: Floats = (weights["linear"][0] * margins + weights["linear"][1]).clip(NOTHING)
        if len(rows := self.shortlist(tags, rereads, least)):
            log_odds[rows] = self.reread_features(tags, rows) @ weights["reread"]
        return log_odds

    def shortlist(self, tags: Sequence[str], most: int, least: float = LEAST_MARGIN) -> Indices:
        margins = self.margins(tags)
        return best_rows(margins, min(most, int((margins > least).sum())))

    def reread_features(self, tags: Sequence[str], rows: Indices) -> Floats:
        logits = self._encode(rows)[:, self._columns(tags)].max(axis=1)
        return np.column_stack([self.margins(tags)[rows], logits, np.ones_like(logits)])

    def vectors(self, rows: Indices) -> Floats:
        """What the encoder makes of some provisions, whatever the tag."""
        return self._encode(rows)[:, len(self.model.columns) :]

    def pair_logits(self, rows: Indices, question: str) -> Floats:
        """The cross-encoder's no, yes and silent, for some provisions and a masked question."""
        new = [(row, question) for row in rows.tolist() if (row, question) not in self._paired]
        outputs = self.model.cross_encoder.score((self.texts[row], question) for row, _ in new)
        self._paired.update(zip(new, outputs, strict=True))
        return np.reshape([self._paired[row, question] for row in rows.tolist()], (-1, 3))

    def quotes(self, log_odds: Floats, least: float, most: int = MOST_QUOTES) -> Iterator[Quote]:
        """The likeliest provisions, down to a confidence."""
        confidences = sigmoid(log_odds)
        for row in best_rows(log_odds, most):
            if confidences[row] >= least:
                span = self.provisions[row].span
                yield Quote(self.document, span.start, span.end, float(confidences[row]))

    def _encode(self, rows: Indices) -> Floats:
        new = [row for row in rows.tolist() if row not in self._encoded]
        outputs = self.model.encoder.score(self.texts[row] for row in new)
        self._encoded.update(zip(new, outputs, strict=True))
        return np.array([self._encoded[row] for row in rows.tolist()])

    def _columns(self, tags: Sequence[str]) -> list[int]:
        return [self.model.columns[tag] for tag in tags]

    @cached_property
    def _margins(self) -> Floats:
        return self.model.linear.score(self.texts)


@per_document
def reading_of(document: Document, mask: Mask, model: StatementModel) -> StatementReading:
    """Remembered, so that clause types, questions and rules share the encoder's work."""
    return StatementReading(document, mask, model)


def best_rows(scores: Floats, most: int) -> Indices:
    return np.argsort(-scores, kind="stable")[:most]


def strength(log_odds: Floats) -> list[float]:
    """How strong some evidence is in all: its two best provisions, and how far the best is sure."""
    second, first = np.sort(np.r_[log_odds, NOTHING, NOTHING])[-2:].clip(-6, 6).tolist()
    return [first, second, min(max(first, -1.5), 1.5)]
