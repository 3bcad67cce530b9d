"""Which of two values is the larger, where that can be told."""

from collections.abc import Sequence
from decimal import Decimal

from clauselab.clauses.values.caps import Cap, Fees
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import HOURS, Duration, Unit
from clauselab.clauses.values.money import Money
from clauselab.clauses.values.numbers import Gap
from clauselab.clauses.values.percentages import Percentage

ANY_ORDER = frozenset({-1, 0, 1})
_DOLLARS = {"$", "USD"}


def compare(value: object, bounds: Sequence[object]) -> frozenset[int]:
    """How a value may stand to the first bound of its kind: below (-1), equal (0) or above (1).

    There is more than one possibility for a blank, another currency, or business days.
    """
    if isinstance(value, Cap):
        orders = [compare(limit, bounds) for limit in value.limits]
        if value.choice and len(orders) < 2:
            orders.append(ANY_ORDER)
        pick = min if value.choice == "lesser" else max
        return frozenset(pick(a, b) for a in orders[0] for b in orders[-1])
    sizes = next(filter(None, (_sizes(value, bound) for bound in bounds)), None)
    return frozenset((a > b) - (a < b) for a, b in sizes) if sizes else ANY_ORDER


def _sizes(value: object, bound: object) -> Sequence[tuple[Decimal | int, Decimal | int]]:
    """The two in the same unit, for each way of counting them."""
    match value, bound:
        case Duration() as a, Duration() as b:
            return [(a.hours(longest=each), b.hours(longest=each)) for each in (True, False)]
        case Money() as a, Money() as b:
            is_same = a.currency == b.currency or {a.currency, b.currency} == _DOLLARS
            return [(a.amount, b.amount)] if is_same else []
        case Fees() as a, Fees() as b if not isinstance(a.period, Gap):
            return [(_worth(a), _worth(b))]
        case Percentage() as a, Percentage() as b:
            return [(a.yearly, b.yearly)] if a.per and b.per else [(a.amount, b.amount)]
        case Date() as a, Date() as b if a.full and b.full:
            return [(a.full.toordinal(), b.full.toordinal())]
    return []


def _worth(fees: Fees) -> Decimal:
    """All the fees under a contract count as a year's."""
    known = isinstance(fees.period, Duration) and fees.period.hours()
    return fees.multiple * (known or HOURS[Unit.YEAR])
