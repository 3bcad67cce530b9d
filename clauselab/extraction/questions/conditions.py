"""What limits a right or a duty: a proviso, an opt-out, or a passage that says otherwise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from clauselab.clauses.clause import Quote
from clauselab.clauses.statements import Statement
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.questions.evidence import REREADS
from clauselab.extraction.statements.reading import StatementReading

MOST_CONDITIONS = 6
_PROVISO = re.compile(
    r"""\b (?: unless | except | provided,?\s(?:that|however) | only\s(?:if|where|when|with)
             | (?:so|as)\slong\sas | on\scondition
             | subject\sto | save\s(?:that|where|for|as) ) \b""",
    re.VERBOSE | re.IGNORECASE,
)
_QUALIFIES = re.compile(r"(?i)(?:however|but|notwithstanding the foregoing|provided|except)\b")
_PROVISO_ENDS = re.compile(r";|\.\s*\Z|\Z")
_LEADING_PROVISO_ENDS = re.compile(r"[,;]|\Z")


def conditions_on(
    reading: StatementReading,
    quotes: Sequence[Quote],
    statement: Statement | None,
    contrary: Floats | None,
) -> list[Quote]:
    """`statement` is the one that the quotes say; `contrary` scores the passages that deny it."""
    found = [*_provisos(quotes[0]), *_qualification(reading, quotes[0])] if quotes else []
    for id in statement.conditions if statement else ():
        found += reading.quotes(reading.log_odds([id], REREADS), least=0.5, most=1)
    if contrary is not None:
        denials = reading.quotes(contrary, least=0.5, most=2)
        found += (denial for denial in denials if not any(map(denial.overlaps, quotes)))
    kept: list[Quote] = []
    for quote in found:
        if not any(map(quote.overlaps, kept)):
            kept.append(quote)
    return kept[:MOST_CONDITIONS]


def _provisos(quote: Quote) -> Iterator[Quote]:
    for opening in _PROVISO.finditer(quote.text):
        ending = _PROVISO_ENDS if opening.start() else _LEADING_PROVISO_ENDS
        end = ending.search(quote.text, opening.end())
        if end and end.start() > opening.end():
            yield replace(quote, start=quote.start + opening.start(), end=quote.start + end.start())


def _qualification(reading: StatementReading, quote: Quote) -> Iterator[Quote]:
    """The next sentence, where it opens by taking some of this one back."""
    following = next((p.span for p in reading.provisions if p.span.start >= quote.end), None)
    if following and _QUALIFIES.match(following.text):
        yield replace(quote, start=following.start, end=following.end)
