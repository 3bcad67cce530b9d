"""Contracts that were labelled whole, and the questions that measure a reader on them."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from clauselab.clauses.statements import Statement, opposite_tag, statements
from clauselab.documents.document import Document, Span
from clauselab.documents.locate import locate
from clauselab.errors import UsageError
from clauselab.experiments import corpus, labelled
from clauselab.experiments.labelled import QuestionWording
from clauselab.experiments.project import ROOT
from clauselab.extraction.questions.question import Form
from clauselab.extraction.questions.result import Says

USUAL = 0.2
"""A statement is asked of a kind of contract if this share of that kind are not silent on it."""
_KINDS = {"severance": "employment", "construction": "commercial", "software_licence": "commercial"}

Part = Literal["dev", "test"]


@dataclass(frozen=True, eq=False)
class TaggedContract:
    title: str
    kind: str
    document: Document
    passages: Mapping[str, Sequence[Span]]
    """By tag. A tag has no span where its passage could not be located in the document."""

    def gold(self, statement: Statement) -> tuple[Says, list[Span]]:
        """A passage that says it makes a yes, whatever another says."""
        says = [id for id in statement.parts if id in self.passages]
        opposes = [tag for tag in map(opposite_tag, statement.parts) if tag in self.passages]
        is_said = says and (not statement.all_of or len(says) == len(statement.parts))
        answer = Says.YES if is_said else Says.NO if says or opposes else Says.SILENT
        return answer, self.spans(says if is_said else [*says, *opposes])

    def spans(self, tags: Iterable[str]) -> list[Span]:
        return [span for tag in tags for span in self.passages.get(tag, ())]


@dataclass(frozen=True)
class LabelledQuestion:
    key: str
    """What a log calls it."""
    text: str
    answer: Says
    quotes: Sequence[Span]


def default_corpus() -> Path:
    return Path(os.environ.get("CLAUSELAB_SHARED") or ROOT.parent / "shared")


def corpus_folder(given: Path | None = None) -> Path:
    folder = given or default_corpus()
    if not (folder / "corpus").is_dir():
        raise UsageError(f"{folder} is no corpus folder; labels/README.md says what one holds")
    return folder


def tagged_contracts(folder: Path, part: Part) -> list[TaggedContract]:
    records = defaultdict(list)
    for record in labelled.records(f"{part}/*"):
        records[record["set"], record["id"]].append(record)
    contracts = []
    for entry in labelled.split()[part]:
        document = corpus.document(folder, entry["set"], entry["id"])
        passages = defaultdict[str, list[Span]](list)
        for record in filter(labelled.tags_of, records[entry["set"], entry["id"]]):
            span = _located(document, labelled.words_of(folder, record)[2])
            for tag in labelled.tags_of(record):
                passages[tag] += filter(None, [span])
        kind = _KINDS.get(entry["kind"], entry["kind"])
        contracts.append(TaggedContract(entry["id"], kind, document, dict(passages)))
    return contracts


def _located(document: Document, words: str) -> Span | None:
    """Markup may have left a stray mark in a passage, so its two ends are enough."""
    if whole := locate(document, words):
        return whole
    first, last = (
        locate(document, " ".join(end)) for end in (words.split()[:9], words.split()[-9:])
    )
    if first and last and 0 < last.end - first.start < 2 * len(words):
        return document.span(first.start, last.end)
    return first or last


def all_statements() -> dict[str, Statement]:
    return {**statements(), **labelled.held_out_statements()}


def usual_statements(contracts: Sequence[TaggedContract]) -> dict[str, list[str]]:
    """By kind of contract. Asking an NDA about salary would only flatter a reader."""
    sizes = Counter(contract.kind for contract in contracts)
    spoken = Counter(
        (contract.kind, id)
        for contract in contracts
        for id, statement in all_statements().items()
        if contract.gold(statement)[0] is not Says.SILENT
    )
    return {
        kind: [id for id in all_statements() if spoken[kind, id] >= max(USUAL * size, 2)]
        for kind, size in sizes.items()
    }


def questions_for(
    contracts: Sequence[TaggedContract],
    part: Part,
    ids: Iterable[str],
    fixed: Mapping[str, str] = {},
) -> list[list[LabelledQuestion]]:
    """Each contract's usual statements among `ids`, in wordings that take turns, or are `fixed`."""
    wordings, wanted = defaultdict[str | None, list[QuestionWording]](list), set(ids)
    for wording in labelled.wordings(part):
        if wording.form in (Form.PLAIN, Form.REVERSED):
            wordings[wording.statement].append(wording)
    wordings |= {id: [QuestionWording(text, id, Form.PLAIN)] for id, text in fixed.items()}
    usual = usual_statements(contracts)
    return [
        [
            _asked(contract, id, wordings[id][(number + place) % len(wordings[id])])
            for place, id in enumerate(usual[contract.kind])
            if id in wanted and wordings[id]
        ]
        for number, contract in enumerate(contracts)
    ]


def _asked(contract: TaggedContract, id: str, wording: QuestionWording) -> LabelledQuestion:
    answer, quotes = contract.gold(all_statements()[id])
    if wording.form == Form.REVERSED and answer is not Says.SILENT:
        answer = Says.NO if answer is Says.YES else Says.YES
    return LabelledQuestion(id, wording.text, answer, quotes)


def labels_digest(part: Part) -> str:
    """The SHA-256 of a part's labels and wordings."""
    files = [
        *sorted(labelled.LABELS.glob(f"{part}/*")),
        *labelled.LABELS.glob(f"wordings/{part}.*"),
    ]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
