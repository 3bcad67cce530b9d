"""The encoder's out-of-fold logits, saved so that the rest can be refitted without torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.rereading import UNREAD
from clauselab.extraction.model.scored_text import ScoredText
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.model.weights import load_arrays, save_arrays

SAVED_LOGITS = "opinions.npz"
STEPS_PER_UNIT = 4


def save_logits(
    folder: Path,
    scored_texts: Sequence[ScoredText],
    sentences: Sequence[Indices],
    logits: Sequence[Floats],
) -> None:
    starts = [
        scored.outline.bounds[own, 0] for scored, own in zip(scored_texts, sentences, strict=True)
    ]
    arrays = {
        "offsets": np.cumsum([0, *map(len, starts)]),
        "starts": np.concatenate(starts).astype(np.uint32),
        "logits": np.round(np.concatenate(logits) * STEPS_PER_UNIT).astype(np.int8),
    }
    save_arrays(folder / SAVED_LOGITS, arrays)


def load_logits(
    folder: Path, scored_texts: Sequence[ScoredText], sentences: Sequence[Indices]
) -> list[Floats]:
    """The logits for some sentences of each training contract. One with none counts as unread."""
    saved = load_arrays(folder / SAVED_LOGITS)
    cuts = saved["offsets"][1:-1]
    columns = np.split(saved["starts"], cuts), np.split(saved["logits"] / STEPS_PER_UNIT, cuts)
    by_contract = []
    for scored, wanted, starts, logits in zip(scored_texts, sentences, *columns, strict=True):
        _, rows, found = np.intersect1d(
            scored.outline.bounds[wanted, 0], starts, return_indices=True
        )
        by_contract.append(np.full((len(wanted), logits.shape[1]), UNREAD, np.float32))
        by_contract[-1][rows] = logits[found]
    return by_contract
