"""Tell a note's mark from the raised text that belongs to a word or a figure."""

import re
from collections.abc import Sequence
from itertools import groupby

NOTE_MARK = re.compile(
    r"""
      (?: [\[(]? \d{1,3} [\])]? [,\s–-]* ){1,6}+       # 3   [3]   (1)(2)   4, 5
    | [\[(] (?: [a-z] | [ivx]{2,5} ) [\])]             # (a)
    | [†‡]{1,3}
    """,
    re.VERBOSE,
)
LETTER_MARK = re.compile(r"[abcf-l]|[ivx]{1,5}|\*{1,3}")
"""Not the letters of "2d", "2e" or "360o"."""
AFTER_FIGURE_OR_STOP = re.compile(r"[\d%.,;:)”\"]\Z")
TAKES_POWER = re.compile(r"(?: (?<![^\W\d]) (?:[ckm]?m|ft|yd|mi) | \d\ ?[x×]\ ?10 ) \Z", re.VERBOSE)
MILLIONS = re.compile(r"[$£€]\ ?[\d.,]+\ ?mm?\Z")
TAKES_FIGURE = re.compile(r"(?: [$£€\[(/] | \b (?i: (?:foot|end)?note ) \s ) \Z", re.VERBOSE)
POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
CONTEXT = 24


def without_note_marks(pieces: Sequence[tuple[str, bool]]) -> list[str]:
    """The text of each piece of a paragraph, given with whether it is raised above the line."""
    texts = [text for text, _ in pieces]
    if not any(raised for _, raised in pieces):
        return texts
    filled = (index for index, text in enumerate(texts) if text)
    groups = [list(group) for _, group in groupby(filled, lambda index: pieces[index][1])]
    joined = ["".join(texts[index] for index in group) for group in groups]
    before = ""
    for group, text, after in zip(groups, joined, [*joined[1:], ""], strict=False):
        if pieces[group[0]][1] and (read := _read_raised(before, text, after)) != text:
            for index in group:
                texts[index] = ""
            texts[group[0]] = read
        before = (before + text)[-CONTEXT:]
    return texts


def is_power(before: str, raised: str) -> bool:
    fits = raised in ("2", "3") or (raised.isdecimal() and before.endswith("10"))
    return bool(fits and TAKES_POWER.search(before) and not MILLIONS.search(before))


def _read_raised(before: str, raised: str, after: str) -> str:
    mark = raised.strip()
    if mark.isdecimal() and after.startswith(("/", "⁄")):  # The top of a fraction.
        return f" {raised}" if before[-1:].isdecimal() else raised
    if is_power(before, mark):
        return raised.translate(POWERS)
    is_letter = LETTER_MARK.fullmatch(mark) and AFTER_FIGURE_OR_STOP.search(before)
    if not (is_letter or NOTE_MARK.fullmatch(mark)) or TAKES_FIGURE.search(before):
        return raised
    if not before.rpartition("\n")[2].strip():  # The number that opens the note itself.
        return f"{raised} " if after[:1].strip() else raised
    return " " if mark != raised or after[:1].isalnum() else ""
