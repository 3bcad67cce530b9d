"""Measure the drafting checks: on planted defects, on untouched contracts, and on others' edits."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.errors import ClauselabError
from clauselab.experiments.markdown import figure, join, table
from clauselab.experiments.scoring.edited import EditedContract
from clauselab.experiments.scoring.metrics import share
from clauselab.experiments.scoring.planting import plant
from clauselab.files import read_unpacked
from clauselab.reviews.drafting import check_drafting
from clauselab.reviews.finding import Finding, Kind

FINDS = {
    "broken_reference": {Kind.BROKEN_REFERENCE},
    "numbering": {Kind.NUMBERING},
    "number_mismatch": {Kind.NUMBER_MISMATCH},
    "renamed_term": {Kind.TERMINOLOGY_DRIFT, Kind.UNDEFINED_TERM},
    "conflicting_law": {Kind.CONTRADICTION},
}
"""The kinds of finding that answer each kind of planted defect."""
CLAUSEGUARD = {
    "internal_contradiction": {Kind.CONTRADICTION, Kind.NUMBER_MISMATCH},
    "misaligned_terminology": FINDS["renamed_term"],
    "missing_required_language": {Kind.MISSING_PROVISION},
    "structural_flaw": {Kind.BROKEN_REFERENCE, Kind.NUMBERING},
    "risky_language": {Kind.AMBIGUOUS_OBLIGATION, Kind.ONE_SIDED_DISCRETION, Kind.RISK_ALLOCATION},
}
UNTOUCHED = "untouched"


@dataclass(frozen=True)
class DefectMark:
    """A planted defect and whether it was found, or a finding in an untouched contract."""

    contract: str
    seed: str
    kind: str
    way: str
    """How it was planted; for an untouched contract, the rule that fired."""
    start: int
    end: int
    found: bool


def mark_planted(documents: Iterable[Document], seeds: Sequence[int]) -> Iterator[DefectMark]:
    for document in documents:
        name = Path(document.source).name if Path(document.source).is_file() else document.source
        for finding in _accepted(document):
            for kind in (kind for kind, finds in FINDS.items() if finding.kind in finds):
                yield DefectMark(name, UNTOUCHED, kind, finding.rule, *finding.spans[0][1:3], True)
        for seed in seeds:
            text, plants = plant(document.text, f"{seed} {name}")
            findings = _accepted(Document(text, complete=document.complete))
            for each in plants:
                found = any(
                    f.kind in FINDS[each.kind] and _touches(f, each.spans) for f in findings
                )
                yield DefectMark(name, str(seed), each.kind, each.way, *each.spans[0], found)


def planted_summary(marks: Sequence[DefectMark], contracts: int) -> str:
    planted = [mark for mark in marks if mark.seed != UNTOUCHED]
    noise = Counter(mark.kind for mark in marks if mark.seed == UNTOUCHED)
    by_kind = [
        (kind, *_recall([m for m in planted if m.kind == kind]), f"{noise[kind] / contracts:.2f}")
        for kind in FINDS
    ]
    ways = sorted({(mark.kind, mark.way) for mark in planted})
    return join(
        f"{contracts} contracts",
        table(
            ["Kind", "Found", "Recall", "Findings per untouched contract"],
            [*by_kind, ("all", *_recall(planted), f"{noise.total() / contracts:.2f}")],
        ),
        table(
            ["Kind", "Planted as", "Found", "Recall"],
            [(*way, *_recall([m for m in planted if (m.kind, m.way) == way])) for way in ways],
        ),
    )


def _recall(marks: Sequence[DefectMark]) -> tuple[str, str]:
    found = sum(mark.found for mark in marks)
    return f"{found}/{len(marks)}", figure(share(found, len(marks)))


@dataclass(frozen=True)
class EditMark:
    """An edited contract beside its original."""

    contract: str
    category: str
    edits: int
    located: int
    """Edits that an accepted finding overlaps."""
    new: int
    """Those of them whose finding the original does not have as well."""
    findings: int
    findings_in_original: int


def mark_edited(cases: Iterable[EditedContract]) -> Iterator[EditMark]:
    controls: dict[str, list[Finding]] = {}
    for case in cases:
        if case.original.source not in controls:
            controls[case.original.source] = _accepted(case.original)
        control, findings = controls[case.original.source], _accepted(case.edited)
        known = {finding.summary for finding in control}
        new = [finding for finding in findings if finding.summary not in known]
        located = (
            sum(any(_touches(f, [s]) for f in each) for s in case.spans) for each in (findings, new)
        )
        yield EditMark(
            case.edited.source,
            case.category,
            len(case.spans),
            next(located),
            next(located),
            len(findings),
            len(control),
        )


def edited_summary(marks: Sequence[EditMark]) -> str:
    groups: dict[str, list[EditMark]] = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: mark.category):
        groups[mark.category].append(mark)
    header = [
        "Category",
        "Contracts",
        "Edits",
        "Located",
        "…by a new finding",
        "Findings",
        "…in the original",
    ]
    return table(
        header,
        (
            (
                name,
                len(group),
                sum(mark.edits for mark in group),
                sum(mark.located for mark in group),
                sum(mark.new for mark in group),
                f"{sum(mark.findings for mark in group) / len(group):.2f}",
                f"{sum(mark.findings_in_original for mark in group) / len(group):.2f}",
            )
            for name, group in [*groups.items(), ("all", list(marks))]
        ),
    )


@dataclass(frozen=True)
class TypeMark:
    """One type of issue in one of ClauseGuard's cases, which give types but no places."""

    contract: str
    type: str
    expected: bool
    in_edited: bool
    in_original: bool


def mark_clauseguard(path: Path) -> Iterator[TypeMark]:
    try:
        cases = [
            (
                str(case["id"]),
                set(case["expected_issue_types"]),
                str(case["text"]),
                str(case["original"]),
            )
            for case in map(json.loads, read_unpacked(path).splitlines())
        ]
    except (LookupError, TypeError, ValueError) as error:
        raise ClauselabError(f"{path} does not hold ClauseGuard's cases: {error!r}") from error
    for name, expected, *texts in cases:
        edited, original = ({f.kind for f in _accepted(Document(text))} for text in texts)
        for type_ in sorted(expected | CLAUSEGUARD.keys()):
            kinds = CLAUSEGUARD.get(type_, set())
            yield TypeMark(
                name, type_, type_ in expected, bool(edited & kinds), bool(original & kinds)
            )


def clauseguard_summary(marks: Sequence[TypeMark]) -> str:
    def row(name: str, group: Sequence[TypeMark]) -> list[object]:
        cells: list[object] = [name, expected := sum(mark.expected for mark in group)]
        for fired in ([m for m in group if m.in_edited], [m for m in group if m.in_original]):
            right = sum(mark.expected for mark in fired)
            cells += [f"{right}/{len(fired)}", figure(2 * right / (len(fired) + expected or 1))]
        return cells

    types = sorted({mark.type for mark in marks})
    return table(
        ["Type", "Expected", "Edited: right/reported", "F1", "Original: right/reported", "F1"],
        [*(row(name, [m for m in marks if m.type == name]) for name in types), row("all", marks)],
    )


def _accepted(document: Document) -> list[Finding]:
    return [finding for finding in check_drafting(Contract(document)) if finding.accepted]


def _touches(finding: Finding, spans: Iterable[tuple[int, int]]) -> bool:
    return any(s.start < end and start < s.end for start, end in spans for s in finding.spans)
