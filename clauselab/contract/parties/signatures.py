"""Who signs a contract, and when. Letters and employees' undertakings say so nowhere else."""

import re
from collections.abc import Iterator

from clauselab.clauses.values.dates import Date, find_dates
from clauselab.clauses.values.mention import Mention, cue
from clauselab.clauses.values.names import is_company, name_at
from clauselab.documents.document import Document
from clauselab.documents.readers.paragraphs import SIGNED_ELECTRONICALLY
from clauselab.documents.text import fold

_MARK = re.compile(  # By: /s/ Jo Bloggs
    r"(?: (?P<by>B[Yy]\s?:) [\s_]{0,40}+ (?P<signed>/[sS]/)? | /[sS]/ ) [\ \t\xa0_]{0,40}+",
    re.VERBOSE,
)
_OFFICE = re.compile(
    r"title | \bits\b | president | officer | chair | director | manager | counsel | secretary",
    re.VERBOSE | re.IGNORECASE,
)
_LINE_START = re.compile(  # a heading such as "EMPLOYEE" may share the company's line
    r"(?: \n | : | \s\s | behalf\sof | yours, ) \s*+ (?:(?:EMPLOYEE|EXECUTIVE|COMPANY):?\ )?",
    re.VERBOSE,
)
_SIGNED_ON = cue(r"(?: \bdated? | \b(?:executed|signed|agreed|accepted)\b [^.]{0,60} ) \W*$")
_PLACE_AND_DATE = re.compile(  # Ulm, 15.01.2025
    r"^ [A-Z][^\W\d_]+ (?:[\ -][^\W\d_]+){0,2} ,\  (?P<date> [^\n]{6,24} \d ) \ *$",
    re.VERBOSE | re.MULTILINE,
)
_DATE_FIELD = re.compile(  # Date: 1 May 2025 | Date: 3 May 2025
    r"(?:Date|DATE|Signed)(?:d|D|\ (?i:signed|of\ signature|on))? \ ?[:|\t] \s*+ [^\n]{0,200}",
    re.VERBOSE,
)
_ANOTHER_DATE = cue(r"\b(?:effective|start|commencement|end|expir\w+|due|delivery|order|\w+al)$")
_SIGNER = re.compile(r"(?i)\b(?:name|title|position|signature|signed|by)\b[^\n:|]{0,12}[:|\t]|/s/")
_SIGNING_RECORD = re.compile(rf"{SIGNED_ELECTRONICALLY} [^\n]{{0,400}}")
_BLOCK = 900
"""The most text between two signatures of the contract itself, as against an exhibit's."""
_NEAR = 170


def signing_companies(text: str) -> Iterator[Mention[str]]:
    """The companies that someone signs for."""
    for mark in _marks(text):
        if company := _company_above(text, mark.start()):
            yield company


def signing_people(text: str) -> Iterator[Mention[str]]:
    """The people who sign for themselves: with no company above, and no office below."""
    for mark in _marks(text):
        signer = name_at(text, mark.end())
        if not signer or (mark["by"] and not mark["signed"]) or _company_above(text, mark.start()):
            continue
        below = text[signer.end : signer.end + _NEAR // 2]
        own_lines = below if mark["by"] else re.split(r"(?i)/s/|\bby:|accepted|agreed", below)[0]
        if not _OFFICE.search(own_lines) and "witness:" not in signer.before(text, 30):
            yield signer


def signing_dates(document: Document) -> list[Mention[Date]]:
    """The full dates beside the signatures, and those that a signing service recorded."""
    recorded = [
        date.moved(line.start())
        for line in _SIGNING_RECORD.finditer(document.body)
        for date in find_dates(line[0], document)
    ]
    return list(dict.fromkeys([*_written_dates(document), *recorded]))


def _written_dates(document: Document) -> list[Mention[Date]]:
    text = document.body
    marks = list(_marks(text))
    if not marks:
        return list(_field_dates(document, 0)) or list(_place_dates(document))
    start = max(0, marks[0].start() - 2 * _NEAR)
    dates = (d.moved(start) for d in find_dates(text[start : marks[-1].end() + _NEAR], document))
    beside = [
        date
        for date in dates
        if date.value.full
        and (date.start > marks[0].start() or _SIGNED_ON.search(date.before(text)))
    ]
    return list(dict.fromkeys([*beside, *_field_dates(document, marks[-1].end(), _BLOCK)]))


def last_signed(document: Document) -> Mention[Date] | None:
    return max(signing_dates(document), key=lambda date: str(date.value), default=None)


def _field_dates(
    document: Document, start: int, reach: int | None = None
) -> Iterator[Mention[Date]]:
    """The dates in one block's "Date:" fields, each under a signer's name, in rows or columns."""
    text = document.body
    end = start + (reach or len(text))
    for field in _DATE_FIELD.finditer(text, start):
        if field.start() > end:
            return
        lead = text[max(0, field.start() - _NEAR) : field.start()]
        is_qualified = not lead.endswith("\n") and _ANOTHER_DATE.search(fold(lead))
        if is_qualified or not _SIGNER.search(lead):
            continue
        for date in find_dates(field[0], document):
            label = date.before(field[0], 30).rstrip(" :|").removesuffix(" date")
            if date.value.full and not _ANOTHER_DATE.search(label):
                yield date.moved(field.start())
        end = field.end() + _BLOCK


def _place_dates(document: Document) -> Iterator[Mention[Date]]:
    """The dates of a European signature block, each on a line with its place."""
    for line in _PLACE_AND_DATE.finditer(document.body, max(0, len(document.body) - _BLOCK)):
        for date in find_dates(line["date"], document):
            if date.value.full and date.end - date.start == len(line["date"]):
                yield date.moved(line.start("date"))


def _marks(text: str) -> Iterator[re.Match[str]]:
    """Where the signatures of the first signature block go."""
    firsts = [at for spelling in ("By:", "BY:", "/s/", "/S/") if (at := text.find(spelling)) >= 0]
    end = min(firsts, default=len(text))
    while mark := _MARK.search(text, end, end + _BLOCK):
        yield mark
        end = mark.end()


def _company_above(text: str, end: int) -> Mention[str] | None:
    """The nearest company whose name begins a line between the last signature and this one."""
    start = max(0, end - _NEAR)
    above = text[start:end]
    for line in reversed(list(_LINE_START.finditer(above, max(0, above.rfind("/s/"))))):
        name = name_at(above, line.end())
        if name and is_company(name.value):
            return name.moved(start)
    return None
