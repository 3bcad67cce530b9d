"""Give each party one of a contract's two roles, and find which of them is ours."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import exp, log1p

from clauselab.contract.parties.candidates import PROMISE, NameInUse, key_of
from clauselab.contract.parties.features import log_odds, role_features
from clauselab.contract.parties.party import Party
from clauselab.contract.parties.sides import Side, Sides
from clauselab.documents.clean import CleanText
from clauselab.documents.text import fold

MODELS = {
    ("customer", "vendor"): "supply",
    ("controller", "processor"): "supply",
    ("recipient", "discloser"): "secrecy",
}
"""The pairs of roles that were learned. Each model gives the log-odds of the first role."""
_CLEAR = 2.0
"""The log-odds by which the two sides must differ. Below it, a third of the pairs are wrong."""
_LEANS = 1.0
"""The log-odds by which a lesser name must lean to one side."""
_SURE = 4.0
"""The log-odds that a lesser name must have of being a party's, unless it is busy."""
_BUSY = 0.4
"""The share of its side's promises that makes a name busy."""
_KNOWN_NAME = 2.0
"""What it adds to the log-odds that a playbook lists a name for a role."""
_EITHER_SIDE = re.compile(r"recip|receiv|disclos|provid")
_MUTUAL = re.compile(r"\b(?:mutual|two-way|reciprocal|bilateral) (?:non|conf|nda|secrecy)")
_EACH_OTHER = re.compile(r"\b(?:the other party|each party|each other|the other's)")
_FEWEST_MUTUAL = 6


@dataclass(frozen=True)
class PartyRole:
    name: str
    known_as: tuple[str, ...] = ()
    """Names that a playbook says contracts use for it."""
    acts: Callable[[str], bool] | None = None
    """Whether the words after "shall" are what a playbook says this role does."""


@dataclass(frozen=True)
class RoleAssignment:
    """The parties of one contract, to be given a pair of roles. We are the first by default."""

    clean: CleanText
    parties: Sequence[Party]
    roles: tuple[PartyRole, PartyRole]
    weights: Mapping[str, Mapping[str, float]]

    def sides(self, stated: Sequence[str] = ()) -> Sides:
        """`stated` are names of ours, or a role, or both as in "Acme as vendor". The first that
        means something in this contract counts."""
        mutual = self._is_mutual()
        eligible = [p for p in self.parties if not mutual or _stands_for_either(p)]
        teams, doubt = self._teams(eligible)
        ours, given = 0, None
        for name in stated:
            party, role = self._understood(name)
            if party or role is not None:
                given = name.rpartition(" as ")[0] if party and role is not None else name
                ours = self._settle(teams, party, role)
                doubt = None if party and (role is not None or mutual) else doubt
                break
        if empty := [role.name for role, team in zip(self.roles, teams, strict=True) if not team]:
            doubt = f"no name was found for the {' or the '.join(empty)}"
            if mutual and len(empty) == 2:
                doubt = "each party both discloses and receives"
        guessed = bool(doubt) and len(empty) != 1
        us, them = (self._side(teams[at], self.roles[at], guessed) for at in (ours, 1 - ours))
        return Sides(us, them, doubt, given)

    def _teams(self, parties: Sequence[Party]) -> tuple[list[list[Party]], str | None]:
        """The likeliest two parties go opposite each other, and other names where they lean."""
        leans = {party: self._lean(party) for party in parties}
        teams: list[list[Party]] = [[], []]
        pairs = permutations(parties, 2)
        main = max(pairs, key=lambda pair: _pair_score(pair, leans), default=())
        doubt = None
        if main:
            teams = [[party] for party in main]
            if leans[main[0]] - leans[main[1]] < _CLEAR:
                doubt = f"it is not clear which party is the {self.roles[0].name}"
        for party in parties:
            team = teams[leans[party] < 0]
            busy = party.promises >= _BUSY * max((each.promises for each in team), default=0)
            sure = party.log_odds > (0 if not main else 1 if busy and party.promises else _SURE)
            third = party.is_named and any(each.is_named for each in team)
            if party not in main and not third and sure and abs(leans[party]) >= _LEANS:
                team.append(party)
        return teams, doubt

    def _lean(self, party: Party) -> float:
        """The log-odds that a party has the first role."""
        first, second = (role.name for role in self.roles)
        lean = 0.0
        for pair, sign in (((first, second), 1), ((second, first), -1)):
            if pair in MODELS:
                features = role_features(self.clean, party.names)
                lean = sign * log_odds(features, self.weights[MODELS[pair]])
        return lean + self._fit(party, self.roles[0]) - self._fit(party, self.roles[1])

    def _fit(self, party: Party, role: PartyRole) -> float:
        known = {key_of(name) for name in (role.name, *role.known_as)}
        fit = _KNOWN_NAME * any(name.key in known for name in party.names)
        if role.acts:
            places = (where.end for name in party.names for where in name.places)
            verbs = filter(None, (PROMISE.match(self.clean.lower, at) for at in places))
            acts = sum(role.acts(self.clean.text[v.end() : v.end() + 90]) for v in verbs)
            fit += _KNOWN_NAME * acts / (party.promises + 1)
        return fit

    def _is_mutual(self) -> bool:
        """Whether this is an NDA in which each party is both the recipient and the discloser."""
        if "recipient" not in (role.name for role in self.roles):
            return False
        either = [party for party in self.parties if _stands_for_either(party)]
        named = [party for party in self.parties if party.legal_name and party.log_odds > 0]
        if any(_EITHER_SIDE.search(n.key) for p in named for n in p.names if not n.is_legal):
            return False
        if _MUTUAL.search(self.clean.lower, 0, 1000):
            return True
        mentions = len(_EACH_OTHER.findall(self.clean.lower))
        busiest = max((p.promises for p in self.parties if p not in either), default=0)
        return mentions >= max(_FEWEST_MUTUAL, busiest) or (
            bool(either) and self.parties[0] in either and (len(named) > 1 or mentions > 2)
        )

    def _understood(self, stated: str) -> tuple[Party | None, int | None]:
        """The party and the role that a user's words name."""
        roles = {role.name: at for at, role in enumerate(self.roles)}
        name, _, role = stated.rpartition(" as ")
        role = fold(role).removeprefix("the ")
        if role not in roles:
            name = stated
        return next((p for p in self.parties if name and p.is_called(name)), None), roles.get(role)

    def _settle(self, teams: list[list[Party]], party: Party | None, role: int | None) -> int:
        """Which team is ours. It is made so where the user said more than was found."""
        found = next((at for at, team in enumerate(teams) if party in team), None)
        ours = role if role is not None else found or 0
        if party and found is None:
            others = [p for p in self.parties if p is not party and not _stands_for_either(p)]
            others.sort(key=lambda other: -other.log_odds)
            teams[ours].append(party)
            teams[1 - ours] += [p for p in others[:1] if p not in teams[0] + teams[1]]
        elif party and found != ours:
            teams.reverse()
        return ours

    def _side(self, team: Sequence[Party], role: PartyRole, guessed: bool) -> Side:
        party = Party.of(name for party in team for name in party.names)
        if not party.names:
            return Side(None, role.name, in_wording=None if guessed else f"the {role.name.title()}")
        legal_name, busiest = party.legal_name, party.names[0]
        names = [name for name in party.names if name is busiest or _is_worth_listing(name)]
        nouns = [name for name in names if not name.is_pronoun]
        main = legal_name or (nouns or names)[0]
        aliases = tuple(name.spelling for name in names if name is not main)
        # A name that the contract hardly uses, or only in passing, would read as a new term.
        usual = [name for name in nouns if name.definitions or not name.spelling.islower()]
        usual = usual or [name for name in nouns if name.promises > 1]
        in_wording = f"the {role.name.title()}"
        if usual:
            articles = sum(self.clean.lower.endswith("the ", 0, w.start) for w in usual[0].places)
            article = "the " if 2 * articles >= len(usual[0].places) else ""
            in_wording = article + usual[0].spelling
        legal = main.spelling if main.is_legal else None
        return Side(main.spelling, role.name, aliases, None if guessed else in_wording, legal)


def _pair_score(pair: tuple[Party, ...], leans: Mapping[Party, float]) -> float:
    """The log of the chance that both are parties, and in the two roles in this order."""
    first, second = pair
    odds = first.log_odds, second.log_odds, leans[first], -leans[second]
    busy = sum(log1p(party.promises) for party in pair) / 2
    return busy - sum(log1p(exp(-max(each, -50))) for each in odds)


def _is_worth_listing(name: NameInUse) -> bool:
    """Of a party's affiliates, only those that the contract defines as the party."""
    defined = any(other.log_odds > 1 for other in name.defined_with)
    if name.is_company:
        return defined and name.log_odds > 0
    return name.log_odds > (0.5 if defined else 2)


def _stands_for_either(party: Party) -> bool:
    """Whether a party has no name but a role such as "Receiving Party"."""
    return all(not name.is_legal and _EITHER_SIDE.search(name.key) for name in party.names)
