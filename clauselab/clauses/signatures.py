"""Who signs a contract, and when. Letters and employees' undertakings say so nowhere else."""

import re
from collections.abc import Iterator

from clauselab.clauses.dates import Date, find_dates
from clauselab.clauses.mention import Mention
from clauselab.clauses.names import is_company, name_at

_MARK = re.compile(r"B[Yy]\s?: (?:[\s_]{0,40}+/[sS]/)? | /[sS]/", re.VERBOSE)  # By: /s/ Jo Bloggs
_OFFICE = re.compile(
    r"title|\bits\b|president|officer|chair|director|manager|counsel|secretary|\bc[efo]o\b",
    re.IGNORECASE,
)
_LINE_START = re.compile(  # a heading such as "EMPLOYEE" may share the company's line
    r"(?: \n | : | \s\s | behalf\sof ) \s*+ (?:(?:EMPLOYEE|EXECUTIVE|COMPANY):?\ )?", re.VERBOSE
)
_SIGNED_ON = re.compile(r"(?:\bdated?|\b(?:executed|signed|agreed|accepted)\b[^.]{0,60})\W*$")
_BLOCK = 900
"""The most text between one signature and the next of the same contract, not of an exhibit."""
_NEAR = 170


def signing_names(text: str) -> list[Mention[str]]:
    """The companies that someone signs for, and the people who sign for themselves."""
    names = []
    for mark in _marks(text):
        signer = name_at(text, mark.end() + _blank_length(text, mark.end()))
        company = _company_above(text, mark.start())
        own_lines = _MARK.split(text[mark.end() : mark.end() + _NEAR])[0]
        if company and (mark[0].startswith("B") or _OFFICE.search(own_lines) or not signer):
            names.append(company)
        elif (
            signer
            and mark[0].endswith("/")
            and not _OFFICE.search("\n".join(own_lines.split("\n")[:4]))
        ):
            witness = "witness:" in signer.before(text, 30)
            names += [] if witness or company else [signer]
    return names


def signing_dates(text: str) -> list[Mention[Date]]:
    """The full dates beside the signatures."""
    marks = list(_marks(text))
    if not marks:
        return []
    start = max(0, marks[0].start() - 2 * _NEAR)
    block = text[start : marks[-1].end() + _NEAR]
    return [
        Mention(date.value, start + date.start, start + date.end, date.doubt)
        for date in find_dates(block, text)
        if date.value.full
        and (start + date.start > marks[0].start() or _SIGNED_ON.search(date.before(block)))
    ]


def _marks(text: str) -> Iterator[re.Match[str]]:
    """Where the signatures of the first signature block go."""
    last = None
    for mark in _MARK.finditer(text):
        if last and mark.start() - last > _BLOCK:
            return
        last = mark.end()
        yield mark


def _blank_length(text: str, start: int) -> int:
    line = text[start : start + 40]
    return len(line) - len(line.lstrip(" \t\xa0_"))


def _company_above(text: str, end: int) -> Mention[str] | None:
    """The nearest company whose name begins a line between the last signature and this one."""
    start = max(0, end - _NEAR)
    above = text[start:end]
    for line in reversed(list(_LINE_START.finditer(above, max(0, above.rfind("/s/"))))):
        name = name_at(above, line.end())
        if name and is_company(name.value):
            return Mention(name.value, start + name.start, start + name.end)
    return None
