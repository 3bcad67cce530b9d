"""Fine-tune the encoder on gold sentences and on those that fool the linear scorer.

Needs the `encoder` extra. It uses a GPU where there is one.
"""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from clauselab.experiments.training.folds import Mask
from clauselab.extraction.model.encoder import MOST_TOKENS
from clauselab.extraction.model.linear import Floats

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 16
BODY_RATE = 1.5e-4
HEAD_RATE = 2e-3
WORD_DROPOUT = 0.1
NEGATIVES_PER_POSITIVE = 1.1
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
HALF_PRECISION = torch.cpu._is_avx512_bf16_supported() or DEVICE == "cuda"
"""It trains three times as fast where the hardware has it, and far slower where it has not."""


@dataclass(frozen=True, eq=False)
class Sentences:
    passages: Sequence[str]
    labels: Mask
    hardness: Floats
    """The linear scorer's best held-out score for any clause type."""


class Network(torch.nn.Module):  # type: ignore[misc]
    """Each clause type hears from the whole sentence, and from the words that most suggest it."""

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
        whole, words = self.head(self.body(ids, mask).last_hidden_state).float().chunk(2, dim=-1)
        if mask is None:
            return whole.mean(1) + words.logsumexp(1)
        real = mask[..., None]
        return (whole * real).sum(1) / real.sum(1) + words.masked_fill(~real, -1e4).logsumexp(1)

    def average_with(self, other: "Network") -> None:
        mine, theirs = self.state_dict(), other.state_dict()
        self.load_state_dict({name: (mine[name] + theirs[name]) / 2 for name in mine})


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
    steps = sum(map(len, plan))
    groups = [
        {"params": [p for p in network.body.parameters() if p.requires_grad], "lr": BODY_RATE},
        {"params": network.head.parameters(), "lr": HEAD_RATE},
    ]
    network.to(DEVICE).train()
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 16, steps)
    for epoch, batches in enumerate(plan, 1):
        saved = checkpoint.with_name(f"{checkpoint.name}-{epoch}.safetensors")
        resumed, total = saved.exists(), 0.0
        torch.manual_seed(epoch)
        for batch in batches:
            if not resumed:
                total += _learn(network, *batch)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        if resumed:
            network.load_state_dict(load_file(saved))
        else:
            save_file(network.state_dict(), saved.with_suffix(".part"))
            saved.with_suffix(".part").replace(saved)
            report(f"{checkpoint.name}: epoch {epoch} of {epochs}, loss {total / len(batches):.3f}")


def export(network: Network, path: Path) -> None:
    """Write the network as an ONNX graph with 8-bit weights."""
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder, "full.onnx")
        torch.onnx.export(
            network.cpu().eval(),
            (torch.ones((1, 8), dtype=torch.int64),),
            full,
            input_names=["ids"],
            dynamic_axes={"ids": {1: "tokens"}},
            dynamo=False,
        )
        # Seven bits of each weight: processors without VNNI overflow on eight.
        quantize_dynamic(
            full, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )


def _learn(network: Network, tokens: list[list[int]], labels: Mask) -> float:
    ids = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, tokens)), batch_first=True)
    ids, targets = ids.to(DEVICE), torch.tensor(labels, dtype=torch.float32, device=DEVICE)
    with torch.autocast(DEVICE, torch.bfloat16, enabled=HALF_PRECISION):
        logits = network(ids, ids > 0)
    loss = torch.nn.BCEWithLogitsLoss(reduction="sum")(logits, targets) / len(tokens)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
    return float(loss.detach())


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
    by_length = np.argsort([len(ids) for ids in tokens] + 4 * random.random(len(tokens)))
    for start in random.permutation(range(0, len(chosen), BATCH)):
        batch = by_length[start : start + BATCH]
        yield [tokens[index] for index in batch], sentences.labels[chosen[batch]]
