"""What the models read: a provision with every name of a side replaced by its role."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from clauselab.contract.parties.candidates import PRONOUNS, key_of
from clauselab.contract.parties.sides import Side, Sides
from clauselab.documents.provisions import Provision
from clauselab.documents.text import fold

CUSTOMER, VENDOR, EMPLOYER, EMPLOYEE = "customer", "vendor", "employer", "employee"
OTHER_SIDE = {CUSTOMER: VENDOR, VENDOR: CUSTOMER, EMPLOYER: EMPLOYEE, EMPLOYEE: EMPLOYER}

_CUSTOMER_ROLES = {"customer", "controller", "recipient"}
_EMPLOYEE_NAMES = {"employee", "executive"}
_PRONOUNS = {form for forms in PRONOUNS.values() for form in forms}
_ROLE_WORDS = {
    *OTHER_SIDE,
    *_CUSTOMER_ROLES,
    *("processor", "discloser", "receiving party", "disclosing party", "user", "users"),
}
"""A question may be about who has such a role, so there they are not taken for names."""
_ROLE = re.compile(rf"\b(?:{CUSTOMER}|{VENDOR})\b")
_FILLER = re.compile(r"([._…-])\1{3,}")
_COUNTRY = re.compile(r"(?<=[a-z,] )US\b|\bUS(?= [A-Z]?[a-z]|\$)")
"""Once in lower case, it would be taken for the pronoun."""
_LEAD_IN_ENDS = 18, 10
"""Of a long lead-in, so many first words name who is bound, and so many last ones to what."""


@dataclass(frozen=True)
class Mask:
    roles: frozenset[tuple[str, str]] = frozenset()
    """Each of the sides' names in lower case, with the word that stands for it."""
    ours: str = field(default=CUSTOMER, compare=False)
    """The word for our side."""

    @classmethod
    def of(cls, sides: Sides) -> "Mask":
        ours = _our_word(sides)
        theirs = dict.fromkeys(sides.them.spellings, OTHER_SIDE[ours])
        return cls.named(theirs | dict.fromkeys(sides.us.spellings, ours), ours)

    @classmethod
    def named(cls, roles: Mapping[str, str], ours: str = CUSTOMER) -> "Mask":
        return cls(frozenset(roles.items()), ours)

    def swapped(self) -> "Mask":
        return Mask.named({name: OTHER_SIDE[role] for name, role in self.roles}, self.ours)

    def apply(self, text: str) -> str:
        """In lower case, as the models read it."""
        plain = fold(_COUNTRY.sub("USA", _FILLER.sub(r"\1", text)))
        return self._name.sub(lambda name: self._roles[name[1]], plain)

    def by_names(self, question: str) -> str:
        """In a question, "we" is the user whatever the contract means by it."""
        return self._without(_PRONOUNS).apply(question)

    def by_proper_names(self, question: str) -> str:
        """ "May Quillon train on it?" becomes "May vendor train on it?". Other words stay."""
        names = self._without(_PRONOUNS | _ROLE_WORDS)
        pattern = re.compile(names._name.pattern, re.IGNORECASE)
        return pattern.sub(lambda name: self._roles.get(fold(name[1]), name[0]), question)

    def provision(self, provision: Provision) -> str:
        return self.passage(provision.heading, provision.lead_in_words, provision.words)

    def passage(self, heading: str, lead_in: str, words: str) -> str:
        opening, (first, last) = lead_in.split(), _LEAD_IN_ENDS
        if len(opening) > first + last:
            opening = [*opening[:first], *opening[-last:]]
        return self.apply(" ".join([*heading.split()[:8], "|", *opening, words]))

    def _without(self, names: set[str]) -> "Mask":
        return Mask.named({name: role for name, role in self.roles if name not in names})

    @cached_property
    def _roles(self) -> dict[str, str]:
        return dict(self.roles)

    @cached_property
    def _name(self) -> re.Pattern[str]:
        names = "|".join(map(re.escape, sorted(self._roles, key=len, reverse=True))) or "(?!)"
        return re.compile(rf"(?<![\w@/.-])(?:the )?({names})(?:'s)?(?![\w@-]|\.\w)")


UNMASKED = Mask()
ROLES = Mask.named({CUSTOMER: CUSTOMER, VENDOR: VENDOR})
"""For a text that already calls the sides by their roles."""


def swap_sides(masked: str) -> str:
    return _ROLE.sub(lambda role: OTHER_SIDE[role[0]], masked)


def _our_word(sides: Sides) -> str:
    def is_employee(side: Side) -> bool:
        return any(key_of(name) in _EMPLOYEE_NAMES for name in side.names)

    if is_employee(sides.us) != is_employee(sides.them):
        return EMPLOYEE if is_employee(sides.us) else EMPLOYER
    return CUSTOMER if sides.us.role in _CUSTOMER_ROLES else VENDOR
