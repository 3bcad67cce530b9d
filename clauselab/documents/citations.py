"""What to call each place in a contract, so that a lawyer finds it where numbers start again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from clauselab.documents.outline import ATTACHMENTS, Path, follows, path_of
from clauselab.documents.sections import PROSE, TITLE, VERB, Section

LETTERED = re.compile(
    r"""
    (?: ^ [^\S\n]*+ | (?<=\.[ ]) (?= [A-Z]\.[ ]++ [A-Z]{4} ) )
    (?: (?i: section | article | part ) [ ] (?P<named>[A-Z]) [.:]?     # Part B
      | (?P<bare>[A-Z]) [.)] )                                         # L.
    (?: [^\S\n]++ (?: [-–—|][ ] )? (?=[A-Z]) | $ )
    """,
    re.VERBOSE | re.MULTILINE,
)
NAMED = re.compile(
    rf"""
    ^ [^\S\n]*+
    (?: (?P<division> (?i: {"|".join(ATTACHMENTS)} | part | chapter | order[ ]form )
                      [ ] (?: \d{{1,2}} | [IVX]{{1,4}} | [A-Z] ) \b ) (?! [ ][a-z] ) .{{0,80}}
      | (?P<title> {TITLE} (?: [ ]\d{{1,2}} )? ) :? [^\S\n]*+ ) $
    """,
    re.VERBOSE | re.MULTILINE,
)
ARTICLE = re.compile(r"(?i:article|section|clause)\s")
NEIGHBOURS = {"I": "II", "V": "IV", "X": "IX"}
FILED = re.compile(r"exhibit (10|99)\b")
LONGEST_ENTRY = 150
"""Of a list of attachments."""
LONGEST_INTRODUCTION = 600
"""How far above its first item the name of a list may stand."""
SHORTEST_MAIN_LIST = 12
"""A first list with this many clauses, and most of them all, needs no name."""
DEEPEST_NESTING = 8


class CitedPlace(NamedTuple):
    """The citation that holds from an offset until the next."""

    start: int
    citation: str | None


@dataclass
class _List:
    """Clauses whose numbers count on from one another."""

    clauses: list[Section]
    label: CitedPlace | None
    """The letter or number of the heading over it."""
    name: str | None
    inside: str = ""
    """The number of the clause that holds it, where the numbers around it carry on afterwards."""
    outer: "_List | None" = field(default=None, repr=False)

    def leads_to(self, section: Section) -> bool:
        return follows(_path(self.clauses[-1]), _path(section))


def find_places(text: str, sections: Sequence[Section]) -> list[CitedPlace]:
    """In order, such as "14.2", "L.3", "5(2)", "Exhibit A, § 3" and "Support Terms, § 3"."""
    cited = {section.start: section.number for section in sections}
    for attachment, own in _parts([section for section in sections if not section.in_contents]):
        places = dict(_qualified(text, own))
        if attachment:
            places = {section.start: section.number for section in own} | places
            places = {start: _within(attachment, number) for start, number in places.items()}
        cited |= places
    return [CitedPlace(*place) for place in sorted(cited.items())]


def _parts(sections: Sequence[Section]) -> Iterator[tuple[str | None, list[Section]]]:
    """The body, and each attachment. One is only a mention if the body's numbers carry on."""
    openings = _attachments(sections)
    body: list[Section] = []
    attached: list[list[Section]] = []
    own = body
    in_body: Path = ()
    latest: Path = ()
    for section in sections:
        if section in openings:
            own, latest = [], ()
            attached.append(own)
        elif path := _path(section):
            if in_body and not latest and follows(in_body, path):
                own = body
            latest = path
            in_body = path if own is body else in_body
        own.append(section)
    yield None, body
    yield from ((part[0].number, part) for part in attached)


def _attachments(sections: Sequence[Section]) -> set[Section]:
    """Where each begins. A list of them, or a filing's own "Exhibit 10", begins none."""
    named = (section for section in sections if section.number and not _path(section))
    runs = [list(same) for _, same in groupby(named, key=_attachment_name)]
    first_clause = next((section.start for section in sections if _path(section)), 0)
    last_mentions = {_attachment_name(run[0]): run[0] for run in runs}
    openings = set()
    for index, (section, *_) in enumerate(runs):
        filed = FILED.match(_attachment_name(section))
        if filed and f"exhibit {int(filed[1]) - 1}" not in last_mentions:
            continue
        if section.start < first_clause:
            is_listed = index > 0 and section.start - runs[index - 1][-1].start < LONGEST_ENTRY
            comes_again = last_mentions[_attachment_name(section)] is not section
            if is_listed or comes_again:
                continue
        openings.add(section)
    return openings


def _attachment_name(section: Section) -> str:
    return str(section.number).lower()


def _qualified(text: str, sections: Sequence[Section]) -> Iterator[CitedPlace]:
    lists = _lists(text, sections)
    side_by_side = [each for each in lists if not each.inside]
    if side_by_side and not any(each.label for each in side_by_side[1:]):
        side_by_side[0].label = None  # Alone, it is more likely an initial or a recital's.
    clauses = sum(len(each.clauses) for each in lists)
    if lists and len(lists[0].clauses) >= max(SHORTEST_MAIN_LIST, clauses / 2):
        lists[0].name = None
    for each in lists:
        if each.inside:
            outer = each.outer.label if each.outer and len(side_by_side) > 1 else None
            prefix = f"{outer.citation}.{each.inside}" if outer else each.inside
            prefix += f"({each.label.citation})" if each.label else ""
            yield from (CitedPlace(c.start, f"{prefix}({c.number})") for c in each.clauses)
        elif each.label:
            yield each.label
            yield from (
                CitedPlace(c.start, f"{each.label.citation}.{c.number}") for c in each.clauses
            )
            yield from _next_letters(text, each)
        elif len(side_by_side) > 1 and each.name:
            yield from (CitedPlace(c.start, _within(each.name, c.number)) for c in each.clauses)


def _lists(text: str, sections: Sequence[Section]) -> list[_List]:
    lists: list[_List] = []
    unfinished: list[_List] = []
    numbered = _numbered(text, sections)
    articles = _articles(text, numbered)
    above = Section(sections[0].start if sections else 0, 0)
    for section in numbered:
        if section in articles:
            unfinished = []
        elif unfinished and (own := _list_of(section, unfinished)):
            while unfinished[-1] is not own:
                inner = unfinished.pop()
                if all(clause.depth == 1 for clause in inner.clauses):
                    inner.inside, inner.outer = own.clauses[-1].number or "", own
            own.clauses.append(section)
        else:
            start = above.start + above.label_length
            label = CitedPlace(above.start, above.number) if above in articles else None
            label = label or _last_letter(text, start, section.start)
            name = _name(text, start, section.start, is_first=not lists)
            lists.append(_List([section], label, name))
            unfinished = [each for each in unfinished if not (label and each.label)]
            unfinished = [*unfinished[-DEEPEST_NESTING:], lists[-1]]
        above = section
    return lists


def _numbered(text: str, sections: Sequence[Section]) -> list[Section]:
    """Without an "I." that is the letter after "H.", and not the numeral before "II."."""
    numbers = {section.number for section in sections}
    doubtful = {letter for letter, numeral in NEIGHBOURS.items() if numeral not in numbers}
    if doubtful & numbers:
        letters = {each.citation for each in _letters(text, sections[0].start, sections[-1].end)}
        numbers -= {letter for letter in doubtful if chr(ord(letter) - 1) in letters}
    return [section for section in sections if _path(section) and section.number in numbers]


def _articles(text: str, numbered: Sequence[Section]) -> set[Section]:
    """Headings such as "IV." and "Article 4", if the clauses under them start again from 1."""
    kinds = groupby(numbered, key=lambda section: _rank(text, section))
    groups = [(rank, list(group)) for rank, group in kinds]
    highest = max((rank for rank, _ in groups), default=0)
    restarts = any(
        rank == highest and _path(group[-1]) > (1,) and set(_path(following[0])) == {1}
        for (rank, group), (_, following) in pairwise(groups)
    )
    first_clauses = [group[0] for rank, group in groups if rank < highest]
    if not restarts or 2 * sum(set(_path(c)) == {1} for c in first_clauses) < len(first_clauses):
        return set()
    return {section for rank, group in groups if rank == highest for section in group}


def _rank(text: str, section: Section) -> int:
    if (section.number or "").isalpha():
        return 3
    worded = ARTICLE.match(text, section.start) if section.depth == 1 else None
    if not worded:
        return 0
    return 2 if worded[0].lower().startswith("article") else 1


def _list_of(section: Section, unfinished: Sequence[_List]) -> _List | None:
    """The list that a clause continues; None if it starts one."""
    for each in reversed(unfinished):
        if each.leads_to(section):
            return each
    return None if set(_path(section)) == {1} else unfinished[-1]


def _letters(text: str, start: int, end: int) -> list[CitedPlace]:
    found = LETTERED.finditer(text, start, end)
    return [CitedPlace(match.start(), match["named"] or match["bare"]) for match in found]


def _last_letter(text: str, start: int, end: int) -> CitedPlace | None:
    """The lettered heading over a list. A lettered recital is none."""
    letters = _letters(text, start, end)
    if not letters:
        return None
    heading = text[letters[-1].start : end].strip().partition("\n")[0]
    is_sentence = VERB.search(heading.split(". ")[min(1, heading.count(". "))])
    return None if is_sentence and not heading.endswith(":") else letters[-1]


def _next_letters(text: str, before: _List) -> Iterator[CitedPlace]:
    """The lettered headings after a list's last clause, which may have no list of their own."""
    last = before.clauses[-1]
    previous = str(before.label and before.label.citation)
    for letter in _letters(text, last.start + last.label_length, last.end):
        if len(previous) > 1 or letter.citation != chr(ord(previous) + 1):
            return
        yield letter
        previous = letter.citation


def _name(text: str, start: int, end: int, is_first: bool) -> str | None:
    """The heading over a list. The contract's own title is none."""
    headings = list(NAMED.finditer(text, start, end))
    divisions = [match for match in headings if match["division"]]
    if divisions:
        return divisions[-1]["division"]
    if not headings or end - headings[-1].end() > LONGEST_INTRODUCTION:
        return None
    at, title = headings[-1].start(), " ".join(headings[-1]["title"].split())
    if is_first and ("agree" in title.lower() or not PROSE.search(text, start, at)):
        return None
    return title


def _within(heading: str | None, citation: str | None) -> str | None:
    if not (heading and citation):
        return heading or citation
    if citation.split()[0].lower() == heading.split()[0].lower():
        return citation  # One exhibit is not part of another.
    return f"{heading}, {citation}" if "§" in citation else f"{heading}, § {citation}"


def _path(section: Section) -> Path:
    return path_of(section.number or "")
