"""Tell the number or mark that opens a paragraph from its wording."""

import re
from collections.abc import Sequence

LABEL = re.compile(
    r"""
    (?: \(? (?: \d{1,3} | [A-Za-z] | [ivx]{2,5} | [IVX]{2,5} | aa | bb | cc ) [.)]    # 1.  (a)  iv)
      | \d{1,3} (?: \. \d{1,3} ){1,5} \.?                                             # 14.2
      | (?: Section | SECTION | Article | ARTICLE ) \s [\d.IVX]{1,9} (?= \s [A-Z] | $ )
      | [•●▪◦■·☐☒]
    ) (?= \s | $ )
    """,
    re.VERBOSE,
)
"""What is plainly a label, wherever it opens a line."""
_MAY_BE_LABEL = re.compile(
    rf"""
      (?P<doubtful> \d{{1,3}}+ (?:\.\d{{1,3}}+)*+ | [a-zA-Z] (?=\.) )
      (?: \s*+ \.(?!\d) | (?= [\s|]*+ [A-Z"“'(\[] ) )                        # 14.  14 Term  B.
    | (?i: article | section | clause ) \s++ (?: \d[\d.]*+ | [IVXL]++ \b )
      (?: \s*+ [.:–—-] )?+ (?! \s*+ [a-z,] )                                 # Article IV:
    | (?! \d | [☐☒] | \(\d+\) \s++ (?:days|months|years|%) ) {LABEL.pattern}
    | \(? (?: \d\d? | [a-zA-Z]{{1,2}} | [ivxIVX]++ ) \) (?! \s*+ (?:days|months|years|%) )
    | [*–-] (?= \s*+ [^\W\d] )                                               # a typed bullet
    """,
    re.VERBOSE,
)


def labels_in_series(text: str, starts: Sequence[int]) -> list[int]:
    """Where the label of each paragraph ends; its start, if it has none.

    "30 Business Days" and "J. Smith" look numbered too, so such a label must be one of a series.
    """
    labels = [_MAY_BE_LABEL.match(text, start) for start in starts]
    series = {label["doubtful"] for label in labels if label}
    return [
        label.end() if label and _fits(label["doubtful"], series) else start
        for label, start in zip(labels, starts, strict=True)
    ]


def _fits(number: str | None, series: set[str]) -> bool:
    if number is None or number in "aAiIvVxX":
        return True
    if number.isalpha():
        return not series.isdisjoint(chr(ord(number) + step) for step in (-1, 1))
    parent, dot, last = number.rpartition(".")
    width = len(last) if last.startswith("0") else 1
    near = (f"{parent}{dot}{int(last) + step:0{width}}" for step in (-2, -1, 1, 2))
    return int(last) <= 1 or not series.isdisjoint(near)
