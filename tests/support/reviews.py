"""The example contracts, and short ways to review them."""

from pathlib import Path

from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.pipeline import review_contract

CONTRACTS = Path(__file__).parents[2] / "examples" / "contracts"
VENDOR, TWIN = (
    CONTRACTS / "vendor-agreement-flawed.txt",
    CONTRACTS / "vendor-agreement-compliant.txt",
)
NDA, DPA = CONTRACTS / "nda-flawed.txt", CONTRACTS / "dpa-flawed.txt"


def text_of(path):
    return path.read_text(encoding="utf-8")


def reviewed(text, **options):
    """Without the clause model, on whose exact weights no test should depend."""
    document = text if isinstance(text, Document) else Document(text)
    return review_contract(Contract(document), ReviewOptions(**options))


def flags(review):
    return {j.rule: j.outcome.value for j in review.judgements if j.outcome != "compliant"}


def judgement(review, rule):
    return next(j for j in review.judgements if j.rule == rule)
