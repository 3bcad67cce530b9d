"""The value that a question asks for, read from the passages that answer it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from clauselab.clauses.answer import EXPIRY, NOTICE, RENEWAL, TERM
from clauselab.clauses.statements import ValueKind, statements
from clauselab.clauses.values.dates import Date, read_dates
from clauselab.clauses.values.durations import read_periods
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.money import read_money
from clauselab.clauses.values.percentages import read_percentages
from clauselab.clauses.values.places import Place, distinct_places, forum_places
from clauselab.contract.cap import cap_in
from clauselab.contract.contract import Contract
from clauselab.contract.quotes import Stated, words
from clauselab.documents.document import Span
from clauselab.extraction.model.linear import Floats

_PERIODS = {"renew-notice": NOTICE, "auto-renew": RENEWAL, "term": TERM}
CAPS = "v-cap", "c-cap", "both-cap"
"""A cap is read whole or not at all: a lone sum or period in it is not the cap."""
_BEFORE, _AFTER = 12, 8
"""The words around a value that show what it is the value of."""

Scorer = Callable[[Sequence[str]], Floats]
"""How much each of some stretches of a contract has to do with a question."""


def mentions_in(text: str, kind: ValueKind) -> Sequence[Mention[object]]:
    match kind:
        case "duration":
            return read_periods(text)
        case "amount":
            return read_money(text)
        case "percent":
            return read_percentages(text)
        case "date":
            return read_dates(text)
        case "place":
            return distinct_places(text)


def own_values(
    contract: Contract, id: str, kind: ValueKind, quotes: Sequence[Span]
) -> Sequence[Stated[object]]:
    """The law, cap or period that `extract` gives, so that the two never differ."""
    if kind != statements()[id].value:
        return _expiry(contract) if (id, kind) == ("term", "date") else []
    if id == "law":
        return list(contract.laws[:1])
    if id == "courts":
        forums = (
            [Stated.of(each, quote) for each in forum_places(words(quote))] for quote in quotes
        )
        return list({each.value: each for each in next(filter(None, forums), [])}.values())
    if id in CAPS:
        # The contract's cap may be the other side's alone.
        own = [cap for cap in contract.caps if any(map(cap.words.overlaps, quotes))]
        return list(own[:1] or filter(None, map(cap_in, quotes)))[:1]
    if id == "super-cap":
        return [cap for cap in contract.caps[1:] if any(map(cap.words.overlaps, quotes))][:1]
    return list(filter(None, [contract.period(_PERIODS[id])])) if id in _PERIODS else []


def _expiry(contract: Contract) -> Sequence[Stated[object]]:
    clause = contract.clauses[EXPIRY]
    if not clause.answer or not clause.answer.day:
        return []
    day = clause.answer.day
    date = Date(day.year, day.month, day.day)
    return [Stated(date, clause.spans[0], clause.spans[0], "; ".join(clause.answer.flags) or None)]


def values_in(
    quotes: Sequence[Span], kinds: Sequence[ValueKind], scorer: Scorer
) -> list[Stated[object]]:
    """From the best quote that has any: its places, or else the one figure most to the point."""
    for quote in quotes:
        text = words(quote)
        if found := next(filter(None, (mentions_in(text, kind) for kind in kinds)), None):
            if not isinstance(found[0].value, Place):
                found = [_most_to_the_point(found, text, scorer)]
            distinct = {each.value: each for each in reversed(found)}.values()
            return [Stated.of(mention, quote) for mention in reversed(distinct)]
    return []


def _most_to_the_point(
    mentions: Sequence[Mention[object]], text: str, scorer: Scorer
) -> Mention[object]:
    if len({mention.value for mention in mentions}) == 1:
        return mentions[0]
    starts = [0, *(mention.end for mention in mentions[:-1])]
    ends = [*(mention.start for mention in mentions[1:]), len(text)]
    around = [
        " ".join(
            [
                *text[start : mention.start].split()[-_BEFORE:],
                text[mention.start : mention.end],
                *text[mention.end : end].split()[:_AFTER],
            ]
        )
        for mention, start, end in zip(mentions, starts, ends, strict=True)
    ]
    best = mentions[int(np.argmax(scorer(around)))]
    others = dict.fromkeys(str(each.value) for each in mentions if each.value != best.value)
    return replace(best, doubt=best.doubt or f"the passage also gives {', '.join(others)}")
