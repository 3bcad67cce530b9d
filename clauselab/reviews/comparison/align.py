"""Pair each clause with its counterpart, through renumbering, moves, splits and merges."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from clauselab.reviews.comparison.blocks import Block
from clauselab.reviews.comparison.sequences import common_length, common_runs, heaviest_chain

ALIKE = 0.55
"""The share of their words that two clauses must have in common, to pair from any distance."""
ALIKE_IN_PLACE = 0.35
"""The same, between neighbours that are already paired."""
SHORTEST_MOVE = 6
"""In words. "Signature:" turning up elsewhere has not moved."""
PART_OF_NEIGHBOUR = 0.7
LONGEST_COUNTERPART = 12
"""A clause that is more times as long as another than this is nothing like it."""
MOST_WORDS_TO_JOIN = 50_000
"""Each part that joins a clause has it read again, so a long clause is joined by few."""
RIVALS = 8
COMMONPLACE = 40
"""A phrase in more clauses than this says nothing about which is which."""

Links = dict[int, int]
"""From the position of an old clause to that of a new one."""


class Pair(NamedTuple):
    old: Block | None
    new: Block | None
    moved: bool = False


def align(old: Sequence[Block], new: Sequence[Block]) -> list[Pair]:
    """Every clause once, in the new version's order, with each removed one where it stood."""
    runs = common_runs([block.wording for block in old], [block.wording for block in new])
    links = {i + step: j + step for i, j, size in runs for step in range(size)}
    links |= _similar(old, new, links)
    steady = heaviest_chain(links, [len(block.words) for block in old])
    links = steady | _real_moves(old, links, steady)
    replaced = dict(_in_place(old, new, links, steady))
    links, steady = links | replaced, steady | replaced
    olds, news = dict(enumerate(old)), dict(enumerate(new))
    _absorb(olds, news, links)
    _absorb(news, olds, {j: i for i, j in links.items()})
    sources = {j: i for i, j in links.items()}
    pairs = []
    for before, after in _gaps(steady, len(old), len(new)):
        pairs += [Pair(olds[i], None) for i in before if i in olds and i not in links]
        for j in (*after, after.stop):
            if j in sources:
                pairs.append(Pair(olds[sources[j]], news[j], moved=sources[j] not in steady))
            elif j in news:
                pairs.append(Pair(None, news[j]))
    return pairs


def _gaps(chain: Links, old_count: int, new_count: int) -> Iterator[tuple[range, range]]:
    """The clauses of either version between each link and the next."""
    for (i, j), (x, y) in pairwise([(-1, -1), *sorted(chain.items()), (old_count, new_count)]):
        yield range(i + 1, x), range(j + 1, y)


def _likeness(old: Block, new: Block) -> float:
    if not old.terms or not new.terms:
        return float(old.wording == new.wording)
    shorter, longer = sorted((len(old.terms), len(new.terms)))
    if shorter * LONGEST_COUNTERPART < longer:
        return 0
    return 2 * common_length(old.terms, new.terms) / (shorter + longer)


def _phrases(block: Block) -> list[Hashable]:
    return list(dict.fromkeys([block.wording, *pairwise(block.terms)]))


def _similar(old: Sequence[Block], new: Sequence[Block], chain: Links) -> Links:
    """Links between the clauses left over, the most alike first. An index keeps this linear."""
    gaps = list(_gaps(chain, len(old), len(new)))
    index: dict[Hashable, list[int]] = defaultdict(list)
    for j in (j for _, after in gaps for j in after):
        for phrase in _phrases(new[j]):
            index[phrase].append(j)
    offers = []
    for before, after in gaps:
        for i in before:
            opposite = after.start + (i - before.start) * len(after) // len(before)
            holders = (index.get(phrase, ()) for phrase in _phrases(old[i]))
            votes = Counter(j for found in holders if len(found) <= COMMONPLACE for j in found)
            near = range(max(after.start, opposite - RIVALS), min(after.stop, opposite + RIVALS))
            for j in {*near, *dict(votes.most_common(RIVALS))}:
                likeness = _likeness(old[i], new[j])
                if likeness >= (ALIKE_IN_PLACE if j in after else ALIKE):
                    offers.append((-likeness - (0.1 if j in after else 0), abs(j - opposite), i, j))
    return _first_come([(i, j) for *_, i, j in sorted(offers)])


def _first_come(offers: Sequence[tuple[int, int]]) -> Links:
    links: Links = {}
    taken = set()
    for i, j in offers:
        if i not in links and j not in taken:
            links[i] = j
            taken.add(j)
    return links


def _real_moves(old: Sequence[Block], links: Links, steady: Links) -> Links:
    """Those of some length, and the headings and short items that went along with them."""
    moves = {i: j for i, j in links.items() if i not in steady}
    real = {i: j for i, j in moves.items() if len(old[i].terms) >= SHORTEST_MOVE}
    for step in (1, -1):
        for i in sorted(moves)[::step]:
            if real.get(i - step) == moves[i] - step:
                real[i] = moves[i]
    return real


def _in_place(
    old: Sequence[Block], new: Sequence[Block], links: Links, steady: Links
) -> Iterator[tuple[int, int]]:
    """Clauses still unpaired that hold the same place: alone there, or numbered or opened alike."""
    taken = set(links.values())
    for before, after in _gaps(steady, len(old), len(new)):
        left, right = [i for i in before if i not in links], [j for j in after if j not in taken]
        if len(left) == len(right) == 1:
            a, b = old[left[0]], new[right[0]]
            if _likeness(a, b) >= ALIKE_IN_PLACE / 2 or len(a.terms + b.terms) < 2 * SHORTEST_MOVE:
                yield left[0], right[0]
                continue
        if left and right:
            runs = common_runs([_opening(old[i]) for i in left], [_opening(new[j]) for j in right])
            yield from ((left[x + n], right[y + n]) for x, y, size in runs for n in range(size))


def _opening(block: Block) -> tuple[str, ...]:
    """A clause's heading, or else its first words."""
    first = [word.form for word in block.body[:4]]
    return tuple(first[: first.index(".")] if "." in first[1:] else first)


def _absorb(side: dict[int, Block], other: dict[int, Block], links: Links) -> None:
    """Join an unpaired clause to its neighbour, where the other version has the two as one."""
    for i, j in sorted(links.items()):
        for step in (1, -1):
            k, words_read = i + step, 0
            while k in side and k not in links and words_read < MOST_WORDS_TO_JOIN:
                joined = side[i] + side[k] if step > 0 else side[k] + side[i]
                words_read += len(joined.words) + len(other[j].words)
                if not _explains_more(joined, side[i], side[k], other[j]):
                    break
                side[i] = joined
                del side[k]
                k += step


def _explains_more(joined: Block, own: Block, part: Block, counterpart: Block) -> bool:
    if own.wording == counterpart.wording:
        return False
    if part.wording in counterpart.wording and joined.wording in counterpart.wording:
        return True
    before, after = (common_length(b.terms, counterpart.terms) for b in (own, joined))
    return after - before >= max(1, PART_OF_NEIGHBOUR * len(part.terms))
