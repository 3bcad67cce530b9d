"""Work dates and periods out again from those that a reviewer has changed."""

import re
from collections.abc import Mapping
from dataclasses import replace

from clauselab.clauses.answer import AGREED, EFFECTIVE, EXPIRY, NOTICE, REDACTED, TERM, Answer
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import Duration, find_durations
from clauselab.clauses.values.numbers import Gap
from clauselab.contract.term.facts import Fact
from clauselab.contract.term.start import OWN_DATE
from clauselab.contract.term.timeline import read_timeline
from clauselab.documents.document import Document
from clauselab.extraction.result import Verdict

GROUNDS = (AGREED, EFFECTIVE, EXPIRY, TERM, NOTICE)
"""The answers from which others are worked out."""
YEAR_OR_MONTH = re.compile(r"(?:19|20)\d\d(?:-(?:0[1-9]|1[0-2]))?")  # "2019", "2019-03"

Verdicts = Mapping[str, Verdict]


def with_consequences(document: Document, found: Verdicts, decided: Verdicts) -> dict[str, Verdict]:
    """The decided verdicts, and the others that change because of them."""
    clauses = {name: _clause(document, verdict) for name, verdict in found.items()}
    settled = {
        name: _fact(document, decided[name], found.get(name)) for name in decided.keys() & GROUNDS
    }
    agreed = {
        name: fact
        for name, fact in settled.items()
        if _text(decided[name]) == _text(found.get(name))
    }
    stated = dict(clauses)
    if EFFECTIVE in found and (start := found[EFFECTIVE].answer) and start.working == OWN_DATE:
        stated[EFFECTIVE] = Clause(Status.ABSENT)  # Its quote is only the agreement's own date.
    before, after = read_timeline(stated, agreed), read_timeline(stated, settled)
    changed = {
        name: Verdict.of(after[name].onto(clause), candidates=False)
        if name in after
        else replace(found[name], answer=None)
        for name, clause in clauses.items()
        if before.get(name) != after.get(name)
    }
    if NOTICE in changed and NOTICE in decided:
        decided = {**decided, NOTICE: _with_deadline(decided[NOTICE], changed[NOTICE].answer)}
    return {**changed, **decided}


def _with_deadline(notice: Verdict, worked: Answer | None) -> Verdict:
    day, working = (worked.notice_by, worked.working) if worked else (None, None)
    answer = notice.answer and replace(notice.answer, notice_by=day, working=working)
    return replace(notice, answer=answer)


def _clause(document: Document, verdict: Verdict) -> Clause:
    quotes = (Quote(document, span.start, span.end, span.confidence) for span in verdict.spans)
    return Clause(verdict.status, tuple(quotes))


def _text(verdict: Verdict | None) -> str | None:
    return verdict.answer.text if verdict and verdict.answer else None


def _fact(document: Document, decided: Verdict, found: Verdict | None) -> Fact | None:
    if not decided.answer:
        return None
    return Fact(
        _value(decided.answer),
        _clause(document, decided).spans,
        overrules=_text(found),
        maybe_a_day_late=bool(decided.answer.working),  # Confirming never delays a deadline.
    )


def _value(answer: Answer) -> Date | Duration | Gap | str:
    """Words that are more than a date or a period stay words, so that nothing is counted on."""
    text = answer.text
    if answer.day or YEAR_OR_MONTH.fullmatch(text):
        return Date(*map(int, text.split("-")))
    periods = (mention.value for mention in find_durations(text) if str(mention.value) == text)
    return next(periods, Gap.REDACTED if text == REDACTED else text)
