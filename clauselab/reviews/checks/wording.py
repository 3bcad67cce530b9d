"""The rules that the checklist gives as patterns: vague duties, one-sided rights, omissions."""

import re
from collections.abc import Collection, Iterator, Mapping

from clauselab.clauses.clause import Status
from clauselab.documents.clean import Candidate, CleanText, Fix, Stretch
from clauselab.extraction.result import Verdict
from clauselab.reviews.checks.balance import subject
from clauselab.reviews.checks.checklist import Check, checklist

_MOST_SPANS = 10
_LONGEST_SENTENCE = 1500
SHORTEST_WHOLE_CONTRACT = 1500


def check(draft: CleanText) -> Iterator[Candidate]:
    """One candidate for each rule, with every sentence that breaks it."""
    for entry in checklist().values():
        if not entry.pattern or entry.clause:
            continue
        hits = list(_hits(draft, entry))
        if not hits or (entry.answered_by and _answered(draft, entry)):
            continue
        if entry.one_party and len({_holder(draft, sentence) for _, sentence in hits}) > 1:
            continue
        (phrase, _), others = hits[0], len(hits) - 1
        yield Candidate(
            entry.name,
            f'{entry.title}: "{draft[phrase]}"' + f", and {others} more" * bool(others),
            tuple(sentence for _, sentence in hits[:_MOST_SPANS]),
            entry.confidence,
            _standing(draft, hits),
            fix=None
            if entry.replacement is None
            else Fix(phrase, _cased(entry.replacement, draft[phrase])),
            party=_holder(draft, hits[0][1]) if entry.holder else None,
        )


def _hits(draft: CleanText, entry: Check) -> Iterator[tuple[Stretch, Stretch]]:
    for sentence in draft.sentences_with(entry.stems):
        text = draft.lower[sentence.start : min(sentence.end, sentence.start + _LONGEST_SENTENCE)]
        match = entry.pattern and entry.pattern.search(text)
        if match and not (entry.unless and entry.unless.search(text)):
            start, end = match.span("phrase" if "phrase" in match.re.groupindex else 0)
            yield Stretch(sentence.start + start, sentence.start + end), sentence


def _answered(draft: CleanText, entry: Check) -> bool:
    sentences = draft.sentences_with(entry.stems)
    return any(entry.answered_by and entry.answered_by.search(draft.lower, *s) for s in sentences)


def _holder(draft: CleanText, sentence: Stretch) -> str | None:
    return subject(re.split(r"(?i) (?:may|shall|will|has|reserves)\b", draft[sentence])[0])


def _standing(draft: CleanText, hits: list[tuple[Stretch, Stretch]]) -> float:
    """The share of the sentences that stand in a numbered or headed clause, not in a recital."""
    document = draft.document
    inside = [document.section_at(draft.span(sentence).start).depth > 0 for _, sentence in hits]
    return (sum(inside) + 1) / (len(inside) + 1)


def _cased(replacement: str, like: str) -> str:
    return replacement.upper() if like.isupper() else replacement


def missing(
    draft: CleanText, clauses: Mapping[str, Verdict], skip: Collection[str]
) -> Iterator[Candidate]:
    """Provisions that neither the checklist's pattern nor the clause model finds."""
    if not draft.document.complete or len(draft.text) < SHORTEST_WHOLE_CONTRACT:
        return
    wanted = [entry for entry in checklist().values() if entry.clause and entry.clause not in skip]
    absent = [entry for entry in wanted if not any(_hits(draft, entry))]
    for entry in absent:
        verdict = clauses.get(entry.clause or "")
        if verdict and verdict.status is not Status.ABSENT:
            continue
        if entry.needed_with and not any(
            any(True for _ in draft.occurrences(s)) for s in entry.needed_with
        ):
            continue
        dependent = draft.is_dependent
        yield Candidate(
            entry.name,
            entry.title,
            (),
            0.3 if dependent else entry.confidence,
            0.0 if dependent else 1 - (len(absent) - 1) / len(wanted),
            "This document rests on another, which may have it." if dependent else "",
        )
