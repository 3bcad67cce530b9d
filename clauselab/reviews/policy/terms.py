"""Read the term that a playbook sets a threshold for: a period, a cap, a law or a list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from clauselab.clauses.answer import CAP, LAW, NOTICE
from clauselab.clauses.values.caps import Cap
from clauselab.clauses.values.durations import Duration, find_forever, read_periods
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import TEMPLATE_SLOT, Gap, find_gaps
from clauselab.clauses.values.places import Place
from clauselab.contract.cap import cap_in, is_for_a_trial
from clauselab.contract.contract import Contract
from clauselab.contract.law import laws_in
from clauselab.contract.parties.sides import Sides
from clauselab.contract.quotes import Stated
from clauselab.documents.document import Span
from clauselab.documents.text import tidy
from clauselab.reviews.playbooks.limits import cap_meets, period_meets
from clauselab.reviews.playbooks.playbook import Rule
from clauselab.reviews.playbooks.queries import PERIOD
from clauselab.reviews.policy.statements import Statement, Statements, marked

FLAGS = re.VERBOSE | re.IGNORECASE
UNIT = re.compile(
    r"\)?\s*(?:\(\s*_*\s*\)\s*)?(?:business\s+)?(?:hour|day|week|month|year)s?", FLAGS
)
SENTENCE_VERB = re.compile(r"\b(?:shall|will|may|must|agrees?)\b", FLAGS)


@dataclass(frozen=True)
class Term:
    kind: str
    value: str
    meets: bool | None
    """None where the value is blank, ambiguous or cannot be compared."""
    statement: Statement
    words: Span | None = None
    """Exactly the words that give the value."""
    size: float = 0
    doubt: str | None = None


def has_term(rule: Rule) -> bool:
    position = rule.position
    return bool(position.threshold and not position.must_include)


def contract_terms(rule: Rule, statements: Statements) -> list[Term] | None:
    """The contract's own law, cap or notice period, as `extract` gives it, and any others that
    it states. None for a rule about anything else."""
    contract, position, about = statements.contract, rule.position, rule.pattern.model
    stated: Sequence[Stated[Place | Cap | Duration | Gap]]
    if about == LAW and position.approved_law:
        stated = contract.laws
    elif about == CAP and position.cap_at_least:
        others = (cap for cap in contract.caps[1:] if not is_for_a_trial(cap.quote))
        stated = [*contract.caps[:1], *others]
    elif about == NOTICE and (position.at_least or position.at_most):
        stated = list(filter(None, [contract.period(NOTICE)]))
    else:
        return None
    terms = [_term(rule, each, statements.at(each.quote.start, each.quote.end)) for each in stated]
    if about == CAP and any(cap.value.is_unread for cap in contract.caps[1:]):
        terms[0] = replace(terms[0], meets=None, doubt="another cap could not be read")
    return terms


def read_terms(
    rule: Rule, statement: Statement, sides: Sides, labelled: bool = False
) -> list[Term]:
    """`labelled` is for an entry on a cover page, whose label already says what the value is."""
    stated: Iterable[Stated[Place | Cap | Duration | str]]
    if rule.position.cap_at_least:
        stated = filter(None, [cap_in(statement.span)])
    elif rule.position.approved_law:
        stated = laws_in(statement.span)
    else:
        labelled = labelled and not SENTENCE_VERB.search(statement.text)
        stated = _periods(rule, statement, sides, labelled)
    return [_term(rule, each, statement) for each in stated]


def _term(rule: Rule, stated: Stated[Place | Cap | Duration | str], statement: Statement) -> Term:
    position, value, size = rule.position, stated.value, 0.0
    meets: bool | None
    if value is Gap.UNREAD or (isinstance(value, Cap) and value.is_unread):
        kind, written = "cap" if isinstance(value, Cap) else "period", tidy(stated.words.text)
        # It may be the shortest or the longest, so it must be the one that is judged.
        size = -inf if rule.pattern.counts == "shortest" else inf
        return Term(kind, written, None, statement, stated.words, size, stated.doubt)
    if isinstance(value, Place):
        kind, meets = "law", not value.names.isdisjoint(position.approved_law)
    elif isinstance(value, Cap):
        kind, meets = "cap", cap_meets(value, position.cap_at_least)
    elif isinstance(value, Duration):
        kind, meets = "period", period_meets(value, position.at_least, position.at_most)
        size = value.hours()
    else:
        kind, meets, size = "period", not position.at_most, inf
    known = None if stated.doubt else meets
    return Term(kind, str(value), known, statement, stated.words, size, stated.doubt)


def _periods(
    rule: Rule, statement: Statement, sides: Sides, labelled: bool
) -> Iterator[Stated[Duration | str]]:
    text = statement.text
    mentions: list[Mention[Duration | str]] = [*read_periods(text), *find_forever(text)]
    mentions += [
        Mention(gap.value, gap.start, unit.end(), f"the period is {gap.value}")
        for gap in find_gaps(text)
        if (unit := UNIT.match(text, gap.end))
    ]
    for mention in sorted(mentions, key=lambda mention: mention.start):
        before, after = f"{statement.lead} {text[: mention.start]}", text[mention.end :]
        context = marked(before[-500:], sides) + PERIOD + marked(after[:400], sides)
        if not labelled and not any(
            q.matches(context, statement.heading) for q in rule.pattern.period
        ):
            continue
        if text[: mention.start].endswith("[") and "]" in text[mention.start : mention.end + 2]:
            mention = replace(mention, doubt="it stands in square brackets, as if not yet agreed")
        yield Stated.of(mention, statement.span)
        if labelled:
            return


def is_unfilled(statement: Statement) -> bool:
    return bool(find_gaps(statement.text) or TEMPLATE_SLOT.search(statement.text))


def read_elements(
    rule: Rule, statements: Sequence[Statement], contract: Contract, sides: Sides
) -> Term:
    """Which of the things that a clause must include are named in it, or in what it refers to."""
    position, texts, unresolved = rule.position, [], False
    for statement in statements:
        cited = list(contract.headings_cited_in(statement.span))
        unresolved |= None in cited
        texts.append(
            marked(" ".join([statement.lead, statement.text, *filter(None, cited)]), sides)
        )
    named = [
        [n for n in position.must_include if rule.pattern.elements[n].matches(t)] for t in texts
    ]
    found = [name for name in position.must_include if any(name in names for names in named)]
    fullest = max(zip(statements, named, strict=True), key=lambda pair: len(pair[1]))[0]
    meets = len(found) >= (position.how_many or len(position.must_include))
    doubt = None
    if not meets and (unresolved or any(map(is_unfilled, statements))):
        doubt = "it refers to text that is blank or could not be followed"
    value = ", ".join(found) or "none of those required"
    return Term("includes", value, None if doubt else meets, fullest, doubt=doubt)
