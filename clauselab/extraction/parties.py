"""From quotes of names, short names and whole introductions to a list of parties with roles."""

import re
from collections.abc import Iterable, Iterator

from clauselab.clauses.answer import REDACTED, Answer, Party
from clauselab.clauses.mention import Mention, tidy
from clauselab.clauses.names import is_company, is_proper, name_at, name_key, party_key
from clauselab.clauses.numbers import Gap, find_gaps
from clauselab.clauses.parties import introduced_names, roles
from clauselab.extraction.clause import Clause, Quote
from clauselab.extraction.evidence import Supported, words

_DEFINES = re.compile(r"""(?: ["“‘'] | \( (?:the\s)? | \bas\s(?:the\s)? ) \s? $""", re.VERBOSE)
_LONGEST_NAME = 12


def read_parties(clause: Clause) -> Supported | None:
    names = quoted_names(clause)
    if not names:
        gaps = (gap.value for quote in clause.spans for gap in find_gaps(quote.text))
        return Supported(Answer(REDACTED), ()) if Gap.REDACTED in gaps else None
    document = clause.spans[0].document
    found = roles(document.body, names)
    by_key: dict[str, Party] = {}
    for name, role in zip(names, found, strict=True):
        known = by_key.get(key := party_key(name.value))
        if not known or (role and not known.role) or (known.name.isupper() and role == known.role):
            by_key[key] = Party(name.value, role)
    parties = tuple(by_key.values())
    quotes = (
        Quote(document, name.start, name.end, quote.confidence)
        for name in names
        for quote in clause.spans
        if quote.overlaps(document.span(name.start, name.end))
    )
    return Supported(Answer(tuple(p.name for p in parties), parties=parties), tuple(quotes))


def quoted_names(clause: Clause) -> list[Mention[str]]:
    """The full names in a clause's spans, in the text's order. A name may come more than once."""
    names = [name for quote in clause.spans for name in _names(quote)]
    return sorted(without_short_forms(names), key=lambda name: name.start)


def without_short_forms(names: Iterable[Mention[str]]) -> list[Mention[str]]:
    """Drop "Acme" where there is an "Acme Widgets Ltd", but keep "Acme Ltd" beside it."""
    names = list(names)
    keys = {party_key(name.value) for name in names}
    return [
        name
        for name in names
        if is_company(name.value)
        or not any(name_key(name.value) in key and key != party_key(name.value) for key in keys)
    ]


def _names(quote: Quote) -> Iterator[Mention[str]]:
    text, body = words(quote), quote.document.body
    if listed := introduced_names(text):
        yield from (name.moved(quote.start) for name in listed)
        return
    if _DEFINES.search(body, max(0, quote.start - 12), quote.start):
        return
    name = name_at(body, quote.start)
    whole = tidy(text).strip(",;: ")
    plain = len(whole.split()) <= _LONGEST_NAME and not re.search(
        r'["“”_\[]|, an? |\([^)]*$|\)$', whole
    )
    if name and (not plain or (name.end >= quote.end and is_company(name.value))):
        yield name
    elif plain and is_proper(whole) and not whole.islower():
        yield Mention(whole, quote.start, quote.end)
