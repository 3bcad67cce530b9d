"""The training passages as the models read them, with a target for each tag."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clauselab.clauses.statements import opposite_tag, statements
from clauselab.contract.contract import Contract
from clauselab.experiments import corpus, labelled
from clauselab.extraction.statements.masking import ROLES, UNMASKED, Mask, swap_sides

WRITTEN = "written"
"""The source of the sentences that were written for statements which the corpus lacks."""


@dataclass(frozen=True)
class TaggedPassage:
    text: str
    tags: frozenset[str]
    source: str
    document: str
    has_sides: bool = True
    """False in an NDA or a loan, say, where nobody labelled what a vendor or a customer does."""
    is_swapped: bool = False


@cache
def all_tags() -> tuple[str, ...]:
    """What the models have an output for, in order."""
    simple = [each for each in statements().values() if each.parts == (each.id,)]
    return *(s.id for s in simple), *(opposite_tag(s.id) for s in simple if s.opposite)


@cache
def commercial_tags() -> frozenset[str]:
    return frozenset(tag for tag in all_tags() if statements()[tag.lstrip("-")].is_commercial)


@cache
def mirrors() -> dict[str, str]:
    """The tags that have a twin for the other side, such as `v-cap` and `c-cap`."""
    other = {"v": "c", "c": "v"}
    twins = {t: "-".join(other.get(word, word) for word in t.split("-")) for t in all_tags()}
    return {tag: twin for tag, twin in twins.items() if twin != tag and twin in twins}


def read_passages(folder: Path) -> list[TaggedPassage]:
    by_document = defaultdict(list)
    for record in labelled.records("train/*"):
        if not labelled.is_set_aside(record):
            by_document[record["set"], record["id"]].append(record)
    passages = []
    for (source, id), records in by_document.items():
        has_sides = any(labelled.tags_of(record) & commercial_tags() for record in records)
        for record in records:
            clear = has_sides and not record.get("sides_unclear")
            text = masked(folder, record)
            passages.append(TaggedPassage(text, labelled.tags_of(record), source, id, clear))
    for number, record in enumerate(labelled.records(WRITTEN)):
        text = ROLES.passage(record["heading"], "", record["text"])
        passages.append(TaggedPassage(text, labelled.tags_of(record), WRITTEN, str(number)))
    return passages


def masked(folder: Path, record: labelled.Record) -> str:
    return _mask(folder, record["set"], record["id"]).passage(*labelled.words_of(folder, record))


def with_sides_swapped(passages: Sequence[TaggedPassage]) -> Iterator[TaggedPassage]:
    """Near misses: each passage that binds one side, turned so that it binds the other."""
    for passage in passages:
        tags = frozenset(mirrors().get(tag, tag) for tag in passage.tags)
        text = swap_sides(passage.text)
        if passage.has_sides and tags != passage.tags and text != passage.text:
            yield replace(passage, text=text, tags=tags, is_swapped=True)


def targets(passages: Sequence[TaggedPassage]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each passage and tag: whether it has the tag, and whether that is known."""
    columns = {tag: column for column, tag in enumerate(all_tags())}
    commercial = np.array([tag in commercial_tags() for tag in columns])
    mirrored = np.array([tag in mirrors() for tag in columns])
    has, known = np.zeros((2, len(passages), len(columns)), bool)
    for row, passage in enumerate(passages):
        has[row, [columns[tag] for tag in passage.tags if tag in columns]] = True
        known[row] = ~commercial | (mirrored if passage.is_swapped else passage.has_sides)
    return has & known, known


@cache
def _mask(folder: Path, source: str, id: str) -> Mask:
    if source in corpus.EXCERPTS:
        return UNMASKED
    return Mask.of(Contract(corpus.document(folder, source, id)).sides())
