"""Page numbers and running headers, which a filing leaves in the middle of its sentences."""

import re
from collections import Counter

PAGE_NUMBER = re.compile(
    r"""
    [-–\[\s]{0,4} (?:page\s{1,3})?
    (?: (?:[A-Z]-)? \d{1,3} | [ivx]{1,4} )      # 7, - 7 -, A-7, iv
    (?: \s{1,3} of \s{1,3} \d{1,3} )?           # Page 7 of 12
    [-–\]\s]{0,4}
    | <page> \s* \d*                            # EDGAR's page break
    """,
    re.VERBOSE | re.IGNORECASE,
)
DIGITS = re.compile(r"\d+")
LONGEST_HEADER = 400
FEWEST_REPEATS = 3
BLANK_LINES_AT_PAGE_BREAK = 3


def blank_furniture(text: str) -> str:
    """The text with its page furniture turned into spaces, so that every offset still holds."""
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line and not line.isspace()]
    numbers = {index for index in filled if PAGE_NUMBER.fullmatch(lines[index].strip())}

    def is_break(above: int, below: int) -> bool:
        gap = below - above - 1
        return gap >= BLANK_LINES_AT_PAGE_BREAK or "\f" in "".join(lines[above + 1 : below + 1])

    padded = [-1, *filled, len(lines) + BLANK_LINES_AT_PAGE_BREAK]
    shapes = {
        index: DIGITS.sub("", " ".join(lines[index].split()))
        for above, index, below in zip(padded, filled, padded[2:], strict=False)
        if len(lines[index]) <= LONGEST_HEADER
        and (
            above in numbers or below in numbers or is_break(above, index) or is_break(index, below)
        )
    }
    repeats = Counter(shapes.values())
    headers = {index for index, shape in shapes.items() if repeats[shape] >= FEWEST_REPEATS}
    for index in numbers | {index for index in headers if not _is_label(shapes[index])}:
        lines[index] = " " * len(lines[index])
    return "\n".join(lines)


def _is_label(shape: str) -> bool:
    """Whether a line is one like "ARTICLE 4", which repeats once its digits are gone."""
    return len(shape.split()) < 2
