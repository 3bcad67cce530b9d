"""Rules for what the model's training contracts seldom show: cover pages, NDAs and letters.

A rule adds quotes, and takes none away from a clause that the model found.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from clauselab.clauses.answer import AGREED, CAP, EXPIRY, LAW, NOTICE, TERM
from clauselab.clauses.clause import Clause, Status
from clauselab.clauses.values.dates import Date, find_dates, read_dates
from clauselab.clauses.values.mention import Mention, cue
from clauselab.clauses.values.numbers import Gap
from clauselab.contract.cap import capping_sentences
from clauselab.contract.key_terms import defined_ends, key_term
from clauselab.contract.law import choosing_sentences
from clauselab.contract.parties.letters import letter_date
from clauselab.contract.parties.signatures import last_signed
from clauselab.contract.quotes import (
    DOUBTFUL,
    RULE_CONFIDENCE,
    by_rule,
    sentences_with,
    with_quotes,
    words,
)
from clauselab.contract.term.parts import Role, find_parts
from clauselab.contract.term.wording import is_contracts_life, is_secrecys_life, runs_from_event
from clauselab.contract.title import is_nda
from clauselab.documents.document import Document, Span
from clauselab.documents.text import fold

_OPENING = 1700
_DATES_ITSELF = cue(  # "This Agreement is made on" 1 May
    r"""(?: \bthis\b (?:(?!\b(?:certain|whereas|pursuant)\b)[^.;]){0,160}
            \b(?:dated|made|entered|into|executed|effective)\b [^.;]{0,40}
          | ^(?:(?!\b(?:the|an?|certain)_)[^;])* agreement,?_(?:\([^)]*\),?_)?dated(?:_as_of)?
          | ^\W*(?:effective_)?dated? | \bi,[^.;]{0,60},_as_of ) \W*$"""
)
_RENEWS_ITSELF = cue(r"(?:renew|extend) .* \bunless\b | non-?renewal | not_to_renew")


def with_rules(document: Document, verdicts: Mapping[str, Clause]) -> dict[str, Clause]:
    """The verdicts, with what the rules add to them, and with one on `Term`."""
    helped = dict(verdicts)
    for name, clause in verdicts.items():
        if field := key_term(document, name):
            helped[name] = _found(clause, field)
    for name, rule in ((AGREED, _date), (LAW, _law), (CAP, _cap), (NOTICE, _notice)):
        if name in helped and not _is_sure(helped[name]):
            helped[name] = rule(document, helped[name])
    if EXPIRY in verdicts and TERM not in verdicts:
        helped[EXPIRY], helped[TERM] = _term(document, helped[EXPIRY])
    return helped


def _is_sure(clause: Clause) -> bool:
    return clause.status is Status.FOUND and clause.spans[0].confidence >= DOUBTFUL


def _date(document: Document, clause: Clause) -> Clause:
    if dated := _own_date(document):
        return _found(clause, document.span(dated.start, dated.end))
    last = last_signed(document)
    if last and not any(find_dates(words(quote)) for quote in clause.spans):
        return _added(clause, [document.span(last.start, last.end)])
    return clause


def _own_date(document: Document) -> Mention[Date | Gap] | None:
    """The date at the head of a letter, or in a contract's opening words."""
    opening = document.body[:_OPENING]
    dates = (
        date
        for date in read_dates(opening, document)
        if _DATES_ITSELF.search(date.before(opening, 250))
        or opening[: date.start].rpartition("\n")[2].strip(" :|").lower() in ("date", "dated")
    )
    return letter_date(document) or next(dates, None)


def _law(document: Document, clause: Clause) -> Clause:
    sentence = next(choosing_sentences(document), None)
    return _found(clause, sentence) if sentence else clause


def _cap(document: Document, clause: Clause) -> Clause:
    sentence = next(capping_sentences(document), None)
    return _found(clause, sentence) if sentence else clause


def _notice(document: Document, clause: Clause) -> Clause:
    """A period of notice in a sentence by which the contract renews."""
    for sentence in () if clause.spans else sentences_with(document, "renew", "auto"):
        text = words(sentence)
        if _RENEWS_ITSELF.search(fold(text)) and any(
            part.role is Role.NOTICE for part in find_parts(text)
        ):
            return _added(clause, [sentence])
    return clause


def _term(document: Document, expiry: Clause) -> tuple[Clause, Clause]:
    """The verdicts on Expiration Date and on Term."""
    if _is_sure(expiry):
        expiry = _added(expiry, defined_ends(expiry.spans[0]))
    if field := key_term(document, TERM):
        expiry = _found(expiry, field)
    if _is_sure(expiry):
        return expiry, expiry
    lengths = [
        (sentence, part.mention)
        for sentence in sentences_with(document, "year", "month", "anniversary")
        for part in find_parts(words(sentence))
        if part.role is Role.TERM and not runs_from_event(words(sentence), part.mention)
    ]
    secrecy = [is_secrecys_life] if is_nda(document) else []
    for is_life in (is_contracts_life, *secrecy):
        for sentence, length in lengths:
            if is_life(words(sentence), length):
                return _added(expiry, [sentence]), _found(expiry, sentence)
    return expiry, expiry


def _added(clause: Clause, spans: Iterable[Span]) -> Clause:
    quotes = [by_rule(span.document, span.start, span.end) for span in spans]
    new = [quote for quote in quotes if not any(map(quote.overlaps, clause.candidates))]
    candidates = sorted([*clause.candidates, *new], key=lambda quote: -quote.confidence)
    return replace(with_quotes(clause, *quotes), candidates=tuple(candidates))


def _found(clause: Clause, span: Span) -> Clause:
    """A rule that is sure replaces an unsure clause's spans, and lifts a doubtful one it meets."""
    if clause.status is not Status.FOUND:
        clause = replace(clause, spans=(), presence=None)
    lifted = tuple(
        replace(quote, confidence=max(quote.confidence, RULE_CONFIDENCE))
        if quote.contains(span)
        else quote
        for quote in clause.spans
    )
    return replace(_added(replace(clause, spans=lifted), [span]), status=Status.FOUND)
