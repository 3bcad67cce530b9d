"""Clause numbers that repeat, skip or stray."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from clauselab.reviews.checks.draft import Candidate, Draft, Fix, Stretch, support
from clauselab.reviews.checks.outline import DEEPEST, Label, Outline, Path, spell

_PROSE = re.compile(
    r" [a-z]+,? [a-z]{2}| [a-z]{4,}\b|\b(?:SHALL|WILL|ANY|THE|NOT|Reserved|BLANK|OMITTED)\b"
)
_NOT_AN_OPENING = re.compile(
    r"""(?: \b(?:Table|Figure|Version|[A-Z]+\d+)\                       # Table 4.2
          | (?<!\w\ ) \b\d\d?\.\                                        # 6. 2.
          | (?:with|adding|add|read\ as|thereto)\ (?:the\ )? follow(?:s|ing):\s"? ) \Z""",
    re.VERBOSE,
)
_OPEN_RUNS = 4


class Fault(NamedTuple):
    last: Label
    label: Label
    due: Path
    alone: bool
    """True where the next number carries on as if this one were right."""


def check(outline: Outline) -> Iterator[Candidate]:
    for _, group in groupby(outline.labels, key=lambda label: label.part):
        labels = list(group)
        faults = list(_faults(outline, labels))
        consistency = support(len(labels) - len(faults), 8 * (len(faults) - 1))
        scrambled = len(faults) > max(3, len(labels) // 12)
        for fault in faults:
            confidence = 0.3 if scrambled else _confidence(outline, fault)
            yield _describe(outline.draft, fault, confidence, consistency)


def _faults(outline: Outline, labels: Sequence[Label]) -> Iterator[Fault]:
    """Follow the numbers in order. A list inside a clause is a run of its own, until it ends."""
    runs: list[Label] = []
    for label, after in zip(labels, [*labels[1:], None], strict=True):
        resumed = [last for last in runs if _continues(outline, last, label)]
        tests = (_fault(outline, last, label, after, bool(resumed)) for last in reversed(runs))
        if runs[-1:] != resumed[-1:] and (fault := next(filter(None, tests), None)):
            yield fault
            runs[runs.index(fault.last) :] = [
                label._replace(path=fault.due) if fault.alone else label
            ]
        elif resumed:
            runs[runs.index(resumed[-1]) :] = [label]
        else:
            runs = [*runs[1 - _OPEN_RUNS :], label]


def _follows(earlier: Path, later: Path) -> bool:
    """4.2 may be followed by 4.2.1, 4.3, 5 and 5.1."""
    return later in _successors(earlier, len(later))


def _successors(path: Path, depth: int) -> list[Path]:
    padded = (*path, *[0] * depth)
    deepest = min(depth - 1, len(path))
    return [
        (*padded[:at], padded[at] + 1, *[1] * (depth - at - 1)) for at in range(deepest, -1, -1)
    ]


def _continues(outline: Outline, last: Label, label: Label) -> bool:
    """Whether a number comes next, if need be by way of some that were only loosely labelled."""
    path, between = last.path, (last.where.end, label.opening)
    while not _follows(path, label.path):
        steps = (step for depth in range(DEEPEST) for step in _successors(path, depth + 1))
        seen = (step for step in steps if step < label.path and outline.opens(step, *between))
        if not (path := min(seen, default=())):
            return False
    return True


def _fault(
    outline: Outline, last: Label, label: Label, after: Label | None, resumes_a_run: bool
) -> Fault | None:
    depth, draft = len(label.path), outline.draft
    leads_on = after is not None and _continues(outline, label, after)
    options = [due for due in _successors(last.path, depth) if due != label.path]
    if after and not (resumes_a_run and leads_on) and _is_like(draft, label, last, after):
        heads_others = after.path[depth:] == (1,) and not leads_on
        for due in options if heads_others or not _follows(last.path, after.path) else ():
            if _follows(due, after.path) and not outline.opens(due, last.where.end, after.opening):
                return Fault(last, label, due, alone=True)
    stray = after and not leads_on and set(after.path) != {1}
    if resumes_a_run or stray or set(label.path) == {1} or not _is_like(draft, label, last):
        return None
    for due in options:
        steps = [has - wants for has, wants in zip(label.path, due, strict=True) if has != wants]
        near = label.path == last.path[:depth] or 0 < steps[0] <= (20 if depth > 1 else 5)
        if near and not steps[1:] and not outline.opens(due, last.where.end, label.opening):
            return Fault(last, label, due, alone=bool(after and _follows(due, after.path)))
    return None


def _is_like(draft: Draft, label: Label, *neighbours: Label) -> bool:
    """A stray "12." in an address is not set like the numbers around it."""
    peers = [other for other in neighbours if len(other.path) == len(label.path)]
    if not peers:
        return bool(label.path[1:] or label.heading)
    return any(_style(draft, label) == _style(draft, peer) for peer in peers)


def _style(draft: Draft, label: Label) -> tuple[str, bool, bool]:
    word = draft.lower[label.opening : label.where.start]
    return word, draft[label.where].isalpha(), draft.text.startswith(")", label.where.end)


def _confidence(outline: Outline, fault: Fault) -> float:
    last, label, due, alone = fault
    if not (_is_clause(outline, label) and _is_clause(outline, last)):
        return 0.3
    if label.heading and label.heading == last.heading:  # repeated at the top of a page
        return 0.2
    if not alone and due[-1] == 1:  # 4.1 often goes unprinted beside its heading
        return 0.4
    return 0.95 if alone else 0.85


def _is_clause(outline: Outline, label: Label) -> bool:
    """Not so in an index, an address or a quoted amendment, nor for a number with no text."""
    lead = outline.draft.lines[max(0, label.opening - 40) : label.opening]
    if label.path != (1,) and _NOT_AN_OPENING.search(lead):
        return False
    index = bisect_left(outline.labels, label.opening, key=lambda other: other.opening)
    following = (o for o in outline.labels[index + 1 : index + 4] if len(o.path) <= len(label.path))
    end = next((other.opening for other in following), len(outline.draft.text))
    return bool(_PROSE.search(outline.draft.text, label.where.end, min(end, label.opening + 600)))


def _describe(draft: Draft, fault: Fault, confidence: float, consistency: float) -> Candidate:
    last, label = fault.last, fault.label
    written = draft[label.where]
    due = spell(fault.due, written)
    if label.path == last.path[: len(label.path)]:
        rule, summary = "duplicate-number", f"Two clauses are numbered {written}"
    else:
        rule, summary = (
            "skipped-number",
            f"Clause {written} follows {spell(last.path, draft[last.where])}",
        )
    return Candidate(
        rule,
        summary,
        (_with_heading(draft, label), _with_heading(draft, last)),
        confidence,
        consistency,
        f"The number due here is {due}.",
        Fix(label.where, due) if fault.alone else None,
    )


def _with_heading(draft: Draft, label: Label) -> Stretch:
    end = label.where.end
    at = draft.text.find(label.heading, end, end + len(label.heading) + 6) if label.heading else -1
    return Stretch(label.opening, at + len(label.heading) if at >= 0 else end)
