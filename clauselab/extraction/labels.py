"""Contracts and their labels, read from a file in SQuAD format."""

import hashlib
import json
import lzma
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.documents.document import Document, Span
from clauselab.errors import ClauselabError


@dataclass(frozen=True, eq=False)
class Contract:
    number: int
    """Its 1-based position in the file."""
    title: str
    document: Document
    gold: Mapping[str, tuple[Span, ...]]
    """By clause name. No spans means absent; no entry means that nobody looked."""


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


def read_labels(path: Path) -> tuple[tuple[Contract, ...], str]:
    """The labelled contracts in a file, and its SHA-256."""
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
    return tuple(contracts), digest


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
