"""The words that differ between two passages, in pieces that a reader can take in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from clauselab.documents.tokens import Word, forms, wording
from clauselab.reviews.comparison.sequences import Run, common_runs

LARGEST_READABLE = 250_000
"""Longest-run-first reads best but is cubic at worst, so it is kept to this many word pairs."""
MOST_ECHOES = 16
"""Nor does it suit passages in which the average word has more matches than this."""
LONGEST_COINCIDENCE = 3


class Difference(NamedTuple):
    """The positions of some old words, and of the new ones in their place."""

    old: range
    new: range


def differences(old: Sequence[Word], new: Sequence[Word]) -> list[Difference]:
    found: list[Difference] = []
    for gap in _gaps(forms(old), forms(new)):
        if wording(old[gap.old.start : gap.old.stop]) == wording(new[gap.new.start : gap.new.stop]):
            continue
        while found and _is_coincidence(found[-1], gap):
            first = found.pop()
            gap = Difference(
                range(first.old.start, gap.old.stop), range(first.new.start, gap.new.stop)
            )
        found.append(gap)
    limits = [*(gap.old.start for gap in found[1:]), len(old)]
    return [_closed(gap, old, new, limit) for gap, limit in zip(found, limits, strict=False)]


def _gaps(old: list[str], new: list[str]) -> Iterator[Difference]:
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    runs: Sequence[Run]
    if len(a) * len(b) <= LARGEST_READABLE and not _is_repetitive(a, b):
        runs = SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()[:-1]
    else:
        runs = common_runs(a, b)
    i = j = 0
    for x, y, size in (*runs, (len(a), len(b), 0)):
        if i < x or j < y:
            yield Difference(range(head + i, head + x), range(head + j, head + y))
        i, j = x + size, y + size


def _is_repetitive(old: list[str], new: list[str]) -> bool:
    counts = Counter(old)
    return sum(counts[word] for word in new) > MOST_ECHOES * len(new)


def _closed(gap: Difference, old: Sequence[Word], new: Sequence[Word], limit: int) -> Difference:
    """With its closing bracket: "two (2)" for "ten (10)", and not "two (2" for "ten (10"."""
    sides = [
        forms(words[part.start : part.stop + 1])
        for words, part in zip((old, new), gap, strict=True)
    ]
    if gap.old.stop < limit and all(side[-3::2] == ["(", ")"] for side in sides):
        return Difference(*(range(part.start, part.stop + 1) for part in gap))
    return gap


def _is_coincidence(before: Difference, after: Difference) -> bool:
    """Whether two edits are one rewrite that happens to keep an "of the"."""
    kept = after.old.start - before.old.stop
    sizes = (max(len(edit.old), len(edit.new)) for edit in (before, after))
    return kept <= min(LONGEST_COINCIDENCE, *sizes)
