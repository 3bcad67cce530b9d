"""The numbers that a contract gives its own clauses and attachments."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.numerals import CARDINALS, roman

Path = tuple[int, ...]

ATTACHMENTS = "exhibit schedule annex appendix attachment addendum".split()  # noqa: SIM905
ROMAN = {roman(number): number for number in range(1, 100)}
_VALUES = ROMAN | CARDINALS
_LOOSE_LABEL = re.compile(  # what may be a clause's number, though `sections` would not swear to it
    r"""[\dIVX] (?<![\w$,/].) (?<!\d\..)
    (?: (?<=\d) \d{0,2} (?: (?:\.|\ \.\ ?) \d{1,3} ){1,4}+ (?!\ ?[,;)%])       # 4.2
      | (?<=\d) \d? (?= [\ .):—-]{0,5}["\[]?[A-Z] | \ ?[.)]\ (?:[(\[\d*]|a\.) )      # 4. Term
      | (?<!\d) [IVX]{0,4} (?= [.:]?\ [-—]?\ ?"?[A-Z] ) )                          # IV. Term""",
    re.VERBOSE,
)
_CITED = re.compile(
    r"""(?: \b(?:sub-?)?(?:section|clause|article|paragraph)s? | §        # Section
          | [\d)] (?: , | ,?\ (?:and|or|to|through) | \ ?- ) ) \ ?\Z      # 4.1(a) and""",
    re.VERBOSE | re.IGNORECASE,
)
_RUNS_ON = re.compile(  # "subject to" Section 4
    r"""(?: \b(?:[a-z]+|See|This|THIS|IN|OF|TO|UNDER|AND|OR),?\  | [,(]\ ?
          | \b(?:in|of|to|under|this|with|by)\n ) \Z""",
    re.VERBOSE,
)
_WHOLE_NUMBER = re.compile(
    r"(?P<number>\d{1,3}(?:\.\d{1,3}){0,4}|[IVXL]{1,6})"
    r"(?P<suffix>\.?[A-Z]\b[. ]|\.[A-Z][a-z]{2}\.)?"
)
_PAGE_OF_CONTENTS = re.compile(
    r" (?:section|article|exhibit|schedule) [\divx]+\b|[^\n]{0,90}?\.\.\.\."
)
_CUT_PASSAGE = re.compile(r"(?:\n|[.:;]\s)\[[ .…]{0,3}\*")  # [***] where a sentence would begin
_PAGE = re.compile(r"\n\d+\n")
DEEPEST = 5
_MOST_NAMESAKES = 8
_MOST_SUBCLAUSES = 200
_LONGEST_CLAUSE = 30_000


class Label(NamedTuple):
    path: Path
    where: Stretch
    """The number alone."""
    heading: str
    opening: int
    """Where the clause begins, which may be at a word such as "Article"."""
    part: int
    """0 in the body of the contract, and then one more for each attachment."""


@lru_cache(maxsize=4096)
def path_of(number: str) -> Path:
    """Both "4.0" and "IV" are (4,). Anything else that is not a number is empty."""
    pieces = number.lower().replace(" ", "").split(".")
    if not all(piece.isdecimal() or piece in _VALUES for piece in pieces):
        return ()
    path = tuple(_VALUES.get(piece) or int(piece) for piece in pieces)
    return path[:-1] if len(path) > 1 and not path[-1] else path


def follows(earlier: Path, later: Path) -> bool:
    """4.2 may be followed by 4.2.1, 4.3, 5 and 5.1."""
    return later in successors(earlier, len(later))


def successors(path: Path, depth: int) -> list[Path]:
    padded = (*path, *[0] * depth)
    deepest = min(depth - 1, len(path))
    return [
        (*padded[:at], padded[at] + 1, *[1] * (depth - at - 1)) for at in range(deepest, -1, -1)
    ]


def spell(path: Path, like: str) -> str:
    """A number in the style of another."""
    if like.isalpha():
        return roman(path[0]).upper()
    widths = [len(piece) if piece.startswith("0") else 1 for piece in like.split(".")]
    padded = path + (0,) * like.endswith(".0")
    return ".".join(f"{n:0{w}}" for n, w in zip(padded, [*widths, *[1] * len(path)], strict=False))


class Outline:
    def __init__(self, clean: CleanText) -> None:
        self.clean = clean
        self.labels: list[Label] = []
        self.part_starts = [0]
        self.numbered: dict[Path, list[int]] = defaultdict(list)
        """Each number's positions in `labels`."""
        for section in clean.document.sections:
            if section.number and not section.in_contents:
                self._add(section.number, clean.offset(section.start), section.heading or "")
        self.loose: dict[Path, list[int]] = defaultdict(list)
        """Where each number stands as if it might open a clause."""
        self.loose_openings: set[int] = set()
        for match in _LOOSE_LABEL.finditer(clean.text):
            cited = _CITED.search(clean.before(match.start(), 14))
            if not cited or _heads_line(clean, match.start() - len(cited[0]), match):
                self.loose[path_of(match[0])].append(match.start())
                self.loose_openings.add(match.start() - len(cited[0] if cited else ""))
        known = [*self.numbered, *filter(self._may_be_a_clause, self.loose)]
        self.paths = {path[:depth] for path in known for depth in range(1, len(path) + 1)}

    def _add(self, number: str, opening: int, heading: str) -> None:
        if not path_of(number):
            self.part_starts.append(opening)
            return
        text, lower = self.clean.text, self.clean.lower
        worded = lower.startswith(("article", "section", "clause"), opening)
        whole = _WHOLE_NUMBER.match(text, text.find(" ", opening) + 1 if worded else opening)
        if not whole or _PAGE_OF_CONTENTS.match(lower, whole.end()):
            return
        glued = whole["suffix"] and whole["suffix"] != ".A " and not whole["number"].isalpha()
        if (path := path_of(whole["number"])) and path[0] and not glued:  # not "4.B" or "4.2A"
            self.numbered[path].append(len(self.labels))
            where = Stretch(*whole.span("number"))
            self.labels.append(Label(path, where, heading, opening, len(self.part_starts) - 1))

    def _may_be_a_clause(self, path: Path) -> bool:
        """Among regular numbers, a page's or a price's stands ahead of the one it should follow."""
        if not (self.labels and self.is_regular and path and path[-1] > 1):
            return True
        previous = (*path[:-1], path[-1] - 1)
        places = [self.labels[index].opening for index in self.numbered.get(previous, [])[:1]]
        first = min([*places, *self.loose.get(previous, [])[:1]], default=len(self.clean.text))
        return self.loose[path][-1] > first

    def opens(self, path: Path, start: int, end: int, not_a_page: bool = False) -> bool:
        """Whether a number stands between two offsets as if it might open a clause."""
        places = self.loose.get(path, [])
        first = bisect_left(places, start)
        between = places[first : min(first + _MOST_NAMESAKES, bisect_left(places, end))]
        return any(not (not_a_page and _PAGE.match(self.clean.lines, at - 1)) for at in between)

    @cached_property
    def is_regular(self) -> bool:
        """Whether the body's numbers run in order from 1, so that none is likely to be unread."""
        paths = [(0,), *(label.path for label in self.labels if label.part == self.labels[0].part)]
        breaks = sum(not follows(*pair) for pair in pairwise(paths))
        return breaks <= min(2, len(paths) // 3) + len(paths) // 15

    def index(self, label: Label) -> int:
        return bisect_left(self.labels, label.opening, key=lambda other: other.opening)

    def is_in_order(self, label: Label) -> bool:
        """Whether a number follows the one before it and leads to the one after."""
        index = self.index(label)
        around = [
            o.path for o in self.labels[max(0, index - 1) : index + 2] if o.part == label.part
        ]
        return all(follows(*pair) for pair in pairwise(around))

    def is_redacted(self, path: Path) -> bool:
        """Whether a clause has lost a passage that might have held a number."""
        return any(_CUT_PASSAGE.search(self.clean.lines, *each) for each in self.extents(path))

    def label_at(self, at: int) -> Label | None:
        index = bisect_right(self.labels, at, key=lambda label: label.opening) - 1
        label = self.labels[index] if index >= 0 else None
        return label if label and label.part == self.part_at(at) else None

    def part_at(self, at: int) -> int:
        return bisect_right(self.part_starts, at) - 1

    def extents(self, path: Path) -> Iterator[Stretch]:
        """Each clause that has a number, as far as one that may come next after it."""
        nexts = {(*path[:at], path[at] + step) for at in range(len(path)) for step in (1, 2)}
        for index in self.numbered.get(path, [])[:_MOST_NAMESAKES]:
            label = self.labels[index]
            ends = (
                later.opening
                for later in self.labels[index + 1 : index + _MOST_SUBCLAUSES]
                if any(later.path[:depth] in nexts for depth in range(1, len(path) + 1))
                and (later.heading or not label.heading or len(later.path) > 1)
            )
            last = min(len(self.clean.text), label.opening + _LONGEST_CLAUSE)
            yield Stretch(label.opening, min(last, next(ends, last)))

    def headings(self, path: Path) -> list[str]:
        found = (self.labels[i].heading for i in self.numbered.get(path, [])[:_MOST_NAMESAKES])
        return [heading for heading in found if heading]


def _heads_line(clean: CleanText, start: int, number: re.Match[str]) -> bool:
    """Whether "Section 4" stands as a heading would, and not inside a sentence."""
    cue = clean.lines[start : number.start()]
    if not cue[0].isalpha():
        return cue.endswith("\n") or clean.lines.endswith("\n§", 0, start + 1)
    rest = clean.text[number.end() : number.end() + 5].lstrip(' .:-—"[')
    in_sentence = _RUNS_ON.search(clean.lines, max(0, start - 20), start)
    return cue[0].isupper() and rest[:1].isalnum() and not rest[0].islower() and not in_sentence
