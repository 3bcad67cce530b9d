"""Risk that falls on one side: an indemnity or a limit of liability that runs one way."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clauselab.clauses.values.caps import find_cap
from clauselab.contract.contract import Contract
from clauselab.contract.parties.sides import Side, Sides
from clauselab.documents.clean import CleanText, Stretch
from clauselab.reviews.checks.candidate import Candidate

_INDEMNIFIES = re.compile(  # shall, at its own cost, defend
    r"""\b(?: shall | will | must | agrees?(?:\ to)? | undertakes?\ to | hereby )\b
    (?!\ not|\ have\ no) (?: (?!\bbe\b) [^.;] ){0,90}?
    \b(?: indemnif(?:y|ies) | defend | hold\b [^.;]{0,80}? harmless )""",
    re.VERBOSE,
)
_LIMITS = re.compile(  # in no event shall Acme be liable; Acme's total liability shall not exceed
    r"""\b(?:no\ event|no\ circumstances?),?\ (?:shall|will)\ (?P<inverted>[^.;]{2,90}?)
      (?: \ be\ liable | (?:'s?|(?<=our))\ [a-z\ ,]{0,40}liability )
    | \b(?P<owner>[\w.-]++) (?:'s?|(?<=our))
      \ (?:(?:total|aggregate|maximum|entire|cumulative|and),?\ ){0,4}
      liability\b [^.;]{0,300}? \b(?:exceed|limited\ to|more\ than)
    | \bliability\ of\ (?P<of>[^.;]{2,40}?)\ (?:under|for|to|arising|shall|will)\b
      [^.;]{0,300}? \b(?:exceed|limited\ to)""",
    re.VERBOSE,
)
_EXCEPTS = re.compile(r"\b(?:except|excluding|other than|not apply|not limit|nothing in)\b")


class Promise(NamedTuple):
    sentence: Stretch
    side: Side | None
    """None where it binds both, or somebody else."""


def check(contract: Contract, sides: Sides) -> Iterator[Candidate]:
    clean = contract.clean
    indemnities, limits = list(_indemnities(clean, sides)), list(_limits(clean, sides))
    mutual = clean.sentences_with(["indemnifying party", "indemnitor", "mutual indemni"])
    worded = any("indemn" in clean[promise.sentence].lower() for promise in indemnities)
    if worded and not mutual and (side := _only_side(indemnities)):
        capped = _is_capped(clean, side, limits)
        yield Candidate(
            "one-way-indemnity" if capped else "uncapped-one-way-indemnity",
            f"Only {side.label} gives an indemnity" + ("" if capped else ", and nothing caps it"),
            tuple(promise.sentence for promise in indemnities[:5]),
            0.6 if capped else 0.85,
            1.0 if clean.document.complete else 0.0,
            side=side,
        )
    if side := _only_side(limits):
        yield Candidate(
            "one-way-limit",
            f"Only {side.label}'s liability is limited",
            tuple(promise.sentence for promise in limits[:5]),
            0.75,
            0.0 if _mutual_waiver(clean) else 1.0,
            side=side,
        )


def _only_side(promises: list[Promise]) -> Side | None:
    return promises[0].side if len({promise.side for promise in promises}) == 1 else None


def _indemnities(clean: CleanText, sides: Sides) -> Iterator[Promise]:
    for sentence in clean.sentences_with(["indemnif", "harmless", "defend"]):
        for match in _INDEMNIFIES.finditer(clean.lower, *sentence):
            lead = clean.text[max(sentence.start, match.start() - 200) : match.start()]
            yield Promise(sentence, sides.subject_of(lead))


def _limits(clean: CleanText, sides: Sides) -> Iterator[Promise]:
    for sentence in clean.sentences_with(["liab"]):
        for match in _LIMITS.finditer(clean.lower, *sentence):
            start, end = match.span(match.lastgroup or 0)
            named = clean.text[start:end].partition(", ")[0]
            if match["owner"]:  # all of "Acme Widgets's"
                named = clean.text[max(sentence.start, start - 30) : end]
            yield Promise(sentence, sides.subject_of(named))


def _mutual_waiver(clean: CleanText) -> bool:
    return any(
        "liab" in clean.lower[s.start : s.end] for s in clean.sentences_with(["neither party"])
    )


def _is_capped(clean: CleanText, side: Side, limits: list[Promise]) -> bool:
    """Whether a ceiling covers a side, and makes no exception for indemnities."""
    own = [p.sentence for p in limits if p.side in (None, side)]
    if not any(
        find_cap(clean[sentence]) or "cap" in clean[sentence].lower() for sentence in own[:10]
    ):
        return False
    near = (clean.lower[max(0, start - 400) : end + 600] for start, end in own[:10])
    return not any(_EXCEPTS.search(s) and "indemni" in s for text in near for s in text.split(". "))
