"""Clause numbers that repeat, skip or stray."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from clauselab.contract.contract import Contract
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.outline import DEEPEST, Label, Outline, Path, follows, spell, successors
from clauselab.reviews.checks.candidate import Candidate, Fix, support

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
_RUN = 3


class Fault(NamedTuple):
    last: Label
    label: Label
    due: Path
    alone: bool
    """True where the next number carries on as if this one were right."""


def check(contract: Contract) -> Iterator[Candidate]:
    outline = contract.outline
    for _, group in groupby(outline.labels, key=lambda label: label.part):
        labels = list(group)
        faults = list(_faults(outline, labels))
        consistency = support(len(labels) - len(faults), 8 * (len(faults) - 1))
        scrambled = len(faults) > max(3, len(labels) // 12)
        for fault in faults:
            confidence = 0.3 if scrambled else _confidence(outline, fault)
            yield _describe(outline.clean, fault, confidence, consistency)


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


def _continues(outline: Outline, last: Label, label: Label) -> bool:
    return follows(_reached(outline, last, label), label.path)


def _reached(outline: Outline, last: Label, label: Label) -> Path:
    """How far the count gets between two labels, by way of numbers that were loosely labelled."""
    path = last.path
    while not follows(path, label.path):
        steps = (step for depth in range(DEEPEST) for step in successors(path, depth + 1))
        seen = [step for step in steps if step < label.path and _stands(outline, step, last, label)]
        if not seen:
            break
        path = min(seen)
    return path


def _stands(outline: Outline, path: Path, last: Label, label: Label) -> bool:
    """Whether a number stands between two labels. Among "2." and "4.", a bare 3 is the page's."""
    dotted = len(path) == len(label.path) == 1 and outline.clean.text.startswith(
        ".", label.where.end
    )
    return outline.opens(path, last.where.end, label.opening, not_a_page=dotted)


def _fault(
    outline: Outline, last: Label, label: Label, after: Label | None, resumes_a_run: bool
) -> Fault | None:
    depth, clean = len(label.path), outline.clean
    leads_on = after is not None and _continues(outline, label, after)
    options = [due for due in successors(last.path, depth) if due != label.path]
    if after and not (resumes_a_run and leads_on) and _is_like(clean, label, last, after):
        heads_others = after.path[depth:] == (1,) and not leads_on
        for due in options if heads_others or not follows(last.path, after.path) else ():
            if follows(due, after.path) and not outline.opens(due, last.where.end, after.opening):
                return Fault(last, label, due, alone=True)
    stray = after and not leads_on and set(after.path) != {1}
    if resumes_a_run or stray or set(label.path) == {1} or not _is_like(clean, label, last):
        return None
    reached = _reached(outline, last, label)
    for due in (due for due in successors(reached, depth) if due != label.path):
        steps = [has - wants for has, wants in zip(label.path, due, strict=True) if has != wants]
        closes = not after and label.heading and len(last.path) == depth
        near = label.path == last.path[:depth] or 0 < steps[0] <= (20 if depth > 1 or closes else 5)
        if near and not steps[1:] and not _stands(outline, due, last, label):
            return Fault(last, label, due, alone=bool(after and follows(due, after.path)))
    return None


def _is_like(clean: CleanText, label: Label, *neighbours: Label) -> bool:
    """A stray "12." in an address is not set like the numbers around it."""
    peers = [other for other in neighbours if len(other.path) == len(label.path)]
    if not peers:
        return bool(label.path[1:] or label.heading)
    return any(_style(clean, label) == _style(clean, peer) for peer in peers)


def _style(clean: CleanText, label: Label) -> tuple[str, bool, bool]:
    word = clean.lower[label.opening : label.where.start]
    return word, clean[label.where].isalpha(), clean.text.startswith(")", label.where.end)


def _confidence(outline: Outline, fault: Fault) -> float:
    last, label, due, alone = fault
    if not (_is_clause(outline, label) and _is_clause(outline, last)):
        return 0.3
    if label.heading and label.heading == last.heading:  # repeated at the top of a page
        return 0.2
    if not alone and due[-1] == 1:  # 4.1 often goes unprinted beside its heading
        return 0.4
    if _is_displaced(outline, fault) or _may_be_garbled(outline.clean, fault):
        return 0.3
    if follows(due, label.path) and outline.is_redacted(last.path):
        return 0.4
    if alone:
        return 0.95
    is_aside = not (label.path[1:] or label.heading) and label.part != outline.labels[0].part
    return 0.85 if _has_run(outline, fault) and not is_aside else 0.4


def _is_displaced(outline: Outline, fault: Fault) -> bool:
    """Text taken from a PDF may set a heading below its own subclauses, and it is no repeat."""
    path, last = fault.label.path, fault.last.path
    return (
        path == last[: len(path)] != last
        and outline.labels[outline.numbered[path][0]] == fault.label
    )


def _may_be_garbled(clean: CleanText, fault: Fault) -> bool:
    """Whether the number due is there after all, as "17,1.2", "1-3", "6. iPass" or "Clause 3"."""
    if fault.label.path <= fault.last.path:
        return False
    number = "[.,-]?".join(map(str, fault.due))
    closing = r'\.?\s"?[A-Z]' if fault.due[1:] else r"[.)]\s"
    garbled = re.compile(
        rf"(?<![\w.,($])(?<!ion )(?<!use ){number}{closing}|\n(?:Clause|Section) {number}\n"
    )
    return bool(garbled.search(clean.lines, fault.last.where.end, fault.label.opening))


def _has_run(outline: Outline, fault: Fault) -> bool:
    """Whether the numbers before and after a break are in order, unlike those in a table."""
    first, last = (outline.index(label) for label in (fault.last, fault.label))
    runs = outline.labels[max(0, first - _RUN) : first + 1], outline.labels[last : last + _RUN + 1]
    steps = [_continues(outline, *pair) for run in runs for pair in pairwise(run)]
    return 3 * sum(steps) >= 2 * len(steps) > 0


def _is_clause(outline: Outline, label: Label) -> bool:
    """Not so in an index, an address or a quoted amendment, nor for a number with no text."""
    lead = outline.clean.lines[max(0, label.opening - 40) : label.opening]
    if label.path != (1,) and _NOT_AN_OPENING.search(lead):
        return False
    index = outline.index(label)
    following = (o for o in outline.labels[index + 1 : index + 4] if len(o.path) <= len(label.path))
    end = next((other.opening for other in following), len(outline.clean.text))
    return bool(_PROSE.search(outline.clean.text, label.where.end, min(end, label.opening + 600)))


def _describe(clean: CleanText, fault: Fault, confidence: float, consistency: float) -> Candidate:
    last, label = fault.last, fault.label
    written = clean[label.where]
    due = spell(fault.due, written)
    if label.path == last.path[: len(label.path)]:
        rule, summary = "duplicate-number", f"Two clauses are numbered {written}"
    else:
        rule, summary = (
            "skipped-number",
            f"Clause {written} follows {spell(last.path, clean[last.where])}",
        )
    return Candidate(
        rule,
        summary,
        (_with_heading(clean, label), _with_heading(clean, last)),
        confidence,
        consistency,
        f"The number due here is {due}.",
        Fix(label.where, due) if fault.alone else None,
    )


def _with_heading(clean: CleanText, label: Label) -> Stretch:
    end = label.where.end
    at = clean.text.find(label.heading, end, end + len(label.heading) + 6) if label.heading else -1
    return Stretch(label.opening, at + len(label.heading) if at >= 0 else end)
