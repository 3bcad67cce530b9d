"""Find the clauses in a contract and quote them verbatim."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clauselab.clauses.clause import Status
    from clauselab.documents.readers import read_document
    from clauselab.errors import ClauselabError, UsageError
    from clauselab.extraction.api import extract
    from clauselab.extraction.questions.api import ask
    from clauselab.extraction.questions.result import AskResult, AskResults
    from clauselab.extraction.result import Result, Results
    from clauselab.reviews.api import review
    from clauselab.reviews.comparison.api import compare
    from clauselab.reviews.comparison.result import Comparison
    from clauselab.reviews.review import Review, Reviews

__all__ = [
    "AskResult",
    "AskResults",
    "ClauselabError",
    "Comparison",
    "Result",
    "Results",
    "Review",
    "Reviews",
    "Status",
    "UsageError",
    "ask",
    "compare",
    "extract",
    "read_document",
    "review",
]

# Every command and worker process imports this package, so it loads a name only on first use.
_HOMES = {
    "AskResult": "extraction.questions.result",
    "AskResults": "extraction.questions.result",
    "ClauselabError": "errors",
    "Comparison": "reviews.comparison.result",
    "Result": "extraction.result",
    "Results": "extraction.result",
    "Review": "reviews.review",
    "Reviews": "reviews.review",
    "Status": "clauses.clause",
    "UsageError": "errors",
    "ask": "extraction.questions.api",
    "compare": "reviews.comparison.api",
    "extract": "extraction.api",
    "read_document": "documents.readers",
    "review": "reviews.api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
