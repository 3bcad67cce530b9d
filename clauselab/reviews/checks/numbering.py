"""Clause numbers and list letters that repeat, skip or stray."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from clauselab.documents.readers.numerals import letter, roman
from clauselab.reviews.checks.draft import Candidate, Draft, Fix, Stretch, support
from clauselab.reviews.checks.outline import ROMAN, Label, Outline, Path, spell

_MARK = re.compile(r"\((?<![\w)]\()([a-z]|[ivx]{2,5})\)|\n([a-z]|[ivx]{2,5})[.)](?=\s)")
_OPENS_ITEM = re.compile(r"""(?: \n | [.:;]["')]?\s | [;,]\s(?:and|or|and/or)\s | ,\s ) \Z""", re.X)
_CITED_MARK = re.compile(r",? (?:above|below|of this|hereof|through|(?:and|or|to) \()|[,.;)]")
_PROSE = re.compile(
    r" [a-z]+,? [a-z]{2}| [a-z]{4,}\b|\b(?:SHALL|WILL|ANY|THE|NOT|Reserved|BLANK|OMITTED)\b"
)
_NOT_AN_OPENING = re.compile(  # "Table" 4.2; "6." 2.; "replaced with the following:" 6.5
    r"(?:\b(?:Table|Figure|Version|[A-Z]+\d+) |(?<!\w )\b\d\d?\. |(?:with|adding|add|read as|thereto) (?:the )?follow(?:s|ing):\s\"?)\Z"
)
_OPEN_RUNS = 4
_LONGEST_ITEM = 4000


def check(outline: Outline) -> Iterator[Candidate]:
    for _, labels in groupby(outline.labels, key=lambda label: label.part):
        yield from _clauses(outline, list(labels))
    yield from _items(outline.draft)


def follows(earlier: Path, later: Path) -> bool:
    """4.2 may be followed by 4.2.1, 4.3, 5 and 5.1."""
    for depth, number in enumerate(later):
        had = earlier[depth] if depth < len(earlier) else 0
        if number != had:
            return number == had + 1 and all(rest == 1 for rest in later[depth + 1 :])
    return False


def _successors(path: Path, depth: int) -> list[Path]:
    padded = (*path, *[0] * depth)
    return [(*padded[:at], padded[at] + 1, *[1] * (depth - at - 1)) for at in range(depth)][::-1]


def _clauses(outline: Outline, labels: Sequence[Label]) -> Iterator[Candidate]:
    """Follow the numbers in order. A list inside a clause is a run of its own, until it ends."""
    runs: list[Label] = []
    faults: list[tuple[Label, Label, Path, bool]] = []
    for label, after in zip(labels, [*labels[1:], None], strict=True):
        resumed = [i for i, last in enumerate(runs) if _continues(outline, last, label)]
        if len(runs) - 1 not in resumed and (fault := _fault(outline, runs, label, after, resumed)):
            run, expected, alone = fault
            faults.append((runs[run], label, expected, alone))
            runs[run:] = [label._replace(path=expected) if alone else label]
        elif resumed:
            runs[resumed[-1] :] = [label]
        else:
            runs = [*runs[1 - _OPEN_RUNS :], label]
    consistency = support(len(labels) - len(faults), 8 * (len(faults) - 1))
    scrambled = len(faults) > max(3, len(labels) // 12)
    for last, label, expected, alone in faults:
        found = _describe(outline.draft, last, label, expected, alone, consistency)
        real = _is_clause(outline, label) and _is_clause(outline, last) and not scrambled
        yield found if real else replace(found, confidence=0.3)


def _is_clause(outline: Outline, label: Label) -> bool:
    """Not so in an index, an address or a quoted amendment, nor where a number has lost its text."""
    lead = outline.draft.lines[max(0, label.opening - 40) : label.opening]
    if label.path != (1,) and _NOT_AN_OPENING.search(lead):
        return False
    index = bisect_left(outline.labels, label.opening, key=lambda other: other.opening)
    following = (o for o in outline.labels[index + 1 : index + 4] if len(o.path) <= len(label.path))
    end = next((other.opening for other in following), len(outline.draft.text))
    return bool(_PROSE.search(outline.draft.text, label.where.end, min(end, label.opening + 600)))


def _continues(outline: Outline, last: Label, label: Label) -> bool:
    """Whether a number comes next, if need be by way of some that were only loosely labelled."""
    path = last.path
    while not follows(path, label.path):
        steps = (step for depth in range(5, 0, -1) for step in _successors(path, depth))
        seen = (
            step
            for step in steps
            if path < step < label.path and _stands_between(outline, step, last, label)
        )
        if not (path := min(seen, default=())):
            return False
    return True


def _stands_between(outline: Outline, path: Path, first: Label, second: Label) -> bool:
    places = outline.loose.get(path, [])
    return bisect_left(places, first.where.end) < bisect_left(places, second.opening)


def _fault(
    outline: Outline, runs: list[Label], label: Label, after: Label | None, resumed: list[int]
) -> tuple[int, Path, bool] | None:
    """The run that a number breaks, the number due, and whether later ones keep the old count."""
    depth = len(label.path)
    leads_on = after is not None and _continues(outline, label, after)
    for run, last in reversed(list(enumerate(runs))):
        due = _successors(last.path, depth)
        parent_is_wrong = after is not None and after.path[depth:] == (1,) and not leads_on
        if (
            after
            and (parent_is_wrong or not follows(last.path, after.path))
            and not (resumed and leads_on)
        ):
            for path in due:
                fits = follows(path, after.path) and not _stands_between(outline, path, last, after)
                if fits and path != label.path and _alike(outline.draft, label, last, after):
                    return run, path, True
        if resumed or set(label.path) == {1}:
            continue
        if (leads_on or not after or set(after.path) == {1}) and _alike(outline.draft, label, last):
            for path in due:
                step = next(
                    a - b for a, b in zip((*label.path, 0), (*path, 1), strict=True) if a != b
                )
                near = label.path == last.path[:depth] or 0 < step <= (20 if depth > 1 else 5)
                rest = [a for a, b in zip(label.path, path, strict=True) if a != b]
                if near and len(rest) == 1 and not _stands_between(outline, path, last, label):
                    return run, path, False
    return None


def _alike(draft: Draft, label: Label, *neighbours: Label) -> bool:
    """A stray "12." in an address is not set like the numbers around it."""
    peers = [other for other in neighbours if len(other.path) == len(label.path)]
    if len(label.path) > 1 and not peers:
        return True
    if not peers:
        return bool(label.heading)
    return any(_style(draft, label) == _style(draft, peer) for peer in peers)


def _style(draft: Draft, label: Label) -> tuple[str, bool, bool]:
    word = draft.lower[label.opening : label.where.start]
    return word, draft[label.where].isalpha(), draft.text.startswith(")", label.where.end)


def _describe(
    draft: Draft, last: Label, label: Label, expected: Path, alone: bool, consistency: float
) -> Candidate:
    written = draft[label.where]
    due, previous = spell(expected, written), draft[last.where]
    repeated = label.path == last.path[: len(label.path)]
    continued = repeated and bool(label.heading) and label.heading == last.heading
    first_of_many = not alone and expected[-1] == 1  # 4.1 often goes unprinted beside its heading
    here, there = (_with_heading(draft, each) for each in (label, last))
    return Candidate(
        "duplicate-number" if repeated else "skipped-number",
        f"Two clauses are numbered {written}"
        if repeated
        else f"Clause {written} follows {previous}",
        (here, there),
        0.2 if continued else 0.4 if first_of_many else 0.95 if alone else 0.85,
        consistency,
        f"The number due here is {due}.",
        Fix(label.where, due) if alone else None,
    )


def _with_heading(draft: Draft, label: Label) -> Stretch:
    end = label.where.end
    at = draft.text.find(label.heading, end, end + len(label.heading) + 6) if label.heading else -1
    return Stretch(label.opening, at + len(label.heading) if at >= 0 else end)


def _items(draft: Draft) -> Iterator[Candidate]:
    """Lists such as (a) (b) (d). Letters and Roman numerals are followed apart."""
    marks = list(_MARK.finditer(draft.lines))
    letters = {letter(number): number for number in range(1, 27)}
    for values, name in ((letters, letter), (ROMAN, roman)):
        own = [mark for mark in marks if _mark(mark) in values and not _is_cited(draft, mark)]
        if name is letter:
            own = [mark for mark in own if _mark(mark) not in "ivx"]
        else:
            own = [mark for mark in own if _mark(mark) not in "lc"]
        numbers = [values[_mark(mark)] for mark in own]
        for index in range(1, len(own)):
            last, mark = own[index - 1 : index + 1]
            due, number = numbers[index - 1] + 1, numbers[index]
            after = numbers[index + 1] if index + 1 < len(own) else 1
            counted = due == 2 or (index > 1 and numbers[index - 2] == due - 2)
            alone = after == due + 1
            if (
                number == due
                or (number == 1 and not (alone and due == 2 and name is letter))
                or not counted
                or not (alone or due - 1 <= number <= due + 1)
            ):
                continue
            between = draft.lower[last.end() : mark.start()]
            if len(between) > _LONGEST_ITEM or re.search(rf"\b{name(due)} ?[.)]", between):
                continue
            if (
                _is_item(draft, last)
                and _is_item(draft, mark)
                and (alone or after in (1, number + 1))
            ):
                yield _describe_item(last, mark, name(due), alone)


def _mark(mark: re.Match[str]) -> str:
    return mark[1] or mark[2]


def _is_cited(draft: Draft, mark: re.Match[str]) -> bool:
    lead = draft.before(mark.start(), 14).lower()
    cited = re.search(r"(?:clause|section|paragraph|item)s? $|\d\)? (?:and |or )?$", lead)
    return bool((cited and not _is_item(draft, mark)) or _CITED_MARK.match(draft.text, mark.end()))


def _is_item(draft: Draft, mark: re.Match[str]) -> bool:
    lead = draft.lines[max(0, mark.start() - 10) : mark.start()]
    return bool(mark[2] or _OPENS_ITEM.search(lead)) and not lead.endswith("), ")


def _describe_item(last: re.Match[str], mark: re.Match[str], due: str, alone: bool) -> Candidate:
    repeated = _mark(mark) == _mark(last)
    here, there = (Stretch(each.start() + bool(each[2]), each.end()) for each in (mark, last))
    return Candidate(
        "duplicate-number" if repeated else "skipped-number",
        f"Item ({_mark(mark)}) follows item ({_mark(last)})",
        (here, there),
        0.9 if alone else 0.6,
        1.0 if alone else 0.3,
        f"The item due here is ({due}).",
        Fix(Stretch(*mark.span(mark.lastindex or 0)), due) if alone else None,
    )
