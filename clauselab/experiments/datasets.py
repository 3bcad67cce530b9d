"""Labelled contracts in SQuAD format: CUAD, or a user's own."""

import hashlib
import json
import lzma
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.documents.document import Document, Span
from clauselab.errors import ClauselabError, UsageError

CUAD_SHA256 = "ed0b77d85bdf4014d7495800e8e4a70565b48ee6f8a2e5dca9cf8655dbf10eae"

# fmt: off
CUAD_TEST_NUMBERS = frozenset({
    3, 4, 9, 10, 16, 29, 33, 34, 41, 45, 57, 65, 80, 82, 91, 93, 95, 124, 129, 134, 137, 142, 143,
    145, 150, 162, 179, 182, 184, 187, 190, 195, 196, 205, 208, 219, 220, 229, 232, 237, 239, 247,
    249, 252, 253, 260, 269, 273, 279, 282, 284, 293, 298, 302, 304, 306, 313, 323, 325, 329, 334,
    336, 339, 344, 350, 355, 356, 357, 362, 371, 377, 378, 381, 387, 394, 400, 401, 406, 409, 412,
    416, 418, 434, 435, 439, 448, 449, 454, 464, 465, 468, 471, 475, 486, 487, 489, 493, 495, 500,
    502, 506, 507,
})
# fmt: on
"""The 102 contracts that the CUAD paper holds out."""

Split = Literal["train", "test", "all"]


@dataclass(frozen=True, eq=False)
class Contract:
    number: int
    """Its 1-based position in the file."""
    title: str
    document: Document
    gold: Mapping[str, tuple[Span, ...]]
    """By clause name. No spans means absent; no entry means that nobody looked."""


@dataclass(frozen=True, eq=False)
class Dataset:
    contracts: tuple[Contract, ...]
    digest: str
    """The SHA-256 of the unpacked file."""

    @property
    def is_cuad(self) -> bool:
        return self.digest == CUAD_SHA256

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for contract in self.contracts for name in contract.gold))

    def split(self, split: Split) -> tuple[Contract, ...]:
        if split == "all":
            return self.contracts
        if not self.is_cuad:
            raise UsageError(f"only the official CUAD file has a {split} split")
        held_out = split == "test"
        return tuple(c for c in self.contracts if (c.number in CUAD_TEST_NUMBERS) == held_out)

    def numbered(self, number: int) -> Contract:
        if not 1 <= number <= len(self.contracts):
            raise UsageError(f"no contract {number}: they run from 1 to {len(self.contracts)}")
        return self.contracts[number - 1]


def read_json(path: Path) -> tuple[Any, str]:
    """The value in a `.json` or `.json.xz` file, and the SHA-256 of its unpacked bytes."""
    try:
        content = path.read_bytes()
        if path.suffix.lower() == ".xz":
            content = lzma.decompress(content)
        return json.loads(content), hashlib.sha256(content).hexdigest()
    except OSError as error:
        raise ClauselabError(f"{path}: {error.strerror}") from error
    except (ValueError, lzma.LZMAError, RecursionError) as error:
        raise ClauselabError(f"{path} is not valid JSON: {error}") from error


def load_dataset(path: Path) -> Dataset:
    content, digest = read_json(path)
    entries = content.get("data") if isinstance(content, dict) else None
    if not isinstance(entries, list) or not entries:
        raise ClauselabError(f'{path} is not in SQuAD format: it has no "data" list of contracts')
    contracts, spellings = [], {clause.name.casefold(): clause.name for clause in cuad_catalogue()}
    for number, entry in enumerate(entries, 1):
        try:
            contracts.append(_contract(number, entry, spellings))
        except KeyError as error:
            raise ClauselabError(f"{path}, contract {number}: {error} is missing") from error
        except (TypeError, AttributeError, ValueError) as error:
            raise ClauselabError(f"{path}, contract {number}: {error}") from error
    return Dataset(tuple(contracts), digest)


def _contract(number: int, entry: Any, spellings: dict[str, str]) -> Contract:
    title, paragraphs = str(entry["title"]), entry["paragraphs"]
    document = Document("\n\n".join(paragraph["context"] for paragraph in paragraphs), title)
    if not document.text.strip():
        raise ValueError("its text is empty")
    gold: dict[str, tuple[Span, ...]] = {}
    offset = 0
    for paragraph in paragraphs:
        for question in paragraph["qas"]:
            # CUAD names the clause in the id, "title__Governing Law"; other tools in the question.
            _, separator, name = str(question.get("id", "")).rpartition("__")
            name = " ".join((name if separator else question["question"]).split())
            name = spellings.setdefault(name.casefold(), name)
            spans = (_span(document, offset, answer, name) for answer in question["answers"])
            gold[name] = (*gold.get(name, ()), *spans)
        offset += len(paragraph["context"]) + 2
    return Contract(number, title, document, gold)


def _span(document: Document, offset: int, answer: Any, name: str) -> Span:
    start, text = offset + int(answer["answer_start"]), answer["text"]
    if start < offset or not text or not document.text.startswith(text, start):
        raise ValueError(f"a {name} answer is not the text at answer_start {start - offset}")
    return document.span(start, start + len(text))
