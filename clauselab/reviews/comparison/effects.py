"""Which answers the changes alter, and which findings they bring or take away."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from clauselab.clauses.answer import AGREED, ANSWERED, EFFECTIVE, TERM
from clauselab.clauses.clause import Status
from clauselab.extraction.result import Passage, Verdict
from clauselab.reviews.comparison.result import AnswerChange
from clauselab.reviews.comparison.row import Change, ClausePair, Side
from clauselab.reviews.finding import Finding, Kind

PRESENCE = {Status.FOUND: "present", Status.UNSURE: "perhaps present", Status.ABSENT: "not found"}
ONCE_A_CONTRACT = (Kind.POLICY_VIOLATION, Kind.MISSING_PROVISION)


class Version:
    """Finds the rows that hold a passage of one version."""

    def __init__(self, rows: Sequence[ClausePair], side: Side) -> None:
        self._rows, self._side = rows, side
        excerpts = ((row.old if side == "old" else row.new, i) for i, row in enumerate(rows))
        self._places = sorted((e.start, e.end, index) for e, index in excerpts if e)

    def holding(self, span: Passage) -> list[int]:
        first = bisect_right(self._places, span.start, key=lambda place: place[1])
        last = bisect_left(self._places, span.end, key=lambda place: place[0])
        return [index for *_, index in self._places[first:last]]

    def changing(self, spans: Iterable[Passage]) -> set[int]:
        return {
            index
            for span in spans
            for index in self.holding(span)
            if self._rows[index].change is not Change.UNKNOWN
            for start, end in self._rows[index].stretches(self._side)
            if start <= span.end + 1 and span.start <= end
        }

    def is_unread_opposite(self, finding: Finding) -> bool:
        rows = (self._rows[index] for span in finding.spans for index in self.holding(span))
        return any(row.change is Change.UNKNOWN for row in rows)


def changed_answers(
    rows: Sequence[ClausePair], old: Mapping[str, Verdict], new: Mapping[str, Verdict]
) -> Iterator[AnswerChange]:
    """Only where an edit touches the quotes, so that a model's second thoughts are no change."""
    before, after = Version(rows, "old"), Version(rows, "new")
    for name in (name for name in dict.fromkeys([*ANSWERED, *old]) if name in old and name in new):
        a, b = old[name], new[name]
        if Status.UNKNOWN in (a.status, b.status) or _says(a).casefold() == _says(b).casefold():
            continue
        behind = before.changing(_grounds(name, old)) | after.changing(_grounds(name, new))
        whole = all(rows[index].change in (Change.ADDED, Change.REMOVED) for index in behind)
        statuses = {a.status, b.status}
        clear = Status.FOUND in statuses and (Status.ABSENT in statuses or whole)
        if behind and (a.answer or b.answer or clear):
            typed = bool(a.answer or b.answer)
            yield AnswerChange(name, _says(a, typed), _says(b, typed), tuple(sorted(behind)))


def _says(verdict: Verdict, typed: bool = False) -> str:
    if verdict.answer:
        return verdict.answer.text
    return "no value read" if typed and verdict.spans else PRESENCE[verdict.status]


def _grounds(name: str, verdicts: Mapping[str, Verdict]) -> list[Passage]:
    """A date that was worked out rests on the start and the term as well."""
    answer = verdicts[name].answer
    names = [name, AGREED, EFFECTIVE, TERM] if answer and answer.working else [name]
    return [span for each in names if each in verdicts for span in verdicts[each].spans]


def changed_findings(
    rows: Sequence[ClausePair], old: Sequence[Finding], new: Sequence[Finding]
) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
    """Those that appeared, and those that went. One that is merely in doubt now has not gone."""
    before, after = Version(rows, "old"), Version(rows, "new")
    was, now = ([f for f in findings if f.accepted] for findings in (old, new))
    return _without(now, after, was, before), _without(was, before, new, after)


def _without(
    findings: Sequence[Finding], version: Version, others: Sequence[Finding], other: Version
) -> tuple[Finding, ...]:
    """The findings with no counterpart: one for the same rule, in the same clause or words."""
    keys: list[Callable[[Finding, Version], Hashable]] = [
        lambda finding, side: (_row(finding, side), _words(finding)),
        lambda finding, _: _words(finding),
        _row,
    ]
    for key in keys:
        waiting: dict[Hashable, list[Finding]] = defaultdict(list)
        for finding in others:
            waiting[finding.kind, finding.rule, key(finding, other)].append(finding)
        alone = []
        for finding in findings:
            if counterparts := waiting[finding.kind, finding.rule, key(finding, version)]:
                counterparts.pop()
            else:
                alone.append(finding)
        findings, others = alone, [finding for left in waiting.values() for finding in left]
    return tuple(finding for finding in findings if not version.is_unread_opposite(finding))


def _row(finding: Finding, version: Version) -> tuple[int, ...]:
    return tuple(version.holding(finding.spans[0])[:1]) if finding.spans else ()


def _words(finding: Finding) -> str:
    placed = finding.spans and finding.kind not in ONCE_A_CONTRACT
    return "".join(finding.spans[0].text.split()) if placed else ""
