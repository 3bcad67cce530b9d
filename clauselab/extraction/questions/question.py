"""A question as it was understood."""

import re
from dataclasses import dataclass
from enum import StrEnum

from clauselab.clauses.statements import Statement, ValueKind
from clauselab.extraction.questions.limits import Threshold
from clauselab.extraction.statements.masking import CUSTOMER, OTHER_SIDE, Mask

_OURS = "we", "us", "our", "ours", "ourselves", "i", "me", "my"
_THEIRS = "they", "them", "their", "theirs", "you", "your"
_ROLE = re.compile(r"\b(?:Vendor|Customer|Recipient|Discloser|Employer|Employee)\b(?:'s)?")
_PRONOUN = re.compile(r"(?i)\b(?:we|(?-i:us)|our)\b")
_MENTION = re.compile(
    r"""^ does \s (?: it | (?:the|this)\s\w+ ) \s
    (?: mention | address | discuss | deal\swith | say\sanything ) \b
    | ^ is\sthere\sanything\s(?:about|on) \b""",
    re.VERBOSE | re.IGNORECASE,
)
_FIRST_VERB = re.compile(r" (?:may|must|will|can|is|are)(?: not)? ")
_COMPOUND = re.compile(r"^(?:A party|Each|Some|When)\b|, (?:and|or) | or may ")
_NEGATED = {" may not ": " may ", " may ": " may not ", " must ": " need not "}
_WANTED = {
    "duration": "How long",
    "amount": "How much",
    "percent": "What percentage",
    "place": "Where",
    "date": "When",
}


class Form(StrEnum):
    """What kind of answer a question wants. The encoder has an output for each, in this order."""

    PLAIN = "yes or no"
    REVERSED = "reversed"
    """Yes or no, where a contract that says the statement gets a no."""
    VALUE = "value"
    AT_LEAST = "at least"
    MORE_THAN = "more than"
    AT_MOST = "at most"
    LESS_THAN = "less than"
    EQUAL = "equal to"
    WORDS = "words"
    """Neither a yes nor a figure, as for "What happens on a default?"."""
    NONE = "no question"


@dataclass(frozen=True)
class Question:
    text: str
    ours: str = CUSTOMER
    """The role that "we" stands for."""
    statement: Statement | None = None
    """None for an open question, which no statement of the catalogue answers."""
    form: Form = Form.PLAIN
    reversal: float = 0.0
    """The probability that a contract which says the statement gets a no."""
    kinds: tuple[ValueKind, ...] = ()
    """The kinds of value that would answer it, the likeliest first."""
    limit: Threshold | None = None

    @property
    def is_reversed(self) -> bool:
        return self.reversal > 0.5

    @property
    def wants_value(self) -> bool:
        return bool(self.limit) or self.form is Form.VALUE

    @property
    def asks_if_mentioned(self) -> bool:
        """If so, a passage that says the opposite is a yes too."""
        return self.form is Form.PLAIN and not self.limit and bool(_MENTION.search(self.text))

    @property
    def read_as(self) -> str:
        """What a yes would mean."""
        if not self.statement:
            is_sided = _PRONOUN.search(self.text)
            return f"As typed{f', with us as the {self.ours}' if is_sided else ''}: {self.text}"
        says = self._in_plain_words(self.statement.says)
        if self.asks_if_mentioned:
            return f"The contract says whether {says[0].lower()}{says[1:]}"
        if self.limit:
            return f"{says.removesuffix('.')}: {self.limit}."
        if self.form is Form.VALUE:
            return f"{says} {_WANTED[self.kinds[0]]}?"
        if not self.is_reversed:
            return says
        opposite = self.statement.opposite
        return self._in_plain_words(opposite) if opposite else _negated(says)

    def masked(self, mask: Mask) -> str:
        """With the same words for the sides as a contract's masked provisions have."""
        return mask.by_names(as_read(self.text, self.ours))

    def _in_plain_words(self, sentence: str) -> str:
        """ "Vendor may use Customer's data" becomes "The vendor may use our data"."""
        is_only_owner = not re.search(rf"(?i)\b{self.ours}\b(?!'s)", sentence)

        def plain(role: re.Match[str]) -> str:
            is_ours = is_only_owner and role[0].lower() == f"{self.ours}'s"
            return "our" if is_ours else f"the {role[0].lower()}"

        words = _ROLE.sub(plain, sentence)
        return words[0].upper() + words[1:]


def _negated(sentence: str) -> str:
    """For a statement that the catalogue gives no opposite."""
    verb = _FIRST_VERB.search(sentence)
    if verb and verb[0] in _NEGATED and not _COMPOUND.search(sentence):
        return sentence.replace(verb[0], _NEGATED[verb[0]], 1)
    return f"It is not so that {sentence[0].lower()}{sentence[1:]}"


def as_read(text: str, ours: str = CUSTOMER) -> str:
    """With "we" replaced by our side's role. The models take "they" to be the vendor."""
    theirs = dict.fromkeys(_THEIRS, OTHER_SIDE[ours]) if ours != CUSTOMER else {}
    return Mask.named(theirs | dict.fromkeys(_OURS, ours)).apply(text)
