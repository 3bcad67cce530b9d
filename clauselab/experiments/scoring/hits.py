"""The one scorer of every single-clause phase. docs/experiments.md defines its terms."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import nan

from clauselab.clauses.answer import LAW
from clauselab.clauses.clause import Clause, Status
from clauselab.clauses.values.places import governing_places, named_places
from clauselab.documents.document import Span
from clauselab.documents.text import tidy
from clauselab.experiments.scoring.metrics import MATCH, jaccard, share, words

CHOOSES_LAW = re.compile(
    r"""
    \b (?: govern | constru(?:ed|ction) | interpret   # "shall be governed by"
         | appl(?:y|ies) \b                           # "Ohio law applies"
         | subject \s+ to \b )                        # "is subject to the laws of"
    """,
    re.VERBOSE | re.IGNORECASE,
)
MOST_SENTENCES = 2
"""A choice-of-law sentence, and its heading."""


class Grade(StrEnum):
    VERBATIM = "verbatim hit"
    JURISDICTION = "jurisdiction-aware hit"
    SELECTION = "selection miss"
    READING = "reading miss"
    BOUNDARY = "boundary miss"
    REJECTED = "rightly absent"
    HALLUCINATED = "hallucinated"
    ERROR = "error"


@dataclass(frozen=True)
class Mark:
    """How one contract went."""

    outcome: Grade
    present: bool
    gold_sent: bool
    claimed: bool
    """Whether the reader gave a quote, right or wrong, located or not."""

    def is_hit(self, verbatim_only: bool = False) -> bool:
        aware = self.outcome is Grade.JURISDICTION and not verbatim_only
        return aware or self.outcome is Grade.VERBATIM

    @property
    def is_right(self) -> bool:
        return self.is_hit() or self.outcome is Grade.REJECTED


def judge(
    name: str, gold: Sequence[Span], clause: Clause, sent: Sequence[Span], unlocated: int = 0
) -> Mark:
    """Score a reader's first quote, so that quoting more cannot help, against every gold span."""
    quote = clause.spans[0] if clause.status is Status.FOUND and clause.spans else None
    claimed = quote is not None or unlocated > 0
    gold_sent = holds_gold(sent, gold)
    if clause.status is Status.UNKNOWN:
        outcome = Grade.ERROR
    elif not gold:
        outcome = Grade.HALLUCINATED if claimed else Grade.REJECTED
    elif quote and any(_matches(quote, span) for span in gold):
        outcome = Grade.VERBATIM
    elif quote and name == LAW and _chooses_same_law(quote, gold):
        outcome = Grade.JURISDICTION
    elif not gold_sent:
        outcome = Grade.SELECTION
    elif quote and any(map(quote.overlaps, gold)):
        outcome = Grade.BOUNDARY
    else:
        outcome = Grade.READING
    return Mark(outcome, bool(gold), gold_sent, claimed)


def holds_gold(excerpts: Iterable[Span], gold: Sequence[Span]) -> bool:
    """Whether an excerpt holds the whole of a gold span."""
    return any(excerpt.contains(span) for excerpt in excerpts for span in gold)


def _matches(quote: Span, gold: Span) -> bool:
    # By word overlap alone, a sentence elsewhere that has Texas for Delaware would match.
    overlap = jaccard(words(tidy(quote.text)), words(tidy(gold.text)))
    return overlap == 1 or (overlap >= MATCH and quote.overlaps(gold))


def _chooses_same_law(quote: Span, gold: Sequence[Span]) -> bool:
    sentences = sum(map(quote.overlaps, quote.document.sentences))
    if sentences > MOST_SENTENCES or not CHOOSES_LAW.search(quote.text):
        return False
    chosen = _law_of(quote)
    return bool(chosen) and any(chosen <= (_law_of(s) or named_places(s.text)) for s in gold)


def _law_of(span: Span) -> frozenset[str]:
    return frozenset(mention.value.name for mention in governing_places(tidy(span.text)))


@dataclass(frozen=True)
class Rate:
    count: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Rate":
        listed = list(outcomes)
        return cls(sum(listed), len(listed))

    def __str__(self) -> str:
        return f"{self.count}/{self.total}"

    @property
    def share(self) -> float:
        return share(self.count, self.total)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        from scipy.stats import binomtest

        if not self.total:
            return nan, nan
        low, high = binomtest(self.count, self.total).proportion_ci(method="wilson")
        return float(low), float(high)


@dataclass(frozen=True)
class Tally:
    """The marks of a run, added up. A contract whose call failed is in `errors` and no rate.

    A wrong quote from a contract that has the clause is both a false positive and a false negative.
    """

    hits: Rate
    hallucinations: Rate
    evidence: Rate
    wrong_quotes: int
    errors: int

    @classmethod
    def of(cls, marks: Sequence[Mark], verbatim_only: bool = False) -> "Tally":
        answered = [mark for mark in marks if mark.outcome is not Grade.ERROR]
        present = [mark for mark in answered if mark.present]
        return cls(
            hits=Rate.of(mark.is_hit(verbatim_only) for mark in present),
            hallucinations=Rate.of(mark.claimed for mark in answered if not mark.present),
            evidence=Rate.of(mark.gold_sent for mark in present),
            wrong_quotes=sum(mark.claimed and not mark.is_hit(verbatim_only) for mark in present),
            errors=len(marks) - len(answered),
        )

    @property
    def confusion(self) -> dict[str, int]:
        return {
            "TP": self.hits.count,
            "FP": self.hallucinations.count + self.wrong_quotes,
            "FN": self.hits.total - self.hits.count,
            "TN": self.hallucinations.total - self.hallucinations.count,
        }

    @property
    def precision(self) -> Rate:
        return Rate(self.hits.count, self.hits.count + self.confusion["FP"])

    @property
    def f1(self) -> float:
        return Rate(2 * self.hits.count, self.hits.total + self.precision.total).share


def sign_test(wins: int, losses: int) -> float:
    """McNemar's exact test: the chance of so uneven a split between two equally good runs."""
    from scipy.stats import binomtest

    return float(binomtest(wins, wins + losses).pvalue) if wins or losses else 1.0
