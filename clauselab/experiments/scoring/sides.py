"""Score the sides that a review gives against model-made labels of each party's names."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from clauselab.clauses.values.names import name_key
from clauselab.contract.parties.candidates import key_of
from clauselab.contract.parties.sides import Sides
from clauselab.documents.document import Document
from clauselab.documents.text import tidy
from clauselab.experiments import corpus, project

LABELS = project.ROOT / "labels" / "sides"
IN_DOUBT, WRONG_SIDE = "in doubt", "a name on the wrong side"
MISSING, STRAY = "a main name is missing", "a name that is no party's"
FAULTS = IN_DOUBT, WRONG_SIDE, MISSING, STRAY


@dataclass(frozen=True)
class LabelledSide:
    legal: tuple[str, ...]
    main: tuple[str, ...]
    """The name that the contract uses most, if it has one."""
    names: tuple[str, ...]

    def has(self, name: str) -> bool:
        return any(same_name(name, own) for own in (*self.legal, *self.main, *self.names))


@dataclass(frozen=True)
class LabelledSides:
    id: str
    kind: str
    document: Document
    mutual: bool
    ours: LabelledSide
    theirs: LabelledSide
    shared: LabelledSide
    """In a mutual NDA, the roles that either party may have."""

    @property
    def stated(self) -> tuple[str, ...]:
        """Only in a mutual NDA is the product told our name, since nothing else says who we are."""
        return self.ours.legal[:1] if self.mutual else ()


def read_labelled_sides(name: str, folder: Path) -> Iterator[LabelledSides]:
    for line in (LABELS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        text = corpus.raw_text(folder, label["set"], label["id"])
        sides = (
            LabelledSide(*(_names(text, label[side][part]) for part in ("legal", "main", "names")))
            for side in ("ours", "theirs", "shared")
        )
        document = corpus.document(folder, label["set"], label["id"])
        yield LabelledSides(label["id"], label["kind"], document, label["mutual"], *sides)


def same_name(first: str, second: str) -> bool:
    """But for capitals, number, punctuation and legal form."""
    return key_of(first) == key_of(second) or name_key(first) == name_key(second) != ""


def fault(sides: Sides, label: LabelledSides) -> str | None:
    """Why the sides are not right, with the gravest reason first; None if they are."""
    pairs = ((sides.us, label.ours, label.theirs), (sides.them, label.theirs, label.ours))
    if label.mutual and not label.stated:  # A form with blanks has only its roles to go by.
        roles = all(label.shared.has(name) for side, *_ in pairs for name in side.names)
        return None if roles else STRAY
    if sides.doubt:
        return IN_DOUBT
    strays = [
        (name, other)
        for side, own, other in pairs
        for name in side.names
        if not (own.has(name) or label.shared.has(name))
    ]
    if any(other.has(name) for name, other in strays):
        return WRONG_SIDE
    for side, own, _ in pairs:
        if not all(any(same_name(main, name) for name in side.names) for main in own.main):
            return MISSING
    return STRAY if strays else None


def _names(text: str, offsets: Iterable[list[int]]) -> tuple[str, ...]:
    plain = (re.sub(r"<[^>]*>|[*\\]", "", text[start:end]) for start, end in offsets)
    return tuple(tidy(html.unescape(name)) for name in plain)
