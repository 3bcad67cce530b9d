"""Tell a clause's number from its wording, so that renumbering is not taken for redrafting."""

import re
from collections.abc import Sequence

from clauselab.reviews.comparison.words import Word, forms

# It reads words with a space after each.
LABEL = re.compile(
    r"""
      (?i: article | section | clause ) [ ] (?: \d[\d.]* | [IVXL]+ ) [ ] (?: [.:-][ ] )?
      (?! [a-z,] )                                                           # Article IV:
    | (?: \([ ] )? (?: [a-zA-Z]{1,2} | [ivxIVX]+ ) [ ]\)[ ]                  # (a)  iv)
    | (?: \([ ] )? \d\d? [ ]\)[ ] (?! days | months | years | % )            # (3)
    | (?: [ivx]{2,5} | [IVX]{2,5} ) [ ]\.[ ]                                 # IV.
    | [*-] [ ] (?= [^\W\d] )                                                 # a typed bullet
    | (?P<doubtful> \d{1,3} (?:\.\d{1,3})* | [a-zA-Z] (?=[ ]\.) ) [ ]
      (?: \.[ ] | (?= [A-Z'(\[] ) )                                          # 14.  14.2 Term  B.
    """,
    re.VERBOSE,
)
LONGEST_LABEL = 6


def label_lengths(passages: Sequence[Sequence[Word]]) -> list[int]:
    """How many words of each passage are its number.

    "30 Business Days" and "J. Smith" look numbered too, so such a label must be one of a series.
    """
    labels = [LABEL.match(" ".join([*forms(words[:LONGEST_LABEL]), ""])) for words in passages]
    series = {label["doubtful"] for label in labels if label}
    return [
        label[0].count(" ") if label and _fits(label["doubtful"], series) else 0 for label in labels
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
