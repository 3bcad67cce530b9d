"""Lists whose letters repeat or skip: (a) (b) (d)."""

import re
from collections.abc import Callable, Iterator

from clauselab.contract.contract import Contract
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.numerals import letter, roman
from clauselab.reviews.checks.candidate import Candidate, Fix

_MARK = re.compile(
    r"""\( (?<![\w)]\() ([a-z]|[ivx]{2,5}) \)     # (b)
    | \n ([a-z]|[ivx]{2,5}) [.)] (?=\s)           # b. at the start of a line""",
    re.VERBOSE,
)
_OPENS_ITEM = re.compile(r"""(?: \n | [.:;]["')]?\s | [;,]\s(?:and|or|and/or)\s | ,\s ) \Z""", re.X)
_CITING = re.compile(r"(?:clause|section|paragraph|item)s? \Z|\d\)? (?:and |or )?\Z")
_CITED = re.compile(r",? (?:above|below|of this|hereof|through|(?:and|or|to) \()|[,.;)]")
_CUT = re.compile(r"\*|\n\(?\w{1,4}[.)]\s")  # a redaction, or a list of another kind
_LONGEST_ITEM = 4000

Mark = re.Match[str]


def check(contract: Contract) -> Iterator[Candidate]:
    """Letters and Roman numerals are followed apart, since one list often holds the other."""
    clean = contract.clean
    marks = [mark for mark in _MARK.finditer(clean.lines) if not _is_cited(clean, mark)]
    numerals = [mark for mark in marks if _name(mark)[0] in "ivx"]
    yield from _follow(clean, [mark for mark in marks if _name(mark)[0] not in "ivx"], letter)
    yield from _follow(clean, numerals, roman)


def _follow(
    clean: CleanText, marks: list[Mark], spell: Callable[[int], str]
) -> Iterator[Candidate]:
    values = {spell(number): number for number in range(1, 40)}
    numbers = [0, *(values.get(_name(mark), 0) for mark in marks), 1]
    for index in range(1, len(marks)):
        earlier, previous, number, after = numbers[index - 1 : index + 3]
        due, (last, mark) = previous + 1, marks[index - 1 : index + 1]
        counted = previous == 1 or earlier == previous - 1
        alone = after == due + 1
        shifted = abs(number - due) == 1 and after in (1, number + 1)
        restarts = number == 1 and not (alone and previous == 1 and spell is letter)
        if number == due or restarts or not counted or not (alone or shifted):
            continue
        if mark.start() - last.end() > _LONGEST_ITEM or not (_is_item(last) and _is_item(mark)):
            continue
        if not re.search(rf"\b{spell(due)} ?[.)]", clean.lower[last.end() : mark.start()]):
            yield _describe(last, mark, spell(due), alone)


def _name(mark: Mark) -> str:
    return mark[1] or mark[2]


def _is_cited(clean: CleanText, mark: Mark) -> bool:
    citing = _CITING.search(clean.lower, max(0, mark.start() - 14), mark.start())
    return bool((citing and not _is_item(mark)) or _CITED.match(clean.text, mark.end()))


def _is_item(mark: Mark) -> bool:
    lead = mark.string[max(0, mark.start() - 10) : mark.start()]
    return bool(mark[2] or _OPENS_ITEM.search(lead)) and not lead.endswith("), ")


def _heads_line(mark: Mark) -> bool:
    return bool(mark[2]) or mark.string[mark.start() - 1] == "\n"


def _describe(last: Mark, mark: Mark, due: str, alone: bool) -> Candidate:
    sure = (
        _name(mark) > due
        and all(map(_heads_line, (last, mark)))
        and not _CUT.search(mark.string, last.end(), mark.start())
    )
    return Candidate(
        "duplicate-number" if _name(mark) == _name(last) else "skipped-number",
        f"Item ({_name(mark)}) follows item ({_name(last)})",
        tuple(Stretch(each.start() + bool(each[2]), each.end()) for each in (mark, last)),
        0.9 if alone else 0.8 if sure else 0.5,
        1.0 if alone else 0.6 if sure else 0.3,
        f"The item due here is ({due}).",
        Fix(Stretch(*mark.span(mark.lastindex or 0)), due) if alone else None,
    )
