"""The CLAUSE benchmark: real contracts with edits that a model planted, and their originals."""

import json
from dataclasses import dataclass
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.errors import ClauselabError
from clauselab.files import read_json, read_unpacked


@dataclass(frozen=True)
class EditedContract:
    category: str
    original: Document
    """Cases made from one contract share it."""
    edited: Document
    spans: tuple[tuple[int, int], ...]
    """The passages of the edited text that were rewritten."""


def read_cases(folder: Path) -> list[EditedContract]:
    """From a folder with `cases.jsonl.xz` and `originals.json.xz`."""
    texts, _ = read_json(folder / "originals.json.xz")
    try:
        originals = {name: Document(text, name) for name, text in texts.items()}
        return [
            EditedContract(
                case["category"],
                originals[case["base"]],
                Document(case["text"], case["id"]),
                tuple((start, end) for start, end in case["changed_spans"]),
            )
            for case in map(json.loads, read_unpacked(folder / "cases.jsonl.xz").splitlines())
        ]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ClauselabError(f"{folder} does not hold edited contracts: {error!r}") from error
