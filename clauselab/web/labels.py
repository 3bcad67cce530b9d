"""Corrections of clauses as SQuAD labels. A type that nobody decided on has no question."""

import json
from collections.abc import Iterable

from clauselab.extraction.result import Passage
from clauselab.web.errors import ConflictError
from clauselab.web.stored_file import StoredFile

NOTHING_YET = "there are no labels yet: confirm, correct or reject a clause first"


def labels(contracts: Iterable[StoredFile]) -> bytes:
    entries: dict[str | None, object] = {}
    titles = set[str]()
    for contract in contracts:
        file = contract.file
        title = f"{file.name} ({file.digest!s:.8})" if file.name in titles else file.name
        questions = [
            {
                "id": f"{title}__{name}",
                "question": name,
                "is_impossible": not decided.verdict.spans,
                "answers": _answers(decided.verdict.spans),
                "plausible_answers": _answers(decided.rejected),
            }
            for name, decided in contract.corrections.items()
            if decided.verdict
        ]
        if questions and file.digest not in entries:
            paragraph = {"context": contract.document.text, "qas": questions}
            entries[file.digest] = {"title": title, "paragraphs": [paragraph]}
            titles.add(title)
    if not entries:
        raise ConflictError(NOTHING_YET)
    return json.dumps({"version": "v2.0", "data": list(entries.values())}).encode()


def _answers(spans: Iterable[Passage]) -> list[dict[str, object]]:
    return [{"text": span.text, "answer_start": span.start} for span in spans]
