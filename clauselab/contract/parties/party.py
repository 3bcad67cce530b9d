"""Each party once, with every name that the contract calls it by."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from clauselab.clauses.values.names import name_key
from clauselab.contract.parties.candidates import NameInUse, key_of
from clauselab.contract.parties.features import (
    log_odds,
    party_features,
    role_features,
    shares_a_name,
)
from clauselab.documents.clean import CleanText

POSSIBLE = -3.0
"""The log-odds below which a candidate is no party's name, whatever defines it."""
_ENOUGH_PROMISES, _CLEAR_LEAN = 4, 1.0
_OPPOSITES = (re.compile(r"^you$|^i$|recip|receiv"), re.compile(r"^we$|disclos"))
"""Names that one definition may list together, though they never stand for one side."""


@dataclass(frozen=True, eq=False)
class Party:
    names: tuple[NameInUse, ...]
    """The one that the contract uses most comes first."""

    @classmethod
    def of(cls, names: Iterable[NameInUse]) -> "Party":
        return cls(tuple(sorted(names, key=lambda name: (-name.promises, -len(name.places)))))

    @property
    def legal_name(self) -> NameInUse | None:
        """Of several, the one that is defined as the party; or else the plainest of those that
        may be its affiliates: "Quillon, Inc." before "Quillon Canada, Inc."."""
        short = {name_key(name.spelling) for name in self.names if not name.is_legal}

        def rank(name: NameInUse) -> tuple[bool, bool, float]:
            defined = any(other in self.names for other in name.defined_with)
            return name.is_named, name_key(name.spelling) in short or defined, name.log_odds

        legal = max((name for name in self.names if name.is_legal), key=rank, default=None)
        return legal if legal and (any(rank(legal)[:2]) or legal.log_odds > 0) else None

    @property
    def log_odds(self) -> float:
        return max(name.log_odds for name in self.names)

    @property
    def promises(self) -> int:
        return sum(name.promises for name in self.names)

    @property
    def is_named(self) -> bool:
        return any(name.is_named for name in self.names)

    def is_called(self, name: str) -> bool:
        """By one of its names, or by the start of one: "Quillon" for "Quillon AI, Inc."."""
        given = NameInUse(name, key_of(name))
        return any(
            own.key == given.key or (own.is_legal != given.is_legal and shares_a_name(own, given))
            for own in self.names
        )


def find_parties(
    clean: CleanText,
    candidates: Sequence[NameInUse],
    weights: Mapping[str, float],
    role_weights: Mapping[str, float],
) -> list[Party]:
    """Keep the candidates that may be a party's names, and group them."""
    for candidate, features in zip(candidates, party_features(clean, candidates), strict=True):
        candidate.log_odds = log_odds(features, weights)
    names = [each for each in candidates if each.is_named or each.log_odds > POSSIBLE]
    for name in names:
        if name.promises >= _ENOUGH_PROMISES:
            name.lean = log_odds(role_features(clean, [name]), role_weights)
    return group(names)


def group(names: Sequence[NameInUse]) -> list[Party]:
    """Names go together by a definition, or else by beginning alike. The busiest party first."""
    groups = {name: [name] for name in names}
    pairs = sorted(combinations(names, 2), key=_sureness, reverse=True)
    for first, second in [
        *((a, b) for a, b in pairs if a in b.defined_with),
        *((a, b) for a, b in pairs if shares_a_name(a, b)),
    ]:
        one, other = groups[first], groups[second]
        if one is not other and not _are_opposed(one, other):
            groups |= dict.fromkeys(one + other, one + other)
    distinct = {each[0]: each for each in groups.values()}
    return sorted(map(Party.of, distinct.values()), key=lambda party: -party.promises)


def _sureness(pair: tuple[NameInUse, NameInUse]) -> tuple[bool, float]:
    return any(name.is_named for name in pair), sum(name.log_odds for name in pair)


def _are_opposed(one: list[NameInUse], other: list[NameInUse]) -> bool:
    names = one + other
    leans = [max(each, key=lambda name: name.promises).lean for each in (one, other)]
    if min(leans) < -_CLEAR_LEAN and max(leans) > _CLEAR_LEAN:
        return True
    keys = {name.key for name in names}
    if any(key.endswith("ee") and keys & {f"{key[:-2]}er", f"{key[:-2]}or"} for key in keys):
        return True  # employee and employer; licensee and licensor
    is_you = any(name.key == "you" for name in names)
    if is_you and any(n.is_company for n in names) and not any(n.is_named for n in names):
        return True
    both_named = all(any(name.is_named for name in each) for each in (one, other))
    return both_named or all(any(side.search(n.key) for n in names) for side in _OPPOSITES)
