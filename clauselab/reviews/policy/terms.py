"""Read the term that a playbook sets a threshold for: a period, a cap, a law or a list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf

from clauselab.clauses.answer import PERPETUAL
from clauselab.clauses.values.caps import Fees, find_cap
from clauselab.clauses.values.durations import Duration, find_durations
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import find_gaps
from clauselab.clauses.values.places import find_places, governing_places
from clauselab.documents.document import Document, Span
from clauselab.reviews.playbooks.limits import cap_meets, hours, period_meets
from clauselab.reviews.playbooks.playbook import Rule
from clauselab.reviews.playbooks.queries import PERIOD
from clauselab.reviews.policy.sides import Sides
from clauselab.reviews.policy.statements import Statement

FLAGS = re.VERBOSE | re.IGNORECASE
FOREVER = re.compile(
    r"""\b (?: (?:in\s+)? perpetuity | perpetual(?:ly)? | indefinite(?:ly)? | for\s?ever
             | without\s+(?:any\s+)?(?:limit(?:ation)?\s+(?:in|of|as\s+to)\s+time|time\s+limit)
             | unlimited\s+(?:period|time|duration) | (?:never|not)\s+expire ) \b""",
    FLAGS,
)
TEMPLATE_SLOT = re.compile(  # {term}; [Fill in]; but not a ticked box
    r"\{[^{}\n]{1,60}\} | \[(?!\ ?x\ ?\])[^\[\]\n]{1,60}\]", FLAGS
)
UNIT = re.compile(
    r"\)?\s*(?:\(\s*_*\s*\)\s*)?(?:business\s+)?(?:hour|day|week|month|year)s?", FLAGS
)
NET = re.compile(r"\bnet[\s-]?(\d{1,3})\b(?!\)?\s*days)", FLAGS)
SENTENCE_VERB = re.compile(r"\b(?:shall|will|may|must|agrees?)\b", FLAGS)
AMOUNT = re.compile(  # where the value begins in "General Cap | two times the fees"
    r"""[$€£\d] | \b (?: the | greater | lesser | fees | charges | amounts | sums | usd | eur | gbp
                       | one | two | twice | three | five ) \b""",
    FLAGS,
)
PART_OF_A_YEAR = re.compile(r"\b(?:month|monthly|quarter|quarterly)\b", FLAGS)
REFERENCES = re.compile(  # Sections 8.1, 9 (Privacy) and 10
    r"""\b (?:section|clause|article|paragraph)s? \s+
    (?: (?:\d[\d.]*+|(?-i:[IVX]+)\b) (?:\s?\([^()]{1,60}\))*+
        [\s,]*+ (?:(?:and|or|and/or)\s+)? )++""",
    FLAGS,
)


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


def read_terms(
    rule: Rule, statement: Statement, sides: Sides, labelled: bool = False
) -> list[Term]:
    """`labelled` is for an entry on a cover page, whose label already says what the value is."""
    labelled = labelled and not SENTENCE_VERB.search(statement.text)
    if rule.position.cap_at_least:
        return list(_caps(rule, statement, labelled))
    if rule.position.approved_law:
        return list(_laws(rule, statement, labelled))
    return list(_periods(rule, statement, sides, labelled))


def _periods(rule: Rule, statement: Statement, sides: Sides, labelled: bool) -> Iterator[Term]:
    text, position = statement.text, rule.position
    mentions: list[Mention[Duration | str]] = [*find_durations(text)]
    mentions += [Mention(PERPETUAL, *match.span()) for match in FOREVER.finditer(text)]
    mentions += [
        Mention(days.value, *net.span())
        for net in NET.finditer(text)
        for days in find_durations(f"{net[1]} days")
    ]
    mentions += [
        Mention(gap.value, gap.start, unit.end(), f"the period is {gap.value}")
        for gap in find_gaps(text)
        if (unit := UNIT.match(text, gap.end))
    ]
    for mention in sorted(mentions, key=lambda mention: mention.start):
        before, after = f"{statement.lead} {text[: mention.start]}", text[mention.end :]
        context = sides.words(before[-500:]) + PERIOD + sides.words(after[:400])
        if not labelled and not any(
            q.matches(context, statement.heading) for q in rule.pattern.period
        ):
            continue
        if text[: mention.start].endswith("[") and "]" in text[mention.start : mention.end + 2]:
            mention = replace(mention, doubt="it stands in square brackets, as if not yet agreed")
        if isinstance(period := mention.value, Duration):
            size, meets = (
                float(hours(period)),
                period_meets(period, position.at_least, position.at_most),
            )
        else:
            size, meets = inf, not position.at_most
        yield replace(_term("period", mention, meets, statement), size=size)
        if labelled:
            return


def _caps(rule: Rule, statement: Statement, labelled: bool) -> Iterator[Term]:
    text, lead, start = statement.text, f"{statement.lead} ", 0
    if labelled and (amount := AMOUNT.search(text)):
        lead, start = "liability shall not exceed ", amount.start()
    cap = find_cap(lead + text[start:])
    if not cap or cap.start < len(lead):
        return
    cap = cap.moved(start - len(lead))
    open_ended = any(isinstance(limit, Fees) and not limit.period for limit in cap.value.limits)
    if open_ended and PART_OF_A_YEAR.search(text, cap.start):
        cap = replace(cap, doubt="it may count only part of a year's fees")
    if TEMPLATE_SLOT.search(text[max(cap.start - 60, 0) : cap.end]):
        cap = replace(cap, doubt="part of it is blank or withheld")
    yield _term("cap", cap, cap_meets(cap.value, rule.position.cap_at_least), statement)


def _laws(rule: Rule, statement: Statement, labelled: bool) -> Iterator[Term]:
    places = governing_places(statement.text)
    if labelled and len(statement.text) < 90:
        places = places or find_places(statement.text)[:1]
    for place in places:
        name = Mention(place.value.name, place.start, place.end)
        yield _term("law", name, name.value in rule.position.approved_law, statement)


def _term(kind: str, mention: Mention[object], meets: bool | None, statement: Statement) -> Term:
    span = statement.span
    words = span.document.span(span.start + mention.start, span.start + mention.end)
    known = None if mention.doubt else meets
    return Term(kind, str(mention.value), known, statement, words, doubt=mention.doubt)


def is_unfilled(statement: Statement) -> bool:
    return bool(find_gaps(statement.text) or TEMPLATE_SLOT.search(statement.text))


def read_elements(rule: Rule, statements: Sequence[Statement], sides: Sides) -> Term:
    """Which of the things that a clause must include are named in it, or in what it refers to."""
    position, texts, unresolved = rule.position, [], False
    for statement in statements:
        cited = list(_cited_headings(statement.text, statement.span.document))
        unresolved |= None in cited
        texts.append(sides.words(" ".join([statement.lead, statement.text, *filter(None, cited)])))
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


def _cited_headings(text: str, document: Document) -> Iterator[str | None]:
    for reference in REFERENCES.finditer(text):
        bare = re.sub(r"\([^()]*\)", " ", reference[0])
        for number in re.findall(r"\d+(?:\.\d+)*|\b[IVX]+\b", bare):
            parts = number.split(".")
            lineage = (".".join(parts[: depth + 1]) for depth in range(len(parts)))
            yield " ".join(filter(None, map(_headings(document).get, lineage))) or None


@lru_cache(maxsize=1)
def _headings(document: Document) -> dict[str | None, str]:
    """By clause number. Where a schedule uses a number again, the first has it."""
    return {s.number: s.heading for s in reversed(document.sections) if s.heading}
