"""Fine-tune the encoder on gold sentences and on those that fool the linear scorer.

Needs the `encoder` extra. It uses a GPU where there is one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from clauselab.experiments.training import tuning
from clauselab.experiments.training.folds import Mask
from clauselab.extraction.model.encoder import MOST_TOKENS
from clauselab.extraction.model.linear import Floats

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 16
BODY_RATE = 1.5e-4
WORD_DROPOUT = 0.1
NEGATIVES_PER_POSITIVE = 1.1


@dataclass(frozen=True, eq=False)
class Sentences:
    passages: Sequence[str]
    labels: Mask
    hardness: Floats
    """The linear scorer's best held-out score for any clause type."""


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, outputs: int, base: str = BASE_MODEL) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
        self.body.get_input_embeddings().requires_grad_(False)
        torch.manual_seed(0)
        self.head = torch.nn.Linear(self.body.config.hidden_size, 2 * outputs)
        torch.nn.init.normal_(self.head.weight, std=0.02)
        torch.nn.init.constant_(self.head.bias, -4.0)

    def forward(self, ids: Any, mask: Any = None) -> Any:
        return pool_words(self.head(self.body(ids, mask).last_hidden_state), mask)

    def average_with(self, other: "Network") -> None:
        mine, theirs = self.state_dict(), other.state_dict()
        self.load_state_dict({name: (mine[name] + theirs[name]) / 2 for name in mine})


def pool_words(logits: Any, mask: Any = None) -> Any:
    """Each output hears from the whole sentence, and from the words that most suggest it."""
    whole, words = logits.float().chunk(2, dim=-1)
    if mask is None:
        return whole.mean(1) + words.logsumexp(1)
    real = mask[..., None]
    return (whole * real).sum(1) / real.sum(1) + words.masked_fill(~real, -1e4).logsumexp(1)


def load_tokenizer(base: str = BASE_MODEL) -> Any:
    tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


def fine_tune(
    network: Network,
    tokenizer: Any,
    sentences: Sentences,
    rows: Mask,
    epochs: int,
    checkpoint: Path,
    report: Callable[[str], None],
) -> None:
    """Train in place on some rows. Weights are saved after each epoch, and a rerun resumes."""
    plan = [list(_batches(tokenizer, sentences, rows, epoch)) for epoch in range(epochs)]
    tuning.fine_tune(
        network, plan, lambda batch: _loss(network, *batch), BODY_RATE, checkpoint, report
    )


def _loss(network: Network, tokens: list[list[int]], labels: Mask) -> Any:
    ids, targets = tuning.padded(tokens), tuning.on_device(labels).float()
    loss = torch.nn.BCEWithLogitsLoss(reduction="sum")(network(ids, ids > 0), targets)
    return loss / len(tokens)


def _batches(
    tokenizer: Any, sentences: Sentences, rows: Mask, epoch: int
) -> Iterator[tuple[list[list[int]], Mask]]:
    """Every positive, and a fresh draw of hard negatives, in batches of like length."""
    random = np.random.default_rng(epoch)
    positive = sentences.labels.any(axis=1)
    positives, negatives = np.flatnonzero(rows & positive), np.flatnonzero(rows & ~positive)
    draw = sentences.hardness[negatives] + random.gumbel(scale=0.15, size=len(negatives))
    hardest = negatives[np.argsort(-draw)[: int(NEGATIVES_PER_POSITIVE * len(positives))]]
    chosen = np.r_[positives, hardest]
    tokens = []
    for row in chosen:
        first, *words, last = tokenizer.encode(sentences.passages[row]).ids
        tokens.append([first, *(word for word in words if random.random() > WORD_DROPOUT), last])
    for batch in tuning.by_length(list(map(len, tokens)), BATCH, random):
        yield [tokens[index] for index in batch], sentences.labels[chosen[batch]]
