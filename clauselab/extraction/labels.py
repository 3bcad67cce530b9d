"""Contracts and their labels, read from and written to a file in SQuAD format."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.documents.document import Document, Span
from clauselab.documents.text import tidy
from clauselab.errors import ClauselabError
from clauselab.files import read_json

ANSWER_NUMBER = re.compile(r"_\d+\Z")  # "title__Parties_2", in a file with a question for each span
WHOLE_NUMBER = re.compile(r"(\d+)(?:\.0*)?")  # 120, or 120.0 from a data frame


@dataclass(frozen=True, eq=False)
class LabelledContract:
    number: int
    """Its 1-based position in the file."""
    title: str
    document: Document
    gold: Mapping[str, tuple[Span, ...]]
    """By clause name. No spans means absent; no entry means that nobody looked."""
    rejected: Mapping[str, tuple[Span, ...]] = field(default_factory=dict)
    """Passages that someone said are not the clause: SQuAD 2.0's `plausible_answers`."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """For each name in `gold` that is a question: yes, no or silent."""


def read_labels(path: Path) -> tuple[tuple[LabelledContract, ...], str]:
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
        except (TypeError, AttributeError) as error:
            raise ClauselabError(
                f"{path}, contract {number}: it is not laid out as SQuAD is ({error})"
            ) from error
        except ValueError as error:
            raise ClauselabError(f"{path}, contract {number}: {error}") from error
    return tuple(contracts), digest


def _contract(number: int, entry: Any, spellings: dict[str, str]) -> LabelledContract:
    title, paragraphs = str(entry["title"]), entry["paragraphs"]
    document = Document("\n\n".join(paragraph["context"] for paragraph in paragraphs), title)
    if not document.text.strip():
        raise ValueError("its text is empty")
    gold: dict[str, tuple[Span, ...]] = {}
    rejected: dict[str, tuple[Span, ...]] = {}
    answers: dict[str, str] = {}
    offset = 0
    for paragraph in paragraphs:
        for question in paragraph["qas"]:
            name = _name(question)
            name = spellings.setdefault(name.casefold(), name)
            spans = (_span(document, offset, answer, name) for answer in question["answers"])
            gold[name] = (*gold.get(name, ()), *spans)
            if "answer" in question or name.endswith("?"):
                answers[name] = _answer(question, name, gold[name])
            for answer in question.get("plausible_answers") or ():
                rejected[name] = (*rejected.get(name, ()), _span(document, offset, answer, name))
        offset += len(paragraph["context"]) + 2
    return LabelledContract(number, title, document, gold, rejected, answers)


def _answer(question: Any, name: str, quotes: Sequence[Span]) -> str:
    answer = str(question.get("answer") or ("yes" if quotes else "silent")).strip().casefold()
    if answer not in ("yes", "no", "silent"):
        raise ValueError(f'the answer to "{name}" is {answer!r}: write yes, no or silent')
    if bool(quotes) == (answer == "silent"):
        raise ValueError(f'"{name}" needs a quote if it is answered, and none if it is silent')
    return answer


def _name(question: Any) -> str:
    """CUAD names the clause in the id; other tools name it in the question."""
    _, separator, name = str(question.get("id", "")).rpartition("__")
    name = tidy(ANSWER_NUMBER.sub("", name) if separator else question["question"])
    if not name:
        raise ValueError("a question names no clause")
    return name


def _span(document: Document, offset: int, answer: Any, name: str) -> Span:
    given, text = answer["answer_start"], answer["text"]
    if not (whole := WHOLE_NUMBER.fullmatch(str(given).strip())):
        raise ValueError(f"a {name} answer has answer_start {given!r}, which is not an offset")
    start = offset + int(whole[1])
    if not text or not document.text.startswith(text, start):
        raise ValueError(f"a {name} answer is not the text at answer_start {given}")
    return document.span(start, start + len(text))


def as_squad(contracts: Iterable[LabelledContract]) -> bytes:
    """The file that `read_labels` reads."""
    data = [
        {"title": c.title, "paragraphs": [{"context": c.document.text, "qas": _questions(c)}]}
        for c in contracts
    ]
    return json.dumps({"version": "v2.0", "data": data}).encode()


def _questions(contract: LabelledContract) -> list[dict[str, object]]:
    def answers(spans: Iterable[Span]) -> list[dict[str, object]]:
        return [{"text": span.text, "answer_start": span.start} for span in spans]

    return [
        {
            "id": f"{contract.title}__{name}",
            "question": name,
            "is_impossible": not spans,
            "answers": answers(spans),
            "plausible_answers": answers(contract.rejected.get(name, ())),
        }
        for name, spans in contract.gold.items()
    ]
