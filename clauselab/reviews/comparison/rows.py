"""Two texts side by side: a row for each clause, with the words that differ."""

from collections.abc import Iterator, Sequence

from clauselab.documents.document import Document
from clauselab.reviews.comparison.align import Pair, align
from clauselab.reviews.comparison.blocks import Block, cut_alike
from clauselab.reviews.comparison.edits import differences
from clauselab.reviews.comparison.result import Change, Edit, Excerpt, Row
from clauselab.reviews.comparison.words import Word


def compare_texts(old: Document, new: Document) -> tuple[Row, ...]:
    return tuple(_rows(old, new))


def _rows(old: Document, new: Document) -> Iterator[Row]:
    for pair in align(*cut_alike(old, new)):
        before, after = _excerpt(old, pair.old), _excerpt(new, pair.new)
        if pair.old and pair.new:
            edits = _edits(old, new, pair.old, pair.new)
            yield Row(_change(pair, bool(edits)), before, after, edits)
        elif pair.old and (pair.old.prose or pair.old.label_length):
            yield Row(Change.REMOVED if new.complete else Change.UNKNOWN, before, None)
        elif pair.new and (pair.new.prose or pair.new.label_length):
            yield Row(Change.ADDED if old.complete else Change.UNKNOWN, None, after)


def _change(pair: Pair, edited: bool) -> Change:
    assert pair.old and pair.new
    if pair.moved:
        return Change.MOVED
    if edited:
        return Change.CHANGED
    return Change.UNCHANGED if pair.old.number == pair.new.number else Change.RENUMBERED


def _excerpt(document: Document, block: Block | None) -> Excerpt | None:
    if block is None:
        return None
    start, end = block.words[0].start, block.words[-1].end
    label = document.text[start : block.words[block.label_length - 1].end]
    section = document.section_at(start)
    return Excerpt(
        document.text[start:end],
        start,
        end,
        label if block.label_length else "",
        section.number,
        section.heading,
        document.page_at(start),
    )


def _edits(old: Document, new: Document, before: Block, after: Block) -> tuple[Edit, ...]:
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
        Edit(*_stretch(old, before, a, d.old), *_stretch(new, after, b, d.new)) for d in found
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
