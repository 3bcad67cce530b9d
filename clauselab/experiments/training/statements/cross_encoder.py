"""Fine-tune a cross-encoder to read a passage and a question together."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification

from clauselab.experiments.training import tuning
from clauselab.experiments.training.encoder import load_tokenizer
from clauselab.experiments.training.statements.pairs import QuestionPair
from clauselab.extraction.model.encoder import MOST_TOKENS

BASE_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
ANSWERS = "no", "yes", "silent"
"""In the order of the base model's contradiction, entailment and neutral."""
FROZEN_LAYERS = 4
BODY_RATE = 8e-5
BATCH = 20
CHECKPOINTS = 6
DISTANCES = 128
"""The base model tells apart twice as many distances between words, which no passage needs."""


class CrossNetwork(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        load = AutoModelForSequenceClassification.from_pretrained
        distances = load(BASE_MODEL).deberta.encoder.rel_embeddings.weight
        self.body = load(
            BASE_MODEL,
            position_buckets=DISTANCES,
            max_relative_positions=MOST_TOKENS,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            ignore_mismatched_sizes=True,
        )
        self.head, self.body.classifier = self.body.classifier, torch.nn.Identity()
        encoder, middle = self.body.deberta.encoder, len(distances) // 2
        encoder.rel_embeddings.weight.data = distances[middle - DISTANCES : middle + DISTANCES].data
        frozen = self.body.deberta.embeddings, encoder.rel_embeddings, encoder.LayerNorm
        for part in (*frozen, *encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)

    def forward(self, ids: Any, mask: Any = None) -> Any:
        return self.head(self.body(ids, mask).logits)


def train_cross_encoder(
    pairs: Sequence[QuestionPair], checkpoints: Path, report: Callable[[str], None]
) -> CrossNetwork:
    """Each pair is seen once."""
    network, tokenizer = CrossNetwork(), load_tokenizer(BASE_MODEL)
    tokens = [tokenizer.encode(pair.passage, pair.question).ids for pair in pairs]
    batches = list(tuning.by_length(list(map(len, tokens)), BATCH, np.random.default_rng(0)))

    def loss(rows: Any) -> Any:
        ids = tuning.padded([tokens[row] for row in rows])
        answers = tuning.on_device([ANSWERS.index(pairs[row].answer) for row in rows])
        return torch.nn.functional.cross_entropy(network(ids, ids > 0), answers)

    parts = [batches[part::CHECKPOINTS] for part in range(CHECKPOINTS)]
    tuning.fine_tune(network, parts, loss, BODY_RATE, checkpoints / "pairs", report)
    return network
