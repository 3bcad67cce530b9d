"""Which party is us and which is them. Everything that says either asks here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from clauselab.contract.parties.candidates import PRONOUNS, key_of
from clauselab.documents.text import fold

_BOTH = re.compile(
    r"\b(?:each|either|neither|both|mutual\w*|parties|party|one another|indemnitor)\b"
)
_ASIDE = re.compile(r"\([^()]*\)|, (?:at|on|for|which|who|acting) [^,]*,")


@dataclass(frozen=True)
class Side:
    name: str | None
    """Its legal name, or else what the contract mostly calls it; None if it was not found."""
    role: str
    aliases: tuple[str, ...] = ()
    """Its other names, the commonest first. "we" stands for "us" and "our" too."""
    in_wording: str | None = None
    """How to name it in new wording, such as "the Supplier"; None where that would be a guess."""
    legal_name: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases) if self.name else ()

    @property
    def spellings(self) -> tuple[str, ...]:
        """Each way that the text may write a name, in lower case."""
        forms = (PRONOUNS.get(key_of(n)) or (fold(n), fold(n).rstrip(".")) for n in self.names)
        return tuple(chain.from_iterable(forms))

    @property
    def label(self) -> str:
        """How a report names it."""
        return self.in_wording or self.name or f"the {self.role}"


@dataclass(frozen=True)
class Sides:
    us: Side
    them: Side
    doubt: str | None = None
    """Why they may be the other way round, or incomplete."""
    stated: str | None = None
    """The name or role of ours, given by the user, that settled which side we are."""

    @property
    def are_guessed(self) -> bool:
        """If so, nothing may be said to favour a side, and no wording may name one."""
        return not (self.us.in_wording and self.them.in_wording)

    def find(self, text: str) -> Iterator[tuple[re.Match[str], Side]]:
        """Each mention of a side, unless it only opens a longer term such as "Customer Data"."""
        for match in self._mention.finditer(text):
            if side := self._by_spelling.get(fold(match["name"])):
                yield match, side

    def subject_of(self, lead: str) -> Side | None:
        """The side that the words before a verb name; None for both, or for neither."""
        clause = re.split(r"[,;:] (?=\S)(?!Inc|LLC|Ltd)", _ASIDE.sub("", lead).rstrip(", "))[-1]
        mentions = list(self.find(clause))
        rest = self._mention.sub("", clause).lower()
        joined = len(mentions) > 1 and re.fullmatch(
            r"(?i) (?:and|n?or) ", clause[mentions[0][0].end() : mentions[1][0].start()]
        )
        if not mentions or _BOTH.search(rest) or (joined and mentions[0][1] != mentions[1][1]):
            return None
        # In "If we ask, you" and "Subject to your consent we", the last to be named is the subject.
        return next((s for m, s in mentions if m.end() == len(clause)), mentions[0][1])

    @cached_property
    def _by_spelling(self) -> dict[str, Side]:
        return {spelling: side for side in (self.them, self.us) for spelling in side.spellings}

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        spellings = sorted(self._by_spelling, key=len, reverse=True)
        names = "|".join(r"\s+".join(map(re.escape, name.split())) for name in spellings)
        longer = r"(?![\w-]|(?<!our)\ (?-i:[A-Z][a-z])|(?<!our)\ (?:data|content|personal)\b)"
        return re.compile(rf"(?<![\w-])(?:the\s+)?(?P<name>{names or '(?!)'}){longer}", re.I)
