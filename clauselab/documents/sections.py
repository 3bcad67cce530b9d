"""Cut a contract at its headings and clause numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

CLAUSE_NUMBER = re.compile(
    r"""
    (?<!\S) (?=[\dIVXACSEP§])
    (?:
        (?:ARTICLE|Article|SECTION|Section|CLAUSE|Clause|§) [^\S\n]{1,4}
        (?P<named> \d{1,3} (?:\.\d{1,3}){0,4} | [IVXL]{1,6} ) \b            # Article IV
      | (?P<attachment>
            (?:EXHIBIT|Exhibit|SCHEDULE|Schedule|ANNEX|Annex|APPENDIX|Appendix|ATTACHMENT|Attachment)
            [^\S\n]{1,4} (?:[A-Z]|[IVX]{1,4}|\d{1,2}) (?:[-.]\d{1,2})? ) \b  # Exhibit A-1
      | (?P<dotted> \d{1,2} (?:\.\d{1,3}){1,4} )                            # 14.2
      | (?P<plain> \d{1,2} | [IVX]{1,5}(?=\.\s) ) (?=[.)]|[^\S\n]{1,12}[A-Z])  # 14.  IV.  14 Term
    )
    [.):]?+ \s*+ (?: [-–—] \s*+ )?+
    (?= [A-Z"“\[] | \([a-z]\) | \d{1,2}\.\d )
    """,
    re.VERBOSE,
)
SMALL_WORD = (
    r"(?:of|and|or|the|to|for|in|on|by|with|an?|upon|from|as|at|not|after|under|etc|[&/–—-])"
)
TITLE_WORD = r"[A-Z][\w'’/&-]{0,30}+[,;]?+"
TITLE = rf"{TITLE_WORD} (?: [^\S\n]{{1,3}}+ (?: {TITLE_WORD} | {SMALL_WORD}(?!\w) ) ){{0,11}}+"
HEADING = re.compile(
    rf"""
      {TITLE} (?= [.:](?!\w) | [^\S\n]*+ (?:\n(?![a-z])|\Z) | [^\S\n]++ (?:[\d(]|\.[ ]?\.) )
                                                                           # Governing Law.
    | [A-Z][A-Z'/&,;-]{{2,30}}+ (?: [ ] [A-Z'/&,;-]{{2,30}}+ ){{0,9}}
      (?= \s{{1,9}} [A-Z][a-z] )                                           # TERM This Agreement
    | [A-Z][a-z-]{{2,30}} (?: [ ][a-z-]{{1,30}} ){{1,4}} (?= \.\s | [ ]*+\n\n )   # Governing law.
    """,
    re.VERBOSE,
)
HEADING_LINE = re.compile(
    rf"""
    (?<=\n) [^\S\n]*+ (?P<heading> {TITLE} ) [.:]? [^\S\n]*+ \n   # a line that says "Governing Law"
    (?= \s{{0,200}}+ [A-Z("“] [^\n]{{45}} )                       # above a line of prose
    """,
    re.VERBOSE,
)
VERB = re.compile(r"\b(?:shall|will|may|must|is|are|means|agrees)\b", re.IGNORECASE)
REFERENCE = re.compile(r"\b(?:to|under|in)\s+(?:Section|Clause|Article|Paragraph)s?$")
"""The end of what only looks like a heading: "Subject to Section" 8, the Supplier shall…"""
PROSE = re.compile(r"\b[a-z]{2,30}+(?:,?\s{1,9}+[a-z]{1,30}+){3}")
MID_SENTENCE = re.compile(
    r"""
    (?: \b (?: sections? | clauses? | articles? | paragraphs? | exhibit | schedule | nos?\.
             | version | of | in | to | under | see | this | through )
      | [,$§] | [\d)],? \s{1,3} (?:and|or) ) \Z                   # "… under Sections 4.1 and"
    """,
    re.VERBOSE | re.IGNORECASE,
)
FEWEST_CONTENTS_ENTRIES = 4
UNNUMBERED_DEPTH = 9

Bounds = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Section:
    """The text from one heading or clause number to the next, at whatever depth."""

    start: int
    end: int
    number: str | None = None
    """As the contract prints it, without a closing full stop: "14.2", "IV", "Exhibit A"."""
    heading: str | None = None
    depth: int = 0
    """1 for "14", 2 for "14.2"; 0 for the preamble, the text before the first heading."""
    in_contents: bool = False
    """True for an entry in a table of contents."""
    number_length: int = 0
    label_length: int = 0
    """How many characters the number takes up, and the number and heading together."""


def find_sections(text: str) -> tuple[Section, ...]:
    """Sections that cover a text, whose page furniture has been blanked, in order."""
    prose = PROSE.search(text)
    first_prose = prose.start() if prose else 0
    openings: list[Section] = []
    found = [*_numbered(text, first_prose), *_unnumbered(text, first_prose)]
    for opening in sorted(found, key=lambda section: section.start):
        if not openings or opening.start >= openings[-1].start + openings[-1].label_length:
            openings.append(opening)
    if not openings or openings[0].start:
        openings.insert(0, Section(0, 0))
    ends = [*(opening.start for opening in openings[1:]), len(text)]
    sections = [replace(opening, end=end) for opening, end in zip(openings, ends, strict=True)]
    return tuple(_mark_contents(text, sections))


def _numbered(text: str, first_prose: int) -> Iterator[Section]:
    label_end = 0
    for match in CLAUSE_NUMBER.finditer(text):
        kind, start = str(match.lastgroup), match.start()
        if kind == "attachment" and (start < first_prose or "." in match[kind]):
            continue  # A filing's own "Exhibit 10.1" is no part of the contract.
        title = HEADING.match(text, match.end())
        if title and (VERB.search(title[0]) or REFERENCE.search(title[0])):
            title = None
        follows_label = start - label_end < 9 and not text[label_end:start].strip(" .:\n")
        if not (follows_label or _opens_clause(text, match, titled=title is not None)):
            continue
        number, label_end = " ".join(match[kind].split()), (title or match).end()
        yield Section(
            start,
            start,
            number,
            " ".join(title[0].split()) if title else None,
            depth=number.removesuffix(".0").count(".") + 1,
            number_length=match.end() - start,
            label_length=label_end - start,
        )


def _opens_clause(text: str, match: re.Match[str], titled: bool) -> bool:
    """Tell a clause's own number from a cross-reference, an amount or a street number."""
    lead = text[max(match.start() - 200, 0) : match.start()]
    before = lead.rstrip()
    gap = lead[len(before) :]
    ends_sentence = before.rstrip("\"”')]").endswith((".", ":", ";"))
    starts_line = "\n" in gap or not before
    if match["plain"] and text[match.end("plain")].isspace():
        return starts_line and titled and (ends_sentence or gap.count("\n") != 1)
    if gap.count("\n") > 1 or not before:
        return titled or not MID_SENTENCE.search(before[-20:])
    if MID_SENTENCE.search(before[-20:]):
        return False
    if match["attachment"]:
        return starts_line and (ends_sentence or titled)
    if match["named"]:
        return titled and (starts_line or ends_sentence or match[0].isupper())
    return ends_sentence or (titled and (len(gap) > 1 or starts_line or bool(match["dotted"])))


def _unnumbered(text: str, first_prose: int) -> Iterator[Section]:
    """Headings on lines of their own. The title block above the first prose is not cut up."""
    for match in HEADING_LINE.finditer(text, first_prose):
        start, end = match.span("heading")
        above = text[max(start - 200, 0) : start].rstrip()
        if above.endswith((".", ":", '."', ".”", ".)")) and not VERB.search(match["heading"]):
            heading = " ".join(match["heading"].split())
            yield Section(start, start, heading=heading, depth=1, label_length=end - start)


def _mark_contents(text: str, sections: list[Section]) -> Iterator[Section]:
    """Mark the first run of bare headings whose numbers come round again."""
    last_use = {section.number: index for index, section in enumerate(sections)}
    entries: list[int] = []
    for index, section in enumerate(sections):
        if entries and section.number == sections[entries[0]].number:
            break
        if section.number:
            entries.append(index)
        if PROSE.search(text, section.start + section.label_length + 80, section.end) or (
            not section.heading and PROSE.search(text, section.start, section.end)
        ):
            if len(entries) >= FEWEST_CONTENTS_ENTRIES:
                break
            entries = []
    repeated = sum(last_use[sections[index].number] > entries[-1] for index in entries)
    if len(entries) < FEWEST_CONTENTS_ENTRIES or repeated * 2 < len(entries):
        yield from sections
        return
    *listed, last = sections[entries[0] : entries[-1] + 1]
    yield from sections[: entries[0]]
    yield from (replace(section, in_contents=True) for section in listed)
    # The preamble usually follows the last entry, with no heading of its own.
    cut = last.start + last.label_length
    if cut < last.end and PROSE.search(text, cut, last.end):
        yield from (replace(last, end=cut, in_contents=True), Section(cut, last.end))
    else:
        yield replace(last, in_contents=True)
    yield from sections[entries[-1] + 1 :]


def nearest_headings(sections: Sequence[Section]) -> Iterator[tuple[Bounds, Bounds]]:
    """For each section, its own or the nearest heading, and the one above that; else (0, 0)."""
    trail: list[tuple[int, Bounds]] = []
    for section in sections:
        depth = section.depth if section.number or not section.heading else UNNUMBERED_DEPTH
        trail = [entry for entry in trail if entry[0] < depth]
        if section.heading:
            start = section.start
            trail.append((depth, (start + section.number_length, start + section.label_length)))
        *_, above, nearest = (0, 0), (0, 0), *(bounds for _, bounds in trail)
        yield nearest, above
