"""What each file of a playbook may hold. docs/playbooks.md explains every key."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    model_validator,
)

from clauselab.clauses.values.caps import Fees, find_cap
from clauselab.clauses.values.durations import Duration, find_durations
from clauselab.clauses.values.money import Money
from clauselab.clauses.values.places import governing_places
from clauselab.contract.parties.assignment import PartyRole
from clauselab.documents.text import fold
from clauselab.reviews.finding import Risk
from clauselab.reviews.playbooks.limits import (
    cap_meets,
    parse_amount,
    parse_period,
    parse_place,
    period_meets,
)
from clauselab.reviews.playbooks.queries import Query, searchable

FORMAT_VERSION = 1


def _query(source: object, info: ValidationInfo) -> Query:
    if not isinstance(source, str):
        raise ValueError("a search must stand in quotes")
    return Query.parse(source, info.context or {})


Search = Annotated[Query, PlainValidator(_query)]
Period = Annotated[Duration, PlainValidator(parse_period)]
Amount = Annotated[Money | Fees, PlainValidator(parse_amount)]
PlaceName = Annotated[str, PlainValidator(parse_place)]
Text = Annotated[str, Field(min_length=1)]
ANY_CASE = BeforeValidator(lambda word: fold(word).rstrip(".") if isinstance(word, str) else word)


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Overview(Strict):
    """playbook.toml"""

    version: Literal[1]
    name: Text
    other_titles: Search
    other_terms: tuple[Search, ...] = ()
    whole_terms: Search | None = None
    words: dict[str, str] = {}


class RoleWords(Strict):
    names: tuple[Text, ...] = ()
    acts: Search | None = None

    def as_role(self, name: str) -> PartyRole:
        if not (acts := self.acts):
            return PartyRole(name, self.names)
        return PartyRole(name, self.names, lambda words: acts.matches(searchable(words)))


class DocumentType(Strict):
    """TYPE/type.toml"""

    name: Text
    titles: Search
    subject: Search
    usual_share: Annotated[float, Field(gt=0, le=1)]
    we_are: Text
    roles: Annotated[dict[str, RoleWords], Field(min_length=2, max_length=2)]

    @model_validator(mode="after")
    def _known_role(self) -> Self:
        if self.we_are not in self.roles:
            raise ValueError(f"we_are must be {' or '.join(self.roles)}")
        return self

    @property
    def party_roles(self) -> tuple[PartyRole, PartyRole]:
        """Ours first."""
        ours, theirs = sorted(self.roles, key=lambda name: name != self.we_are)
        return self.roles[ours].as_role(ours), self.roles[theirs].as_role(theirs)


class Position(Strict):
    """A [[clause]] in TYPE/clauses.toml."""

    id: Text
    name: Text
    expect: Annotated[Literal["required", "prohibited", "allowed"], ANY_CASE]
    policy: Text
    heading: str | None = None
    pattern: str | None = None
    only_as: str | None = None
    only_if: str | None = None
    at_least: Period | None = None
    at_most: Period | None = None
    cap_at_least: tuple[Amount, ...] = ()
    approved_law: tuple[PlaceName, ...] = ()
    must_include: tuple[Text, ...] = ()
    how_many: Annotated[int, Field(gt=0)] | None = None

    @model_validator(mode="after")
    def _one_threshold(self) -> Self:
        periods = self.at_least or self.at_most
        kinds = sum(map(bool, (periods, self.cap_at_least, self.approved_law, self.must_include)))
        if kinds > (self.expect != "prohibited"):
            raise ValueError("a clause takes one kind of threshold, and a prohibited one none")
        if self.at_least and self.at_most and self.at_least.hours() > self.at_most.hours():
            raise ValueError("at_least is more than at_most")
        if (self.how_many or 0) > len(self.must_include):
            raise ValueError("how_many is more than must_include lists")
        return self

    def is_broken_by(self, wording: str) -> bool:
        """Whether some wording of our own gives a cap, a law or periods, and they fall short."""
        if self.cap_at_least:
            cap = find_cap(wording)
            return cap is not None and cap_meets(cap.value, self.cap_at_least) is False
        if self.approved_law:
            met = [place.value.name in self.approved_law for place in governing_places(wording)]
        else:
            met = [
                period_meets(p.value, self.at_least, self.at_most) for p in find_durations(wording)
            ]
        return bool(met) and not any(met)

    @property
    def threshold(self) -> str:
        """In words, such as "at most 72 hours"; empty where there is none."""
        floors = " or ".join(
            f"{floor.period} of fees" if isinstance(floor, Fees) else str(floor)
            for floor in self.cap_at_least
        )
        some = f"{self.how_many} of " if self.how_many else ""
        bounds = {
            "at least ": self.at_least or floors,
            "at most ": self.at_most,
            "one of ": ", ".join(self.approved_law),
            some: ", ".join(self.must_include),
        }
        return " and ".join(f"{words}{bound}" for words, bound in bounds.items() if bound)


class Risks(Strict):
    """A row of TYPE/risks.toml."""

    violation: Annotated[Risk, ANY_CASE]
    missing: Annotated[Risk | None, ANY_CASE] = None


class ApprovedWording(Strict):
    """A [[wording]] in TYPE/wording.toml."""

    clause: Text
    text: Text
    fallback: bool = False
    note: str = ""


class Case(Strict):
    when: Annotated[tuple[Search, ...], Field(min_length=1)]
    then: Literal["found", "met", "contrary", "unclear"] = "found"
    says: str = ""
    keep: bool = False

    @model_validator(mode="after")
    def _explained(self) -> Self:
        if self.then != "found" and not self.says:
            raise ValueError(f'a case that is {self.then} needs says = "..."')
        return self


class Pattern(Strict):
    """A table in patterns/*.toml: how to recognise one kind of clause."""

    case: tuple[Case, ...] = ()
    period: tuple[Search, ...] = ()
    counts: Literal["first", "shortest", "longest"] = "first"
    labels: Search | None = None
    elements: dict[str, Search] = {}
    caveats: dict[str, Search] = {}
    again: tuple[Search, ...] = ()
    about: Search | None = None
    headings: Search | None = None
    model: str | None = None
    contradiction: str = ""
