"""Fine-tune a transformer with checkpoints, and export it. Needs the `encoder` extra."""

import gzip
import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file, save_file
from transformers import get_linear_schedule_with_warmup

from clauselab.extraction.model.tokens import Indices

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
HALF_PRECISION = torch.cpu._is_avx512_bf16_supported() or DEVICE == "cuda"
"""It trains three times as fast where the hardware has it, and far slower where it has not."""
HEAD_RATE = 2e-3

Batch = TypeVar("Batch")


def fine_tune(
    network: Any,
    epochs: Sequence[Sequence[Batch]],
    loss_of: Callable[[Batch], Any],
    body_rate: float,
    checkpoint: Path,
    report: Callable[[str], None],
) -> None:
    """Train a network's `body` and `head` in place. A rerun resumes after the last whole epoch."""
    groups = [
        {"params": [p for p in network.body.parameters() if p.requires_grad], "lr": body_rate},
        {"params": list(network.head.parameters()), "lr": HEAD_RATE},
    ]
    network.to(DEVICE).train()
    optimizer = torch.optim.AdamW(groups, fused=True)
    steps = sum(map(len, epochs))
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 16, steps)
    for epoch, batches in enumerate(epochs, 1):
        saved = checkpoint.with_name(f"{checkpoint.name}-{epoch}.safetensors")
        resumed, total = saved.exists(), 0.0
        torch.manual_seed(epoch)
        for batch in batches:
            if not resumed:
                with torch.autocast(DEVICE, torch.bfloat16, enabled=HALF_PRECISION):
                    loss = loss_of(batch)
                loss.backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
                total += float(loss.detach())
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        if resumed:
            network.load_state_dict(load_file(saved))
        else:
            save_file(network.state_dict(), saved.with_suffix(".part"))
            saved.with_suffix(".part").replace(saved)
            mean = total / len(batches)
            report(f"{checkpoint.name}: epoch {epoch} of {len(epochs)}, loss {mean:.3f}")


def by_length(lengths: Sequence[int], size: int, random: np.random.Generator) -> Iterator[Indices]:
    """Batches of rows of like length, so that little is padded, in random order."""
    order = np.argsort(np.array(lengths) + 4 * random.random(len(lengths)))
    for start in random.permutation(range(0, len(order), size)):
        yield order[start : start + size]


def padded(tokens: Sequence[Sequence[int]]) -> Any:
    ids = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, tokens)), batch_first=True)
    return ids.to(DEVICE)


def on_device(array: Any) -> Any:
    return torch.tensor(array, device=DEVICE)


def prune_vocabulary(network: Any, tokenizer: Any, ids: Sequence[int]) -> str:
    """Drop every other token from the network. Gives the JSON of the tokenizer that fits it.

    The special tokens keep their ids only if all before them are kept.
    """
    saved = json.loads(tokenizer.to_str())
    special = [token for token in saved["added_tokens"] if token["id"] in ids]
    vocabulary = saved["model"]["vocab"]
    if isinstance(vocabulary, dict):
        saved["model"]["vocab"] = {tokenizer.id_to_token(old): new for new, old in enumerate(ids)}
    else:
        saved["model"]["vocab"] = [vocabulary[old] for old in ids]
    embeddings = network.body.get_input_embeddings().weight[ids]
    network.body.set_input_embeddings(torch.nn.Embedding.from_pretrained(embeddings))
    return json.dumps(saved | {"added_tokens": special}, ensure_ascii=False, separators=(",", ":"))


def export(network: Any, path: Path) -> None:
    """Write the network as an ONNX graph with 8-bit weights, packed if its name ends in `.gz`."""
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
        onnx.save(_without_aliases(onnx.load(full)), full)
        # Seven bits of each weight: processors without VNNI overflow on eight.
        quantize_dynamic(
            full, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
    if path.suffix == ".gz":
        path.write_bytes(gzip.compress(path.read_bytes(), mtime=0))


def _without_aliases(model: onnx.ModelProto) -> onnx.ModelProto:
    """A matrix that is used twice is exported once with an alias, which would stay in 32 bits."""
    stored = {each.name for each in model.graph.initializer}
    aliases = [n for n in model.graph.node if n.op_type == "Identity" and n.input[0] in stored]
    names = {alias.output[0]: alias.input[0] for alias in aliases}
    for alias in aliases:
        model.graph.node.remove(alias)
    for node in model.graph.node:
        node.input[:] = [names.get(name, name) for name in node.input]
    return model
