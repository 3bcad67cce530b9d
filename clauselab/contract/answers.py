"""From the quotes of a contract's clauses to their typed answers."""

from collections.abc import Mapping

from clauselab.clauses.answer import REDACTED, Answer
from clauselab.clauses.clause import Clause, Status
from clauselab.clauses.values.caps import find_cap
from clauselab.clauses.values.mention import tidy
from clauselab.clauses.values.numbers import Gap, find_gaps
from clauselab.clauses.values.places import governing_places
from clauselab.contract.parties.named import read_parties
from clauselab.contract.quotes import (
    DOUBTFUL,
    RULE_CONFIDENCE,
    Supported,
    by_rule,
    quotes_to_read,
    words,
)
from clauselab.contract.term.timeline import (
    AGREED,
    EFFECTIVE,
    EXPIRY,
    NOTICE,
    RENEWAL,
    TERM,
    read_timeline,
)
from clauselab.contract.title import amends, heading_title, title_in
from clauselab.documents.document import Document

TITLE, PARTIES, LAW, CAP = "Document Name", "Parties", "Governing Law", "Cap On Liability"
ANSWERED = (TITLE, PARTIES, AGREED, EFFECTIVE, EXPIRY, TERM, RENEWAL, NOTICE, LAW, CAP)
"""The clause types that have a typed answer, in the order that a spreadsheet shows them."""


def add_answers(document: Document, clauses: Mapping[str, Clause]) -> dict[str, Clause]:
    """The same verdicts with their typed answers, and `Term` if there is an Expiration Date.

    Answers lean on each other, so pass every verdict and choose among them afterwards. A quote that
    an answer rests on is added to that clause's spans.
    """
    answered = dict(clauses)
    if EXPIRY in clauses:
        answered.setdefault(TERM, clauses[EXPIRY])
    answers = read_timeline(answered)
    readers = ((TITLE, _title), (PARTIES, read_parties), (LAW, _law), (CAP, _cap))
    for name, read in readers:
        looked = name in clauses and clauses[name].status is not Status.UNKNOWN
        if looked and (answer := read(document, clauses[name])):
            answers[name] = answer
    return {
        name: answers[name].onto(clause) if name in answers else clause
        for name, clause in answered.items()
    }


def _title(document: Document, clause: Clause) -> Supported | None:
    """The likeliest quote that reads as a title. The heading goes before any that is in doubt."""
    titles = ((title_in(words(quote)), quote) for quote in quotes_to_read(clause))
    title, quote = next((pair for pair in titles if pair[0]), (None, None))
    heading = heading_title(document.body)
    sure = title and quote and quote.confidence >= DOUBTFUL
    if heading and (not sure or amends(heading.value, title or "")):
        title, quote = heading.value, by_rule(document, heading.start, heading.end)
    elif not quote and clause.spans and clause.spans[0].confidence >= RULE_CONFIDENCE:
        title, quote = tidy(words(clause.spans[0])), clause.spans[0]
    return Supported(Answer(title), (quote,)) if title and quote else None


def _law(_: Document, clause: Clause) -> Supported | None:
    for quote in quotes_to_read(clause):
        text = words(quote)
        if places := [mention.value for mention in governing_places(text)]:
            names = [place.name for place in places]
            first = 2 if names[:2] == ["England", "Wales"] else 1
            flags = tuple(f"the clause also names the law of {name}" for name in names[first:])
            return Supported(Answer(" and ".join(names[:first]), flags=flags), (quote,))
        for gap in find_gaps(text):
            if "law" in gap.before(text, 50):
                return Supported(Answer(REDACTED), (quote,)) if gap.value is Gap.REDACTED else None
    return None


def _cap(_: Document, clause: Clause) -> Supported | None:
    caps = [(cap, quote) for quote in quotes_to_read(clause) if (cap := find_cap(words(quote)))]
    if not caps or Gap.BLANK in caps[0][0].value.limits:
        return None
    cap, quote = caps[0]
    others = dict.fromkeys(
        str(other.value)
        for other, where in caps
        if where in clause.spans and other.value != cap.value
    )
    flags = (*filter(None, [cap.doubt]), *(f"another cap is {other}" for other in others))
    return Supported(Answer(str(cap.value), flags=flags), (quote,))
