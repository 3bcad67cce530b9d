"""A threshold in a question, such as "at least 24 months of fees", and whether it is met."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from clauselab.clauses.statements import ValueKind
from clauselab.clauses.values.caps import Fees, find_cap
from clauselab.clauses.values.durations import Duration
from clauselab.clauses.values.numbers import Gap
from clauselab.clauses.values.places import Place
from clauselab.clauses.values.sizes import ANY_ORDER, compare
from clauselab.extraction.questions.values import mentions_in

NONE, UNLIMITED = "none", "unlimited"
"""What some statements' opposites amount to: no notice at all, or no cap."""
_ELSEWHERE = re.compile(r"(?i)\b(?:outside|other than|anywhere but|except)\b")
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|reject|refuse|unacceptable)\b|n['’]t\b")


class Relation(StrEnum):
    AT_LEAST = "at least"
    MORE_THAN = "more than"
    AT_MOST = "at most"
    LESS_THAN = "less than"
    EQUAL = "equal to"
    UNEQUAL = "other than"


_ORDERS = dict(zip(Relation, ({0, 1}, {1}, {-1, 0}, {-1}, {0}, {-1, 1}), strict=True))


@dataclass(frozen=True)
class Threshold:
    relation: Relation
    bounds: tuple[object, ...]
    """Alternatives: several places, or a sum and a multiple of the fees."""
    kind: ValueKind

    def __str__(self) -> str:
        relation = "" if self.relation is Relation.EQUAL else f"{self.relation} "
        return relation + " or ".join(map(str, self.bounds))

    def is_met_by(self, values: Sequence[object]) -> bool | None:
        """None where that can't be told. Of several places, all must meet it."""
        wanted = _ORDERS[self.relation]
        outcomes = [{order in wanted for order in self._orders(value)} for value in values]
        return False if {False} in outcomes else None if {True, False} in outcomes else True

    def _orders(self, value: object) -> frozenset[int]:
        if value in (NONE, UNLIMITED):
            return frozenset({1 if value == UNLIMITED else -1})
        if not isinstance(value, Place):
            return compare(value, self.bounds)
        places = [bound for bound in self.bounds if isinstance(bound, Place)]
        if any(place.holds(value) for place in places):
            return frozenset({0})
        return ANY_ORDER if any(map(value.holds, places)) else frozenset({1})


def find_limit(text: str, kinds: Sequence[ValueKind], relation: Relation) -> Threshold | None:
    """The first kind of value that a question names. `relation` is how it was understood."""
    for kind in kinds:
        found = [each.value for each in mentions_in(text, kind) if _is_figure(each.start, text)]
        if kind == "amount":
            found += _fees(text)
        if bounds := tuple(dict.fromkeys(v for v in found if not isinstance(v, Gap))):
            if kind == "place":
                is_turned = bool(_ELSEWHERE.search(text)) != bool(_NEGATION.search(text))
                relation = Relation.UNEQUAL if is_turned else Relation.EQUAL
            return Threshold(relation, bounds if kind in ("place", "amount") else bounds[:1], kind)
    return None


def _is_figure(start: int, text: str) -> bool:
    """In "once a year" and "5% a year", a year is no length of time."""
    return not re.search(r"(?i)(?:once|twice|times|%|percent|\d) $", text[:start])


def _fees(text: str) -> list[Fees]:
    """A lawyer's "24 months" of cap, or "twice the annual fees", is a multiple of the fees."""
    cap = find_cap(f"Liability is capped at {text}")
    fees = [each for each in (cap.value.limits if cap else ()) if isinstance(each, Fees)]
    periods = (each.value for each in mentions_in(text, "duration"))
    stated = [each for each in fees if each.period or each.multiple != 1]
    return stated or [Fees(period=each) for each in periods if isinstance(each, Duration)]
