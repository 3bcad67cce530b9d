"""The statements that the built-in model can recognise in a contract, loaded from data."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

ValueKind = Literal["duration", "amount", "percent", "place", "date"]

_SIDE = re.compile(r"\b(?:Vendor|Customer)\b")
_OTHER_SIDES = re.compile(r"\b(?:Recipient|Employee|Employer)\b")


@dataclass(frozen=True)
class Statement:
    id: str
    topic: str
    says: str
    asks: tuple[str, ...]
    """Some ways to ask it. To each, "yes" means that the contract says it."""
    opposite: str | None = None
    note: str | None = None
    """Where its boundary lies, for whoever labels it."""
    value: ValueKind | None = None
    """What kind of value a passage that says it gives."""
    opposite_value: Literal["none", "unlimited"] | None = None
    """What that value is where a passage says the opposite: no notice, say, or no cap."""
    clause_types: tuple[str, ...] = ()
    """The clause types of a passage that says it or its opposite."""
    contractnli: str | None = None
    """The ContractNLI hypothesis that it rewords."""
    conditions: tuple[str, ...] = ()
    """Statements that limit it, such as an opt-out."""
    all_of: tuple[str, ...] = ()
    any_of: tuple[str, ...] = ()
    """With either, it has no labels of its own: it holds when all of these do, or any."""

    @property
    def parts(self) -> tuple[str, ...]:
        """The labelled statements that decide it."""
        return self.all_of or self.any_of or (self.id,)

    @property
    def is_commercial(self) -> bool:
        """Whether it is about a vendor and its customer only."""
        return bool(_SIDE.search(self.says)) and not _OTHER_SIDES.search(self.says)


def opposite_tag(id: str) -> str:
    """A passage is tagged with the id of what it says, or with this if it says the opposite."""
    return f"-{id}"


def read_statements(path: Path) -> dict[str, Statement]:
    statements = {}
    for entry in tomllib.loads(path.read_text(encoding="utf-8"))["statement"]:
        entry |= {key: tuple(value) for key, value in entry.items() if isinstance(value, list)}
        statements[entry["id"]] = Statement(**entry)
    return statements


@cache
def statements() -> Mapping[str, Statement]:
    """By id, in the catalogue's order."""
    return read_statements(Path(__file__).with_name("statements.toml"))


def nda_points() -> dict[str, Statement]:
    """The statements that reword ContractNLI's hypotheses, by its names for them."""
    return {each.contractnli: each for each in statements().values() if each.contractnli}
