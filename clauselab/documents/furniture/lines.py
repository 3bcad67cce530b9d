"""Page numbers and running headers, which a filing leaves in the middle of its sentences."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence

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
WORDING = re.compile(
    r"""
      \b (?i: shall | will | may(?!\W+\d) | must | is | are | means | agrees? ) \b
    | \b [a-z]{2,30}+ (?: ,?[ ] [a-z]{1,30}+ ){3}                      # four words of prose
    | [^\W\d_]{2} (?<! (?i: inc | ltd | llc | orp ) ) (?<! \b(?i:co) ) ["”)]? [.;] $
    | [$£€][ ]?\d | \d[ ]?% | \d\)?[ ](?i: days? | months? | years? ) \b
    | ^ [^\W\d][\w ]{2,40} (?: : | [ ]\| ) [ ] \S                       # Governing law: Utah
    """,
    re.VERBOSE,
)
"""What a contract may say several times over, as at the foot of each of its order forms."""
LEGEND = re.compile(
    r"""
    ^ (?! .* \b(?:shall|must|agrees?)\b )
    (?: source: | .* (?: omitted | redacted | confidential[ ]treatment | rights[ ]reserved | ©
                       | \bpage[ ]\d | envelope[ ]id ) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
"""What a page says about itself, though it may read like the contract's wording."""
UNFINISHED = re.compile(r"[a-z],?$")
CONTINUED = re.compile(r"[a-z]{2,}[ ,.]")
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
    headers -= {index for index in headers if _is_label(shapes[index])}
    worded = {index for index in headers if _is_wording(" ".join(lines[index].split()))}
    body = [index for index in filled if index not in headers and index not in numbers]
    intruders = {shapes[index] for index in worded if _interrupts(lines, index, body)}
    for index in numbers | {i for i in headers if i not in worded or shapes[i] in intruders}:
        lines[index] = " " * len(lines[index])
    return "\n".join(lines)


def _is_wording(line: str) -> bool:
    return bool(WORDING.search(line)) and not LEGEND.match(line)


def _interrupts(lines: Sequence[str], index: int, body: Sequence[int]) -> bool:
    """Whether a line that is whole in itself stands in the middle of another's sentence."""
    after = bisect(body, index)
    if not 0 < after < len(body):
        return False
    above, line, below = (lines[at].strip() for at in (body[after - 1], index, body[after]))
    is_whole = not line[0].islower() and (line.endswith(".") or ": " in line)
    return is_whole and bool(UNFINISHED.search(above[-3:]) and CONTINUED.match(below))


def _is_label(shape: str) -> bool:
    """Whether a line is one like "ARTICLE 4", which repeats once its digits are gone."""
    return len(shape.split()) < 2
