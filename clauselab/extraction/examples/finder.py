"""Find a clause type that no model was trained on, from a few example sentences."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document
from clauselab.extraction.examples.similarity import SIGNALS, Profiles
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.wording import wording_of

CALIBRATION = Path(__file__).with_name("calibration.json")
MOST_SPANS = 5
MOST_CANDIDATES = 20
LEAST_CANDIDATE = 0.001


@dataclass(frozen=True)
class ExampleWeights:
    """What resemblance is worth, learnt with CUAD's categories standing in for a user's."""

    weights: Mapping[str, float]
    """By signal."""
    bias: float
    found: float
    """The confidence from which the best sentence counts as found."""
    unsure: float
    """The confidence below which the type is absent."""
    rarity: Mapping[str, float]

    @classmethod
    def load(cls) -> "ExampleWeights":
        saved = json.loads(CALIBRATION.read_bytes())
        bands = saved["rarity"].items()
        rarity = {word: float(band) for band, words in bands for word in words.split()}
        return cls(**saved | {"rarity": rarity})

    def save(self) -> None:
        """Words of the same rarity share a line."""
        bands = groupby(sorted(self.rarity, key=self.rarity.__getitem__), self.rarity.__getitem__)
        saved = asdict(self) | {"rarity": {band: " ".join(words) for band, words in bands}}
        CALIBRATION.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")

    def confidence(self, signals: Floats) -> Floats:
        weights = np.array([self.weights[signal] for signal in SIGNALS], np.float32)
        confidence: Floats = 1 / (1 + np.exp(-self.bias - signals @ weights))
        return confidence


@dataclass(frozen=True, eq=False)
class ExampleFinder:
    types: Sequence[ClauseType]
    calibration: ExampleWeights

    @cached_property
    def _profiles(self) -> Profiles:
        return Profiles.of(self.types, self.calibration.rarity)

    def find(self, document: Document) -> list[Clause]:
        """A verdict on each type, in order."""
        if not self.types or not document.sentences:
            return [Clause(Status.ABSENT)] * len(self.types)
        signals = self._profiles.signals(document)
        confidence = self.calibration.confidence(signals)
        # Whatever its words, a section that bears the type's name is worth a look.
        named = signals[..., SIGNALS.index("the name in the heading")] > 0.99
        confidence[named] += self.calibration.unsure * (1 - confidence[named])
        confidence[_are_labels(document)] = 0
        return [self._verdict(document, column) for column in confidence.T]

    def _verdict(self, document: Document, confidence: Floats) -> Clause:
        likely = np.flatnonzero(confidence >= LEAST_CANDIDATE)
        best = likely[np.argsort(-confidence[likely], kind="stable")[:MOST_CANDIDATES]]
        bounds = wording_of(document).outline.bounds[best].tolist()
        ranked = zip(bounds, confidence[best].tolist(), strict=True)
        candidates = tuple(Quote(document, start, end, p) for (start, end), p in ranked)
        top = candidates[0].confidence if candidates else 0
        if top >= self.calibration.found:
            floor = max(self.calibration.found, top / 2)
            spans = tuple(quote for quote in candidates[:MOST_SPANS] if quote.confidence >= floor)
            return Clause(Status.FOUND, spans, candidates)
        if top >= self.calibration.unsure:
            return Clause(Status.UNSURE, candidates[:1], candidates)
        return Clause(Status.ABSENT, (), candidates)


def _are_labels(document: Document) -> NDArray[np.bool_]:
    """Which sentences are headings or entries in a table of contents, and so promise nothing."""
    outline = wording_of(document).outline
    labels: NDArray[np.bool_] = outline.in_contents | (
        outline.bounds[:, 1] <= outline.headings[:, 0, 1]
    )
    return labels
