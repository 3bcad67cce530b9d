"""Measure `clauselab compare`: does it find every edit, nothing else, and no change in a reflow?"""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from clauselab.documents.document import Document
from clauselab.experiments.markdown import figure, table
from clauselab.experiments.scoring.edited import EditedContract
from clauselab.reviews.comparison.row import Change
from clauselab.reviews.comparison.texts import compare_texts

Stretch = tuple[int, int]
LINES_A_PAGE = 45
LOCATED = "Edits located"
INSIDE = "Reported changes that lie in an edit"
QUIET = "Reflows with no change reported"


@dataclass(frozen=True)
class CompareMark:
    case: str
    measure: str
    kind: str
    total: int
    errors: tuple[Stretch, ...]
    """Offsets into the edited or reflowed text."""


def _paginated(text: str) -> str:
    lines = textwrap.wrap(text, 80)
    pages = (lines[at : at + LINES_A_PAGE] for at in range(0, len(lines), LINES_A_PAGE))
    return "\f".join("\n".join(page) + f"\n\nPage {n}\n" for n, page in enumerate(pages, 1))


LAYOUTS: dict[str, Callable[[str], str]] = {
    "wrapped at 72": lambda text: textwrap.fill(text, 72),
    "wrapped at 30, double-spaced": lambda text: "\n\n".join(textwrap.wrap(text, 30)),
    "a paragraph for each sentence": lambda text: text.replace(". ", ".\n\n"),
    "numbered pages": _paginated,
}


def mark_comparisons(cases: Sequence[EditedContract]) -> Iterator[CompareMark]:
    for case in cases:
        reported = _reported(case.original, case.edited)
        missed = [span for span in case.spans if not any(_touch(span, r) for r in reported)]
        stray = [r for r in reported if not any(_touch(span, r) for span in case.spans)]
        yield CompareMark(
            case.edited.source, LOCATED, case.category, len(case.spans), tuple(missed)
        )
        yield CompareMark(case.edited.source, INSIDE, "", len(reported), tuple(stray))
    for original in dict.fromkeys(case.original for case in cases):
        for name, lay_out in LAYOUTS.items():
            reported = _reported(original, Document(lay_out(original.text)))
            yield CompareMark(original.source, QUIET, name, 1, tuple(reported[:1]))


def _reported(old: Document, new: Document) -> list[Stretch]:
    """The words marked in the new text. A removed clause marks the gap where it stood."""
    reported: list[Stretch] = []
    end, removed = 0, False
    for row in compare_texts(old, new):
        if row.new is None:
            removed = True
            continue
        if removed:
            reported.append((end, row.new.start))
        if row.change is not Change.UNCHANGED:
            reported += row.stretches("new") or [(row.new.start, row.new.start)]
        end, removed = row.new.end, False
    return reported + [(end, len(new.text))] * removed


def _touch(span: Stretch, reported: Stretch) -> bool:
    """Words deleted from the end of a passage are reported just after its closing space."""
    return span[0] <= reported[1] and reported[0] <= span[1] + (reported[0] == reported[1])


def tally(marks: Sequence[CompareMark]) -> list[tuple[str, str, int, int]]:
    """Each measure as a whole and then by kind, with how many were right out of how many."""
    groups: dict[tuple[str, str], list[CompareMark]] = defaultdict(list)
    for mark in marks:
        for kind in dict.fromkeys(("", mark.kind)):
            groups[mark.measure, kind].append(mark)
    return [
        (measure, kind or "all", total - sum(len(mark.errors) for mark in group), total)
        for (measure, kind), group in sorted(groups.items())
        for total in [sum(mark.total for mark in group)]
    ]


def summary(marks: Sequence[CompareMark]) -> str:
    rows = [(*line, figure(line[2] / line[3] if line[3] else None)) for line in tally(marks)]
    return table(("Measure", "Kind", "Right", "Of", "Share"), rows)
