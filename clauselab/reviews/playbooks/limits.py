"""A playbook's thresholds, and whether a term of a contract meets one."""

import re
from collections.abc import Sequence

from clauselab.clauses.values.caps import Cap, Fees
from clauselab.clauses.values.durations import Duration, find_durations
from clauselab.clauses.values.money import Money, find_money
from clauselab.clauses.values.places import find_places
from clauselab.clauses.values.sizes import compare


def parse_period(text: object) -> Duration:
    found = find_durations(str(text))
    if len(found) != 1 or found[0].doubt or str(text)[: found[0].start].strip():
        raise ValueError(f'{text!r} is not a length of time, such as "72 hours" or "30 days"')
    return found[0].value


def parse_amount(text: object) -> Money | Fees:
    periods, sums = find_durations(str(text)), find_money(str(text))
    if len(periods) == 1 and re.search(r"(?i)\bfees\b", str(text)) and not sums:
        return Fees(period=parse_period(text))
    if len(sums) != 1 or periods:
        raise ValueError(f'{text!r} is not an amount, such as "$500,000" or "12 months of fees"')
    return sums[0].value


def parse_place(text: object) -> str:
    places = find_places(str(text))
    if not places:
        raise ValueError(f"{text!r} is not a state, province or country that clauselab knows")
    return places[0].value.name


def period_meets(period: Duration, least: Duration | None, most: Duration | None) -> bool:
    short = least and period.hours(longest=False) < least.hours(longest=False)
    return not (short or (most and period.hours() > most.hours()))


def cap_meets(cap: Cap, floors: Sequence[Money | Fees]) -> bool | None:
    """None where it cannot be told: a blank, another currency, or an alternative left unread."""
    outcomes = {order >= 0 for order in compare(cap, floors)}
    return outcomes.pop() if len(outcomes) == 1 else None
