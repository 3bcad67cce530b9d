"""Two texts side by side: a row for each clause, with the words that differ."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby

from clauselab.documents.clean import Stretch
from clauselab.documents.document import Document
from clauselab.documents.tokens import Word, wording
from clauselab.reviews.comparison.align import Pair, align
from clauselab.reviews.comparison.blocks import Block, cut_alike
from clauselab.reviews.comparison.edits import differences
from clauselab.reviews.comparison.row import Change, ClausePair, ClauseText, WordEdit
from clauselab.reviews.comparison.tables import moved_cells, with_empty_cells

SETTLED = (Change.UNCHANGED, Change.MOVED)


def compare_texts(old: Document, new: Document) -> tuple[ClausePair, ...]:
    rows: list[ClausePair] = []
    shown = ((pair, row) for pair in align(*cut_alike(old, new)) if (row := _row(old, new, pair)))
    for settled, run in groupby(shown, key=lambda item: item[1].change in SETTLED):
        pairs, found = zip(*run, strict=True)
        same = None if settled else _as_one(pairs)
        if same and not _cell_edits(old, new, *same):
            rows.append(
                ClausePair(Change.UNCHANGED, _excerpt(old, same[0]), _excerpt(new, same[1]))
            )
        else:
            rows += found
    return tuple(rows)


def _row(old: Document, new: Document, pair: Pair) -> ClausePair | None:
    """None for a page number or running header that has no counterpart."""
    before, after = _excerpt(old, pair.old), _excerpt(new, pair.new)
    if pair.old and pair.new:
        edits = _edits(old, new, pair.old, pair.new)
        edits = _merged(edits, _cell_edits(old, new, pair.old, pair.new))
        return ClausePair(_change(pair, bool(edits)), before, after, edits)
    if pair.old and (pair.old.prose or pair.old.label_length):
        return ClausePair(Change.REMOVED if new.complete else Change.UNKNOWN, before, None)
    if pair.new and (pair.new.prose or pair.new.label_length):
        return ClausePair(Change.ADDED if old.complete else Change.UNKNOWN, None, after)
    return None


def _as_one(pairs: Sequence[Pair]) -> tuple[Block, Block] | None:
    """A run of clauses that seem to differ, joined up, if they differ only in how they are cut."""
    joined = []
    for blocks in ([p.old for p in pairs if p.old], [p.new for p in pairs if p.new]):
        if not blocks:
            return None
        joined.append(Block([word for b in blocks for word in b.words], 0, blocks[0].furniture))
    old, new = joined
    same = old.wording == new.wording or wording(old.prose) == wording(new.prose)
    return (old, new) if same else None


def _change(pair: Pair, edited: bool) -> Change:
    assert pair.old and pair.new
    if pair.moved:
        return Change.MOVED
    if edited:
        return Change.CHANGED
    return Change.UNCHANGED if pair.old.number == pair.new.number else Change.RENUMBERED


def _excerpt(document: Document, block: Block | None) -> ClauseText | None:
    if block is None:
        return None
    start, end = _extent(document, block)
    label = document.text[block.words[0].start : block.words[block.label_length - 1].end]
    return ClauseText(
        document.text[start:end],
        start,
        end,
        label if block.label_length else "",
        document.citation_at(start),
        document.section_at(start).heading,
        document.page_at(start),
    )


def _extent(document: Document, block: Block) -> Stretch:
    return with_empty_cells(document, Stretch(block.words[0].start, block.words[-1].end))


def _cell_edits(old: Document, new: Document, before: Block, after: Block) -> list[WordEdit]:
    moves = moved_cells(old, _extent(old, before), new, _extent(new, after))
    return [WordEdit(old.text[slice(*a)], *a, new.text[slice(*b)], *b) for a, b in moves]


def _merged(edits: Sequence[WordEdit], cell_edits: Sequence[WordEdit]) -> tuple[WordEdit, ...]:
    """In order, leaving out a row's edit where changed words already mark it."""
    merged = list(edits)
    for edit in cell_edits:
        before = bisect_right(edits, edit.old_start, key=lambda other: other.old_end)
        places = (
            bisect_left(edits, edit.old_end, key=lambda other: other.old_start),
            bisect_right(edits, edit.new_start, key=lambda other: other.new_end),
            bisect_left(edits, edit.new_end, key=lambda other: other.new_start),
        )
        if all(place == before for place in places):
            merged.append(edit)
    return tuple(sorted(merged, key=lambda edit: (edit.old_start, edit.new_start)))


def _edits(old: Document, new: Document, before: Block, after: Block) -> tuple[WordEdit, ...]:
    if before.wording == after.wording:
        return ()
    readings = [(before.body, after.body)]
    # What is a page number on a line of its own in one version may be run in with the other's text.
    if before.prose != before.body or after.prose != after.body:
        readings.append((before.prose, after.prose))
    if before.label_length != after.label_length:
        readings.append((before.words, after.words))
    found, a, b = min(
        ((differences(a, b), a, b) for a, b in readings),
        key=lambda reading: sum(len(d.old) + len(d.new) for d in reading[0]),
    )
    return tuple(
        WordEdit(*_stretch(old, before, a, d.old), *_stretch(new, after, b, d.new)) for d in found
    )


def _stretch(
    document: Document, block: Block, words: Sequence[Word], chosen: range
) -> tuple[str, int, int]:
    if chosen:
        start, end = words[chosen.start].start, words[chosen.stop - 1].end
    else:
        start = end = (
            words[chosen.start].start if chosen.start < len(words) else block.words[-1].end
        )
    return document.text[start:end], start, end
