"""Numbers as contracts write them, and the gaps where a number has been left out.

The patterns here are pieces for other grammars, which compile them verbose and ignoring case.
"""

import re
from decimal import Decimal
from enum import StrEnum

from clauselab.clauses.values.mention import Mention
from clauselab.documents.numerals import CARDINALS, ORDINALS

SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
"""The words for fractions, with their denominators."""

_CARDINAL = rf"(?:{'|'.join(CARDINALS | SCALES)})\b"
WORDS = rf"\b{_CARDINAL} (?: [\s\-‐‑–]{{1,20}}+ (?:(?<=[dn]\s)and\s(?!a\b))? {_CARDINAL} ){{0,12}}"
"""one hundred and twenty"""
DIGITS = r"(?<![\d.,]) (?: \d{1,3}(?:,\d{2,3}){0,4},\d{3} | \d{1,15} ) (?:\.\d{1,4})? (?!\d)"
"""1,500.25"""
ORDINAL_WORDS = rf"\b (?:(?:twenty|thirty)[\s-]?)? (?:{'|'.join(ORDINALS)}) \b"
"""twenty-first"""
ORDINAL_ENDING = r"\s? (?:s\s?t|n\s?d|r\s?d|t\s?h) \b"
"""The end of "17th", which a superscript often leaves as "17t h"."""

_GAP = re.compile(
    r"""
      (?P<redacted> \[ (?!\ \#\ \]) [\s.…]{0,4} [*#†] [\s*#†.…]{0,40} \]                  # [***]
                  | \*{3,40} | \bx{3,20}\b
                  | \[ \W{0,9} (?:redacted|omitted|confidential) [^\]]{0,90} \] )
    | _{2,200} | \[ [\s_•●·.…#]{0,60} \] | \[(?:insert\s)?(?:date|number)[^\]]{0,40}\]  # ____  [●]
    """,
    re.VERBOSE | re.IGNORECASE,
)
TEMPLATE_SLOT = re.compile(  # {term}; [Fill in]; but not a ticked box
    r"\{[^{}\n]{1,60}\} | \[(?!\ ?x\ ?\])[^\[\]\n]{1,60}\]", re.VERBOSE | re.IGNORECASE
)


class Gap(StrEnum):
    REDACTED = "redacted"
    BLANK = "blank"
    UNREAD = "unread"
    """The text gives a value, but not all of it could be read. A doubt says why."""


def find_gaps(text: str) -> list[Mention[Gap]]:
    """Where the text withholds a value, or has yet to be filled in."""
    return [
        Mention(Gap.REDACTED if match["redacted"] else Gap.BLANK, *match.span())
        for match in _GAP.finditer(text)
    ]


def parse_number(text: str) -> Decimal:
    """The value of whatever `WORDS`, `DIGITS` or `ORDINAL_WORDS` matched."""
    if text[0].isdigit():
        return Decimal(text.replace(",", ""))
    total = group = 0
    for word in re.findall(r"twenty|thirty|[a-z]+", text.casefold()):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        else:
            group += CARDINALS.get(word) or ORDINALS.get(word, 0)
    return Decimal(total + group)
