"""Leave out the certificate, audit trail and consent form that a signing service appends."""

import re
from collections.abc import Iterator, Sequence

from clauselab.documents.readers.paragraphs import SIGNED_ELECTRONICALLY
from clauselab.documents.readers.pdf.page import BREAK, Line, Page

TITLE = re.compile(
    r"""
    (?: [\w.]+ \s ){0,3}
    (?: certificate \s of \s (?: completion | (?:electronic\s)? signature | signing | authenticity )
      | (?: e?-?signature | e?-?signing | completion ) \s (?: certificate | log | summary )
      | audit \s (?: trail | report | log ) | document \s history
    ) (?: \s [\d/-]+ )? $
    """,
    re.VERBOSE | re.IGNORECASE,
)
CONSENT_TITLE = re.compile(
    r"""
      electronic \s records? \s and \s signatures? \s (?:disclosure|consent) (?: $ | \s created )
    | (?: consumer | e-?sign (?:ature)? ) \s (?: disclosure | consent ) (?: \s and \s \w+ )? $
    | consent \s to \s (?: use \s (?:of\s)? )? electronic \s (?: records | signatures ) [\w\s]* $
    """,
    re.VERBOSE | re.IGNORECASE,
)
TIME = re.compile(r"\d:\d\d")
LOG_WORDS = re.compile(
    r"""
    \b (?: envelope | (?:transaction|document) \s id | ip (?=\s address|:) | viewed | e-signed
         | sign(?:er|ature) \s (?:events|adoption|date) | timestamps? | security \s checked
         | sent (?=:|\s for \s signature) | signed (?=:|\s by) | completed | emailed
    ) \b
    """,
    re.VERBOSE,
)
CONSENT_WORDS = re.compile(
    r"""
      withdraw\w* \s (?:your|this) \s consent | paper \s (?: cop(?:y|ies) | format )
    | (?: notices \s and \s disclosures | disclosures? \s and \s notices )
    | electronic \s record \s and \s signature | docusign (?! \s envelope ) | signing \s system
    | hardware \s and \s software | your \s (?:new\s)? e-?mail \s address
    """,
    re.VERBOSE,
)
SIGNED = re.compile(r"\bsigned\b | \bsignature \s date", re.VERBOSE | re.IGNORECASE)
DATE = re.compile(
    r"""
      \d{1,4} (?: \ ?[/.-]\ ? \d{1,2} \ ?[/.-]\ ? ) \d{2,4} (?! \.?\d )     # 6/3/2025, 2025-06-03
    | (?<! [\d.] ) \d{1,2} [\ -] [A-Z][a-z]{2,8} ,? [\ -] \d{4}             # 3 June 2025
    | [A-Z][a-z]{2,8} \.? \  \d{1,2} ,? \  \d{4}                            # Jun 3, 2025
    """,
    re.VERBOSE,
)
TITLE_LINES = 6
LONGEST_TITLE = 90
MOST_LINES = 300


def without_certificates(pages: Sequence[Page]) -> tuple[list[Page], list[int]]:
    """The pages, and the numbers of those that were emptied of all but their dates of signing."""
    numbers: list[int] = []
    for number, page in enumerate(pages, 1):
        if _is_from_service(page, follows_one=numbers[-1:] == [number - 1]):
            numbers.append(number)
    kept = list(pages)
    if len(numbers) == len(pages):
        return kept, []
    for number in numbers:
        page = pages[number - 1]
        signed = {date: line for line, date in _signings(page.lines[:MOST_LINES])}
        note = f"{SIGNED_ELECTRONICALLY} {' and '.join(signed)}"
        lines = [line._replace(text=note, words=(), lead=BREAK) for line in signed.values()]
        kept[number - 1] = page._replace(lines=lines[:1])
    return kept, numbers


def _is_from_service(page: Page, follows_one: bool) -> bool:
    """A title is not enough: a builder's contract has a certificate of completion too."""
    top = sorted(page.lines, key=lambda line: line.top)[:TITLE_LINES]
    titles = [line.text for line in top if len(line.text) < LONGEST_TITLE]
    is_log, is_consent = any(map(TITLE.match, titles)), any(map(CONSENT_TITLE.match, titles))
    if not (is_log or is_consent or follows_one):
        return False
    text = " ".join(line.text for line in page.lines).lower()
    if (is_log or follows_one) and TIME.search(text) and len(set(LOG_WORDS.findall(text))) > 1:
        return bool(DATE.search(" ".join(line.text for line in page.lines)))
    return (is_consent or follows_one) and len(set(CONSENT_WORDS.findall(text))) > 1


def _signings(lines: Sequence[Line]) -> Iterator[tuple[Line, str]]:
    """Each date of signing: after the word "signed", or else on the nearest line that has one."""
    dated = [(line, date[0]) for line in lines if (date := DATE.search(line.text))]
    for line in lines:
        if not (signed := SIGNED.search(line.text)):
            continue
        if date := DATE.search(line.text, signed.end()):
            yield line, _unspaced(date[0])
        elif re.search(r"(?i)signed by|^signed$", line.text) or DATE.search(line.text):
            near = [
                (abs(other.top - line.top - line.height / 2), date)
                for other, date in dated
                if abs(other.top - line.top) < 2 * line.height
            ]
            if near:
                yield line, _unspaced(min(near)[1])


def _unspaced(date: str) -> str:
    return date.replace(" / ", "/")
