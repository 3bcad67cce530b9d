"""Cut contracts into the windows that a transformer reads, and label them for training."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from clauselab.documents.document import Document, Span
from clauselab.errors import ClauselabError
from clauselab.extraction.labels import LabelledContract


@dataclass(frozen=True)
class Window:
    span: Span
    ids: list[int]


def cut(document: Document, tokenizer: Any, tokens: int, overlap: int) -> list[Window]:
    """Windows of `tokens` tokens that cover the text, each sharing `overlap` with the next."""
    encoded = tokenizer(
        document.text,
        max_length=tokens,
        stride=overlap,
        truncation=True,
        return_overflowing_tokens=True,
        return_offsets_mapping=True,
    )
    windows = []
    for ids, offsets in zip(encoded["input_ids"], encoded["offset_mapping"], strict=True):
        if words := [(start, end) for start, end in offsets if start < end]:
            windows.append(Window(document.span(words[0][0], words[-1][1]), ids))
    # Some releases of transformers have returned only the first windows of a long text.
    unread = document.text[windows[-1].span.end if windows else 0 :]
    if tokenizer.tokenize(unread.strip()):
        raise ClauselabError(f"the tokenizer left {len(unread):,} characters out of its windows")
    return windows


def examples(
    contracts: Iterable[LabelledContract],
    names: Sequence[str],
    tokenizer: Any,
    tokens: int,
    overlap: int,
    seed: int,
) -> list[dict[str, Any]]:
    """Every window that overlaps a gold span, and as many of the others, drawn at random."""
    positives: list[dict[str, Any]] = []
    negatives: list[dict[str, Any]] = []
    for contract in contracts:
        for window in cut(contract.document, tokenizer, tokens, overlap):
            labels = [float(any(map(window.span.overlaps, contract.gold[n]))) for n in names]
            example = {"input_ids": window.ids, "labels": labels}
            (positives if any(labels) else negatives).append(example)
    return positives + random.Random(seed).sample(negatives, min(len(positives), len(negatives)))
