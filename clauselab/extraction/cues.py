"""Rules for what the model's training contracts seldom show: NDAs, letters, and people as parties.

A rule only fills in where the model's verdict gives no answer, and takes none of its spans away.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from clauselab.clauses.dates import Date, find_dates
from clauselab.clauses.lifetime import is_contracts_life, is_secrecys_life
from clauselab.clauses.mention import Mention, cue
from clauselab.clauses.names import name_key
from clauselab.clauses.parties import OPENING_LENGTH, defined_companies, introduced_names
from clauselab.clauses.places import governing_places
from clauselab.clauses.signatures import signing_companies, signing_dates, signing_people
from clauselab.clauses.terms import Role, find_parts
from clauselab.documents.document import Document, Span
from clauselab.extraction.answers import LAW, PARTIES
from clauselab.extraction.clause import Clause, Quote, Status
from clauselab.extraction.evidence import with_quotes, words
from clauselab.extraction.parties import quoted_names
from clauselab.extraction.timeline import AGREED, EXPIRY, TERM

CONFIDENCE = 0.5
"""A rule has no probability of its own, so its quotes all get this one."""

_DATES_ITSELF = cue(  # "This Agreement is made on" 1 May; "Date:" 1 May
    r"""(?: \bthis\b (?:(?!\b(?:certain|whereas|pursuant)\b)[^.;]){0,160}
            \b(?:dated|made|entered|into|executed|effective)\b [^.;]{0,40}
          | ^(?:(?!\b(?:the|an?|certain)_)[^;])* agreement,?_(?:\([^)]*\),?_)?dated(?:_as_of)?
          | ^\W*(?:effective_)?dated? | \bi,[^.;]{0,60},_as_of ) \W*$"""
)
_SALUTATION = re.compile(r"^\W*(?:dear\b|ladies\b|gentlemen\b)", re.IGNORECASE | re.MULTILINE)
_NDA = re.compile(
    r"""(?: confidentiality | non\W?disclosure | secrecy ) [^.]{0,60} (?:agreement|undertaking)
    | \bnda\b | evaluation\smaterial""",
    re.VERBOSE | re.IGNORECASE,
)
_CHOOSES_LAW = re.compile(r"govern(?:s|ed|ing)?\b|constru|interpret", re.IGNORECASE)


def with_cues(document: Document, verdicts: Mapping[str, Clause]) -> dict[str, Clause]:
    """The verdicts, with what the rules add to them, and with one on `Term`."""
    helped = dict(verdicts)
    for name, rule in ((PARTIES, _parties), (AGREED, _date), (LAW, _law)):
        if name in verdicts:
            helped[name] = rule(document, verdicts[name])
    if EXPIRY in verdicts and TERM not in verdicts:
        helped[EXPIRY], helped[TERM] = _term(document, verdicts[EXPIRY])
    return helped


def _parties(document: Document, clause: Clause) -> Clause:
    text, quoted = document.body, quoted_names(clause)
    keys = {name_key(name.value) for name in quoted}
    added: list[Mention[str]] = []
    for source in (introduced_names, signing_companies, defined_companies, signing_people):
        if len(keys) > 1 and source is not introduced_names:
            break
        for name in source(text):
            key = name_key(name.value)
            if not any(key in other or other in key for other in keys):
                keys.add(key)
                added.append(name)
    return _found(clause, _spans(document, added)) if added else clause


def _date(document: Document, clause: Clause) -> Clause:
    if clause.status is Status.FOUND:
        return clause
    if dated := _own_date(document.body):
        return _found(clause, _spans(document, [dated]))
    signed = signing_dates(document.body)
    if signed and not any(find_dates(words(quote)) for quote in clause.spans):
        last = max(signed, key=lambda date: str(date.value))
        return _added(clause, _spans(document, [last]))
    return clause


def _own_date(text: str) -> Mention[Date] | None:
    """The date in a contract's opening words, or at the head of a letter."""
    opening = text[: OPENING_LENGTH // 3]
    salutation = _SALUTATION.search(opening)
    for date in find_dates(opening, text):
        line = opening[: date.start].rpartition("\n")[2]
        heads_letter = salutation and date.end < salutation.start() and len(line.split()) < 12
        if (
            heads_letter
            or _DATES_ITSELF.search(date.before(opening, 250))
            or line.strip().lower() in ("date:", "dated:")
        ):
            return date
    return None


def _law(document: Document, clause: Clause) -> Clause:
    if clause.status is Status.FOUND:
        return clause
    for sentence in _sentences_with(document, "law"):
        text = words(sentence)
        if (
            _CHOOSES_LAW.search(text)
            and re.search(r"(?i)agreement|letter|terms", text)
            and governing_places(text)
        ):
            return _added(clause, [sentence])
    return clause


def _term(document: Document, expiry: Clause) -> tuple[Clause, Clause]:
    """The verdicts on Expiration Date and on Term."""
    if expiry.status is Status.FOUND:
        return expiry, expiry
    lengths = [
        (sentence, part.mention)
        for sentence in _sentences_with(document, "year|month|anniversary")
        for part in find_parts(words(sentence))
        if part.role is Role.TERM
    ]
    is_nda = _NDA.search(document.body, 0, OPENING_LENGTH // 3)
    for is_life in (is_contracts_life, is_secrecys_life) if is_nda else (is_contracts_life,):
        for sentence, length in lengths:
            if is_life(words(sentence), length):
                return _added(expiry, [sentence]), _found(expiry, [sentence])
    return expiry, expiry


def _sentences_with(document: Document, pattern: str) -> Iterator[Span]:
    sentences, last = document.sentences, -1
    for match in re.finditer(f"{pattern}|{pattern.upper()}|{pattern.title()}", document.body):
        index = bisect_right(sentences, match.start(), key=lambda sentence: sentence.start) - 1
        if index > last:
            last = index
            yield sentences[index]


def _spans(document: Document, mentions: Iterable[Mention[object]]) -> list[Span]:
    return [document.span(mention.start, mention.end) for mention in mentions]


def _added(clause: Clause, spans: Iterable[Span]) -> Clause:
    quotes = [Quote(span.document, span.start, span.end, CONFIDENCE) for span in spans]
    new = [quote for quote in quotes if not any(map(quote.overlaps, clause.candidates))]
    candidates = sorted([*clause.candidates, *new], key=lambda quote: -quote.confidence)
    return replace(with_quotes(clause, *quotes), candidates=tuple(candidates))


def _found(clause: Clause, spans: Iterable[Span]) -> Clause:
    """A rule that is sure replaces the model's doubtful spans."""
    sure = clause if clause.status is Status.FOUND else replace(clause, spans=(), presence=None)
    return replace(_added(sure, spans), status=Status.FOUND)
