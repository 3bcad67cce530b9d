"""A playbook's thresholds, and whether a term of a contract meets one."""

import re
from collections.abc import Sequence
from decimal import Decimal

from clauselab.clauses.values.caps import Cap, Fees
from clauselab.clauses.values.durations import HOURS, Duration, Unit, find_durations
from clauselab.clauses.values.money import Money, find_money
from clauselab.clauses.values.numbers import Gap
from clauselab.clauses.values.places import find_places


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
    met = {_limit_meets(limit, floors) for limit in cap.limits}
    if cap.choice and len(cap.limits) < 2:
        met.add(None)
    decisive = cap.choice != "lesser"
    return decisive if decisive in met else None if None in met else not decisive


def _limit_meets(limit: Money | Fees | Gap, floors: Sequence[Money | Fees]) -> bool | None:
    for floor in floors:
        if isinstance(limit, Money) and isinstance(floor, Money):
            if limit.currency == floor.currency:
                return limit.amount >= floor.amount
        elif isinstance(limit, Fees) and isinstance(floor, Fees):
            return None if isinstance(limit.period, Gap) else _worth(limit) >= _worth(floor)
    return None


def _worth(fees: Fees) -> Decimal:
    """All the fees under a contract count as a year's."""
    known = isinstance(fees.period, Duration) and fees.period.hours()
    return fees.multiple * (known or HOURS[Unit.YEAR])
