"""The rules that the checklist gives as patterns: vague duties, one-sided rights, omissions."""

import re
from collections.abc import Collection, Iterator

from clauselab.clauses.clause import Status
from clauselab.contract.contract import Contract
from clauselab.contract.parties.sides import Side, Sides
from clauselab.documents.clean import CleanText, Stretch
from clauselab.reviews.checks.candidate import Candidate, Fix
from clauselab.reviews.checks.checklist import Check, checklist

_MOST_SPANS = 10
_LONGEST_SENTENCE = 1500
SHORTEST_WHOLE_CONTRACT = 1500


def check(contract: Contract, sides: Sides) -> Iterator[Candidate]:
    """One candidate for each rule, with every sentence that breaks it."""
    clean = contract.clean
    for entry in checklist().values():
        if not entry.pattern or entry.clause:
            continue
        hits = list(_hits(clean, entry))
        if not hits or (entry.answered_by and _answered(clean, entry)):
            continue
        if entry.one_party and len({_holder(clean[sentence], sides) for _, sentence in hits}) > 1:
            continue
        (phrase, _), others = hits[0], len(hits) - 1
        yield Candidate(
            entry.name,
            f'{entry.title}: "{clean[phrase]}"' + (f", and {others} more" if others else ""),
            tuple(sentence for _, sentence in hits[:_MOST_SPANS]),
            entry.confidence,
            _standing(clean, hits),
            fix=None
            if entry.replacement is None
            else Fix(phrase, _cased(entry.replacement, clean[phrase])),
            side=_holder(clean[hits[0][1]], sides) if entry.holder else None,
        )


def _hits(clean: CleanText, entry: Check) -> Iterator[tuple[Stretch, Stretch]]:
    for sentence in clean.sentences_with(entry.stems):
        text = clean.lower[sentence.start : min(sentence.end, sentence.start + _LONGEST_SENTENCE)]
        match = entry.pattern and entry.pattern.search(text)
        if match and not (entry.unless and entry.unless.search(text)):
            start, end = match.span("phrase" if "phrase" in match.re.groupindex else 0)
            yield Stretch(sentence.start + start, sentence.start + end), sentence


def _answered(clean: CleanText, entry: Check) -> bool:
    sentences = clean.sentences_with(entry.stems)
    return any(entry.answered_by and entry.answered_by.search(clean.lower, *s) for s in sentences)


def _holder(sentence: str, sides: Sides) -> Side | None:
    return sides.subject_of(
        re.split(r"(?i) (?:may|shall|will|has|agrees?|reserves?)\b", sentence)[0]
    )


def _standing(clean: CleanText, hits: list[tuple[Stretch, Stretch]]) -> float:
    """The share of the sentences that stand in a numbered or headed clause, not in a recital."""
    document = clean.document
    inside = [document.section_at(clean.span(sentence).start).depth > 0 for _, sentence in hits]
    return (sum(inside) + 1) / (len(inside) + 1)


def _cased(replacement: str, like: str) -> str:
    return replacement.upper() if like.isupper() else replacement


def missing(contract: Contract, skip: Collection[str]) -> Iterator[Candidate]:
    """Provisions that neither the checklist's pattern nor the clause model finds."""
    clean = contract.clean
    if not contract.is_fully_read or len(clean.text) < SHORTEST_WHOLE_CONTRACT:
        return
    wanted = [entry for entry in checklist().values() if entry.clause and entry.clause not in skip]
    absent = [entry for entry in wanted if not any(_hits(clean, entry))]
    for entry in absent:
        verdict = contract.clauses.get(entry.clause or "")
        if verdict and verdict.status is not Status.ABSENT:
            continue
        if entry.needed_with and not any(
            any(True for _ in clean.occurrences(s)) for s in entry.needed_with
        ):
            continue
        dependent = contract.is_dependent
        yield Candidate(
            entry.name,
            entry.title,
            (),
            0.3 if dependent else entry.confidence,
            0.0 if dependent else 1 - (len(absent) - 1) / len(wanted),
            "This document rests on another, which may have it." if dependent else "",
        )
