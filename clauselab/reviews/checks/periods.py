"""Two periods for one duty."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from clauselab.clauses.values.durations import Duration, Unit
from clauselab.contract.contract import Contract
from clauselab.documents.clean import Stretch
from clauselab.documents.outline import Outline
from clauselab.documents.words import stems
from clauselab.reviews.checks.candidate import Candidate, Fix
from clauselab.reviews.checks.checklist import Duty, vocabulary

_CONDITION = re.compile(
    r"""\b(?: if | in\ the\ event | in\ (?:the\ )?case | where | should | provided | other\ than
            | with\ respect\ to | except | unless )\b""",
    re.VERBOSE,
)
_OVERRIDES = re.compile(r"\b(?:notwithstanding|despite|however|instead|thereafter|amended)\b")
_BINDS = re.compile(r"\b(?:shall|will|must|may|agrees?|due|payable)\b")
_NAMES = re.compile(  # capitalised words, but the first only if it begins a name or a subject
    r"""(?<=\ ) [A-Z][\w-]*
    | ^ (?!(?:The|This|All|Any|Each|Either)\b) [A-Z][\w-]*
      (?= \ (?:[A-Z]|shall|will|may|must|agrees) )""",
    re.VERBOSE,
)
_COMMON_NAMES = frozenset(["agreement", "party", "partie"])
_MOST_COMPARED = 12
_TIERS = 1500
"""Sentences this close that differ only in their period are the rungs of one scale."""


class Period(NamedTuple):
    length: Duration
    where: Stretch
    sentence: Stretch


def check(contract: Contract) -> Iterator[Candidate]:
    clean, outline, reported = contract.clean, contract.outline, set[Stretch]()
    periods = [
        Period(value, where, clean.sentence_at(where.start))
        for value, where, doubt in contract.periods
        if not doubt
    ]
    groups: dict[object, list[Period]] = defaultdict(list)
    for period in periods:
        before = clean.lower[
            max(period.sentence.start, period.where.start - 250) : period.where.start
        ]
        after = clean.lower[period.where.end : min(period.sentence.end, period.where.end + 250)]
        if (
            _BINDS.search(before)
            and not before.endswith(("the ", "such "))
            and len(stems(before + after)) > 3
        ):
            groups[before, after].append(period)
        for known in vocabulary().duties:
            if known.applies(before, after):
                groups[known].append(period)
    for topic, group in groups.items():
        for first, second in combinations(group[:_MOST_COMPARED], 2):
            if _size(first) == _size(second) or first.sentence == second.sentence:
                continue
            duty = topic if isinstance(topic, Duty) else None
            confidence = _confidence(outline, first, second, duty)
            if confidence > 0.4 and not reported & {first.where, second.where}:
                if confidence > 0.7:
                    reported |= {first.where, second.where}
                yield Candidate(
                    "two-periods",
                    f"Two periods for {duty.name if duty else 'one duty'}: "
                    f"{first.length} and {second.length}",
                    (second.sentence, first.sentence),
                    confidence,
                    1 / (len({_size(period) for period in group}) - 1),
                    fix=Fix(second.where, clean[first.where]),
                )


def _confidence(outline: Outline, first: Period, second: Period, duty: Duty | None) -> float:
    """Two periods are both meant where they bind different people, things or cases."""
    texts = [outline.clean[period.sentence] for period in (first, second)]
    names = [stems(" ".join(_NAMES.findall(text))) - _COMMON_NAMES for text in texts]
    words = [stems(text) for text in texts]
    overlap = len(words[0] & words[1]) / max(1, min(map(len, words)))
    lowered = [text.lower() for text in texts]
    apart = outline.part_at(first.where.start) != outline.part_at(second.where.start)
    if any(map(_OVERRIDES.search, lowered)) or (names[0] - names[1] and names[1] - names[0]):
        return 0.3
    if not duty:
        return 0.45 if apart or second.where.start - first.where.end < _TIERS else 0.85
    if duty.general:
        return 0.55 if apart else 0.85
    conditional = any(map(_CONDITION.search, lowered))
    return (
        0.85 if overlap >= 0.6 and not conditional and not apart else 0.5 if overlap > 0.4 else 0.3
    )


def _size(period: Period) -> int:
    """Ten days and ten business days are too alike to be called two periods."""
    amount, unit = period.length.amount, period.length.unit
    return Duration(amount, Unit.DAY if unit is Unit.BUSINESS_DAY else unit).hours()
