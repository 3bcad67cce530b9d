"""Corrections of clauses as labels. A type that nobody decided on has none."""

from collections.abc import Iterable

from clauselab.extraction.labels import LabelledContract, as_squad
from clauselab.web.errors import ConflictError
from clauselab.web.stored_file import StoredFile

NOTHING_YET = "there are no labels yet: confirm, correct or reject a clause first"


def labels(files: Iterable[StoredFile]) -> bytes:
    contracts: dict[str | None, LabelledContract] = {}
    titles = set[str]()
    for stored in files:
        file = stored.file
        if file.digest not in contracts and any(d.verdict for d in stored.corrections.values()):
            title = f"{file.name} ({file.digest!s:.8})" if file.name in titles else file.name
            titles.add(title)
            contracts[file.digest] = _labelled(len(titles), title, stored)
    if not contracts:
        raise ConflictError(NOTHING_YET)
    return as_squad(contracts.values())


def _labelled(number: int, title: str, stored: StoredFile) -> LabelledContract:
    document, gold, rejected = stored.document, {}, {}
    for name, decided in stored.corrections.items():
        if decided.verdict:
            gold[name] = tuple(document.span(s.start, s.end) for s in decided.verdict.spans)
            rejected[name] = tuple(document.span(s.start, s.end) for s in decided.rejected)
    return LabelledContract(number, title, document, gold, rejected)
