"""Train the encoder that ships, and two more whose opinions the trees can learn from.

Each of the two learns from half of the contracts and rereads the other half. The one that ships
starts from the mean of their weights and learns from all.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from clauselab.experiments.training.encoder import (
    Network,
    Sentences,
    fine_tune,
    load_tokenizer,
)
from clauselab.experiments.training.saved_logits import save_logits
from clauselab.experiments.training.stages import Training
from clauselab.experiments.training.tuning import export
from clauselab.extraction.model.encoder import FIRST_TYPE, Encoder, passage
from clauselab.extraction.model.rereading import reread
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.model.weights import ENCODER, TOKENIZER

EPOCHS_ON_HALF = 4
EPOCHS_ON_ALL = 3


def fit_encoder(
    training: Training, doubtful: Sequence[Indices], folder: Path, checkpoints: Path
) -> None:
    """Write the encoder, its tokenizer and the out-of-fold opinions of the doubtful sentences."""
    scored_texts = training.scored_texts
    sentences = Sentences(
        [
            passage(s.document, s.outline, row)
            for s in scored_texts
            for row in range(len(s.outline))
        ],
        np.concatenate(training.labels)[:, FIRST_TYPE:],
        np.concatenate([scored.margins[:, FIRST_TYPE:].max(axis=1) for scored in scored_texts]),
    )
    checkpoints /= hashlib.sha256("\n".join(sentences.passages).encode()).hexdigest()[:16]
    checkpoints.mkdir(parents=True, exist_ok=True)
    tokenizer = load_tokenizer()
    tokenizer.save(str(folder / TOKENIZER), pretty=False)

    sides = training.folds % 2
    side_of_row = np.repeat(sides, [len(scored.outline) for scored in scored_texts])
    halves, encoders = [Network(sentences.labels.shape[1]) for _ in range(2)], []
    for side, network in enumerate(halves):
        saved, rows = checkpoints / f"half{side}", side_of_row != side
        fine_tune(network, tokenizer, sentences, rows, EPOCHS_ON_HALF, saved, training.report)
        export(network, folder / ENCODER)
        encoders.append(Encoder(folder / ENCODER, folder / TOKENIZER))
    training.report("rereading the training contracts")
    logits = list(map(reread, scored_texts, doubtful, (encoders[side] for side in sides)))
    save_logits(folder, scored_texts, doubtful, logits)

    network, saved, rows = halves[0], checkpoints / "all", side_of_row >= 0
    network.average_with(halves[1])
    fine_tune(network, tokenizer, sentences, rows, EPOCHS_ON_ALL, saved, training.report)
    export(network, folder / ENCODER)
