"""From the quotes of a contract's clauses to their typed answers."""

from collections.abc import Mapping

from clauselab.documents.document import Document
from clauselab.extraction.clause import Clause

ANSWERED = (
    "Document Name",
    "Parties",
    "Agreement Date",
    "Effective Date",
    "Expiration Date",
    "Term",
    "Renewal Term",
    "Notice Period To Terminate Renewal",
    "Governing Law",
    "Cap On Liability",
)


def add_answers(document: Document, clauses: Mapping[str, Clause]) -> dict[str, Clause]:
    return dict(clauses)
