"""What a clause says, as a value that a spreadsheet can sort."""

from dataclasses import dataclass
from datetime import date

TITLE, PARTIES, LAW, CAP = "Document Name", "Parties", "Governing Law", "Cap On Liability"
AGREED, EFFECTIVE, EXPIRY = "Agreement Date", "Effective Date", "Expiration Date"
TERM, RENEWAL, NOTICE = "Term", "Renewal Term", "Notice Period To Terminate Renewal"
ANSWERED = (TITLE, PARTIES, AGREED, EFFECTIVE, EXPIRY, TERM, RENEWAL, NOTICE, LAW, CAP)
"""The clause types that have a typed answer, in the order that a spreadsheet shows them."""

PERPETUAL = "perpetual"
REDACTED = "redacted"


@dataclass(frozen=True)
class PartyName:
    name: str
    role: str | None = None
    """What the contract calls the party: "Supplier"."""

    def __str__(self) -> str:
        return f"{self.name} ({self.role})" if self.role else self.name


@dataclass(frozen=True)
class Answer:
    value: str | tuple[str, ...]
    """An ISO date, a duration, an amount, a place, a title, or the names of the parties.
    It is empty where the contract gives one that could not be read whole, and a flag says why."""
    day: date | None = None
    """The value again, where it is a full date."""
    parties: tuple[PartyName, ...] = ()
    notice_by: date | None = None
    """The last day to give notice that stops the first renewal."""
    working: str | None = None
    """How the value follows from the quotes, where they do not spell it out."""
    flags: tuple[str, ...] = ()
    """Reasons to check the value, such as a date that reads two ways."""

    @classmethod
    def unread(cls, flags: tuple[str, ...]) -> "Answer":
        return cls((), flags=flags)

    @property
    def text(self) -> str:
        """The value on one line."""
        if not self.value:
            return "no value read"
        if isinstance(self.value, str):
            return self.value
        return "; ".join(map(str, self.parties or self.value))

    def details(self) -> dict[str, object]:
        """Whatever is known beyond the value, ready for JSON."""
        details = {
            "roles": {party.name: party.role for party in self.parties if party.role},
            "notice_by": self.notice_by and self.notice_by.isoformat(),
            "working": self.working,
            "flags": list(self.flags),
        }
        return {key: detail for key, detail in details.items() if detail}
