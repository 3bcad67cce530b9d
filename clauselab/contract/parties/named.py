"""Who the parties are, from a contract's opening words, its signatures and a reader's quotes."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from clauselab.clauses.answer import REDACTED, Answer, PartyName
from clauselab.clauses.clause import Clause, Quote
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.names import is_company, name_at, name_key, party_key
from clauselab.clauses.values.numbers import Gap, find_gaps
from clauselab.contract.parties.letters import addressees, declarants
from clauselab.contract.parties.preamble import (
    OPENING_LENGTH,
    defined_companies,
    introduced_names,
    is_presented,
    labelled_names,
)
from clauselab.contract.parties.roles import roles
from clauselab.contract.parties.signatures import signing_companies, signing_people
from clauselab.contract.quotes import Supported, by_rule, words
from clauselab.documents.document import Document

Names = list[Mention[str]]
_DEFINES = re.compile(r"""(?: ["“‘'] | \( (?:the\s)? | \bas\s(?:the\s)? ) \s? $""", re.VERBOSE)
_IN_DEFINITION = re.compile(r"\bmeans\s[^.;]{20,}$")  # "SCCs" means the clauses issued by the ...
_WITH_A_PERSON = re.compile(  # Between two companies, whoever signs does so for one of them.
    r"[Ee]mploy(?:ee|ment)|EMPLOY|Executive|Consultant|Contractor|[Dd]irector|undersigned|individual"
)
_SURE = 0.5
_MOST_QUOTES = 30


def legal_names(document: Document, clause: Clause) -> Names:
    return sorted(_party_names(document, clause), key=lambda name: name.start)


def parties_answer(document: Document, clause: Clause, names: Names) -> Supported | None:
    if not names:
        gaps = (gap.value for quote in clause.spans for gap in find_gaps(quote.text))
        return Supported(Answer(REDACTED), ()) if Gap.REDACTED in gaps else None
    parties = tuple(map(PartyName, (name.value for name in names), roles(document.body, names)))
    quotes = tuple(by_rule(document, name.start, name.end) for name in names)
    return Supported(Answer(tuple(party.name for party in parties), parties=parties), quotes)


def _party_names(document: Document, clause: Clause) -> Names:
    """Ask each source in turn, the most reliable first, until there are two parties."""
    text = document.body
    quoted = [(name, q.confidence) for q in clause.spans[:_MOST_QUOTES] for name in _names(q)]
    sure = [name for name, confidence in quoted if confidence >= _SURE]
    names = [_in_full(name, sure) for name in introduced_names(text)]
    if len(names) > 1:
        if len(sure) < 2 or any(_same(a.value, b.value) for a in names for b in sure):
            return _joined(names, (n for n in sure if names[0].start < n.start < names[-1].start))
        names = []  # They are the parties to some other contract.
    complete = labelled_names(text), _signers(document)
    partial = (
        declarants(text),
        (name for name in sure if is_company(name.value)),
        defined_companies(text),
        addressees(document),
        sure,
        signing_people(text) if _WITH_A_PERSON.search(text, 0, OPENING_LENGTH) else (),
        (name for name, _ in quoted),
    )
    for source in (*complete, *partial):
        names = _joined(names, (_as_introduced(document, name) for name in source))
        if len(names) > 1:
            return names if source in complete else names[:2]
    return names


def _signers(document: Document) -> Iterator[Mention[str]]:
    """The signing companies. Where many sign, some do so as another's general partner."""
    signers = _joined([], islice(signing_companies(document.body), _MOST_QUOTES))
    named_early = [s for s in signers if _as_introduced(document, s).start < OPENING_LENGTH]
    yield from named_early if len(signers) > 2 and len(named_early) > 1 else signers


def _in_full(name: Mention[str], others: Names) -> Mention[str]:
    """The name with its legal form, where the opening words give only "Acme"."""
    fuller = (
        o for o in others if is_company(o.value) and name_key(o.value) == name_key(name.value)
    )
    return name if is_company(name.value) else next(fuller, name)


def _joined(names: Names, others: Iterable[Mention[str]]) -> Names:
    """Leave out "Acme" where there is an "Acme Widgets Ltd", but keep "Acme Ltd" beside it."""
    names = list(names)
    for other in others:
        if not any(_same(name.value, other.value) for name in names):
            names.append(other)
    return names


def _same(first: str, second: str) -> bool:
    key = party_key if is_company(first) and is_company(second) else name_key
    return key(first) in key(second) or key(second) in key(first)


def _as_introduced(document: Document, name: Mention[str]) -> Mention[str]:
    """The name's first use in prose, which has its usual spelling and is followed by its role."""
    text, uses = document.body, []
    for start in (use.start for use in document.find(name.value, 6)):
        use = name_at(text, start) if start < OPENING_LENGTH else None
        if use and party_key(use.value) == party_key(name.value):
            uses.append(use)
    return max([*uses, name], key=lambda u: (is_presented(text, u), not u.value.isupper()))


def _names(quote: Quote) -> Names:
    """The names in a quote. A defined term, a heading or an address holds none."""
    text, body = words(quote), quote.document.body
    if len(text) > 40 and (listed := introduced_names(text)):
        return [name.moved(quote.start) for name in listed]
    if _DEFINES.search(body, max(0, quote.start - 12), quote.start):
        return []
    name = name_at(body, quote.start)
    if not name or (name.end < quote.end - 1 and not is_presented(body, name)):
        return []
    cited = _IN_DEFINITION.search(body, max(0, quote.start - 200), quote.start)
    whole = " " in name.value and is_presented(body, name) and not cited
    return [name] if whole or is_company(name.value) else []
