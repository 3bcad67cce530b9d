"""What a user's corrections teach: provisions like the corrected one get the corrected answer."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from clauselab.errors import ClauselabError
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.weights import group, load_arrays, save_arrays
from clauselab.extraction.questions.evidence import ProvisionScores
from clauselab.extraction.questions.question import Question, as_read
from clauselab.extraction.statements.features import NEGATIONS, SIDES, Words, bags_of
from clauselab.extraction.statements.reading import StatementReading

LESSONS = "lessons.npz"
FORMAT = 1
BUCKETS = 4096
UNLIKE, ALIKE = 0.45, 0.8
"""A lesson starts to count at the first likeness, and decides from the second."""
CERTAIN = 6.0
"""The log-odds that a lesson gives to the very words that were corrected."""


@dataclass(frozen=True, eq=False)
class Lessons:
    """By the key of a question: a row for each corrected provision. It holds no words."""

    prints: Mapping[str, Floats] = field(default_factory=dict)
    labels: Mapping[str, Floats] = field(default_factory=dict)
    """Two columns, of 1 or -1: whether it says the thing, and whether it says the opposite."""

    def applied(
        self, reading: StatementReading, question: Question, evidence: ProvisionScores
    ) -> ProvisionScores:
        if (key := key_of(question)) not in self.prints:
            return evidence
        likeness = np.concatenate(
            [
                prints_of(reading.texts[start : start + 1000]) @ self.prints[key].T
                for start in range(0, len(reading.texts), 1000)
            ]
        )
        weight = ((likeness.max(axis=1) - UNLIKE) / (ALIKE - UNLIKE)).clip(0, 1)
        if not weight.any():
            return evidence
        taught = CERTAIN * self.labels[key][likeness.argmax(axis=1)].T
        says, opposes = (1 - weight) * np.array([evidence.says, evidence.opposes]) + weight * taught
        return ProvisionScores.weighed(says, opposes, reading.model.calibration["statement"])

    def save(self, folder: Path) -> None:
        prints = {f"prints.{key}": each for key, each in self.prints.items()}
        labels = {f"labels.{key}": each for key, each in self.labels.items()}
        save_arrays(folder / LESSONS, {"format": FORMAT, **prints, **labels})


@cache
def load_lessons(weights: Path | None) -> Lessons:
    if not weights or not (weights / LESSONS).exists():
        return Lessons()
    arrays = load_arrays(weights / LESSONS)
    if arrays["format"] != FORMAT:
        raise ClauselabError(f"{weights} holds a model from a newer clauselab: upgrade to use it")
    return Lessons(group("prints", arrays), group("labels", arrays))


def key_of(question: Question) -> str:
    """Every wording of a statement shares its lessons. An open question has its own."""
    if question.statement:
        return question.statement.id
    words = Words.of([as_read(question.text, question.ours)]).words
    return hashlib.sha256(words.tobytes()).hexdigest()[:16]


def prints_of(texts: Sequence[str]) -> Floats:
    """A vector for each masked text, from hashes of its words, that no new weights will change.

    Texts that name different sides first, or of which one alone is negated, have nothing in common.
    """
    words, prints = Words.of(texts), np.zeros((len(texts), BUCKETS), np.float32)
    kinds = np.zeros(len(texts), np.uint64)
    is_side = np.isin(words.words, SIDES) & ~words.in_heading
    kinds[words.rows[is_side][::-1]] = words.words[is_side][::-1]
    kinds[words.rows[np.isin(words.words, NEGATIONS) & ~words.in_heading]] += np.uint64(1 << 30)
    for bag in bags_of(texts)[:2]:
        mixed = (bag.keys + kinds[bag.rows]) >> np.uint64(20)
        signs = np.where(mixed // BUCKETS % 2, 1, -1)
        prints[bag.rows, mixed % BUCKETS] = signs
    scaled: Floats = prints / np.linalg.norm(prints, axis=1, keepdims=True).clip(1)
    return scaled
