"""What two sequences have in common, in time that grows no faster than they do."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice, pairwise, takewhile

from rapidfuzz.distance import Editops, Indel, LCSseq, Levenshtein

LARGEST_EXACT = 100_000_000
"""In pairs of items. Longer sequences are cut at landmarks, and then aligned by the window."""
FEW_EDITS = 500
WINDOW = 4000
PHRASE = 6
LANDMARK_SPACING = 100

Run = tuple[int, int, int]
"""Where it starts in either sequence, and its length."""


def common_runs(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Run]:
    """Each shared run, in order. The most in common is sought only where that is quick."""
    numbers: dict[Hashable, int] = {}
    a, b = ([numbers.setdefault(item, len(numbers)) for item in side] for side in (old, new))
    if len(a) * len(b) <= LARGEST_EXACT:
        return _runs_of(Indel.editops(a, b))
    if Levenshtein.distance(a, b, score_cutoff=FEW_EDITS) <= FEW_EDITS:
        # The hint makes it search a narrow band, and not the whole table.
        return _runs_of(Levenshtein.editops(a, b, score_hint=FEW_EDITS))
    runs: list[Run] = []
    for (i, j), (x, y) in pairwise([(0, 0), *_landmarks(a, b), (len(a), len(b))]):
        runs += [(i + p, j + q, size) for p, q, size in _runs_by_window(a[i:x], b[j:y])]
    return runs


def common_length(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    if len(old) * len(new) <= LARGEST_EXACT:
        return LCSseq.similarity(old, new)
    return sum(size for *_, size in common_runs(old, new))


def heaviest_chain(links: Mapping[int, int], weights: Sequence[int]) -> dict[int, int]:
    """The links from old to new positions that keep their order and have the most weight."""
    ends, totals, lasts = [-1], [0], [-1]  # the best chain so far that ends at or before each place
    previous = {}
    for i, j in sorted(links.items()):
        at = bisect_left(ends, j)
        previous[i], total = lasts[at - 1], totals[at - 1] + weights[i]
        beaten = slice(at, bisect_right(totals, total))
        ends[beaten], totals[beaten], lasts[beaten] = [j], [total], [i]
    chain, i = {}, lasts[-1]
    while i >= 0:
        chain[i], i = links[i], previous[i]
    return chain


def _runs_of(script: Editops) -> list[Run]:
    return [(run.a, run.b, run.size) for run in script.as_matching_blocks() if run.size]


def _landmarks(a: list[int], b: list[int]) -> list[tuple[int, int]]:
    """In order, the places of the phrases that each sequence has exactly once."""
    olds, news = _lone_phrases(a), _lone_phrases(b)
    links = {at: news[phrase] for phrase, at in olds.items() if phrase in news}
    # A phrase that is shared by chance has no shared phrase beside it.
    links = {i: j for i, j in links.items() if links.get(i + 1) == j + 1}
    return sorted(heaviest_chain(links, [1] * len(a)).items())[::LANDMARK_SPACING]


def _lone_phrases(items: list[int]) -> dict[int, int]:
    shifted = (islice(items, start, None) for start in range(PHRASE))
    phrases = list(map(hash, zip(*shifted, strict=False)))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}


def _runs_by_window(a: list[int], b: list[int]) -> Iterator[Run]:
    """Align a window of each, keep the first half of that, and move on."""
    i = j = 0
    while (len(a) - i) * (len(b) - j) > WINDOW**2:
        runs = _runs_of(Indel.editops(a[i : i + WINDOW], b[j : j + WINDOW]))
        x = y = 0
        for p, q, size in takewhile(lambda run: max(run[:2]) < WINDOW // 2, runs):
            yield i + p, j + q, size
            x, y = p + size, q + size
        skipped = 0 if max(x, y) >= WINDOW // 4 else WINDOW // 4
        i, j = min(len(a), i + x + skipped), min(len(b), j + y + skipped)
    yield from ((i + x, j + y, size) for x, y, size in _runs_of(Indel.editops(a[i:], b[j:])))
