"""Who enters into a contract, as its opening words introduce them."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.names import LABEL, is_company, name_at, name_key, party_key
from clauselab.documents.text import tidy

OPENING_LENGTH = 5000
"""How far into a contract its parties may be introduced."""
_LONGEST_LIST = 1500
_MOST_OPENINGS = 12

_OPENING = re.compile(  # "by and between"; "PARTIES:"; "entered into on 1 May 2020 by"
    r"""\b(?: between | among(?:st)? | parties(?=\s?:|\ *\n)
            | (?:made|into)\b [^.]{0,80}? \sby(?!\s+and\b) ) \b""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING = re.compile(
    r"""(?i: \b(?: whereas | recitals? | witnesseth | background | therefore | contents ) \b )
    | (?: [)”"] | [a-z]{5} | \d\d ) \. \s{1,40}+ (?! And\b | Herein ) (?= [A-Z][a-z]*\s | \d\. )""",
    re.VERBOSE,
)
_SLOT = re.compile(  # where the next name in a list may begin
    r"""(?: \A | (?P<last> \b(?:and|in\sfavou?r\sof)\b(?!/|\sWales) )
          | ; | \)\s?, | \)(?=\ *\n) | \n\ *\n | \s(?=\((?:\d|i+)\)) )
    [\s:,;\-–]*+ (?: (?:\(\w{1,3}\) | \d\.\d?\.? | \w\)) \s*+ )?
    (?: on\sthe\s\w+\s(?:hand|part)\W+ | (?-i:the)\s+ | (?:mr|mrs|ms|dr)\b\.?\s+
      | [a-z]{3,12}(?:\ [a-z])?:\s+ )?""",
    re.VERBOSE | re.IGNORECASE,
)
_DESCRIBED = re.compile(  # Acme ", a Delaware corporation"; Jo Bloggs "(the Consultant)"
    r"""(?:,\s?(?:M\.D|Ph\.D|Esq)\.?)? [\s,]*+
    (?: \( | an?\s | of\s\d | (?<=,\s)\d{1,5}\s(?-i:[A-Z]) | with\s | having\s | whose\s
      | who\s | located | residing | incorporated | registered | herein | d/?b/?a | acting
      | doing\s | represented )""",
    re.VERBOSE | re.IGNORECASE,
)
_PRESENTED = re.compile(
    r"""(?:,\s?(?:M\.D|Ph\.D|Esq)\.?)? [\s,]{0,9}+
    (?: an?\s [\w\s-]{0,50}? (?i:corporation|company|partnership|individual|resident|organi[sz]ed)
      | \( [^()"“]{0,60} ["“] (?![^"”]{0,30}(?i:agreement|information|date|purpose|act\b|terms))
      | (?:having|with|whose)\s[\w\s]{0,30}(?:office|place|address) | residing )""",
    re.VERBOSE,
)
_ENDS_CELL = re.compile(r" *(?:[|\n]|, an? |\Z)")
_JOINED = re.compile(r"\s+and\s+", re.IGNORECASE)
_LABEL = re.compile(LABEL, re.VERBOSE)
_COVER_LENGTH = 3000


def introduced_names(text: str) -> list[Mention[str]]:
    """The names that follow "between" or the like, near the start of a text."""
    lists = []
    for opening in islice(_OPENING.finditer(text, 0, OPENING_LENGTH), _MOST_OPENINGS):
        closing = _CLOSING.search(text, opening.end() + 5, opening.end() + _LONGEST_LIST)
        passage = text[: closing.end() if closing else opening.end() + _LONGEST_LIST]
        names = _rejoined(passage, _listed(passage, opening.end()))
        about_itself = re.search(
            r"(?i)\b(?:this|is|made|entered|agreement)\b|(?:parties|and between)$",
            text[max(0, opening.start() - 200) : opening.end()],
        )
        lone_word = len(names) == 1 and " " not in names[0].value and not _marked(text, names[0])
        shouted = passage[opening.end() :][:300].isupper() and len(names) > 2
        if names and about_itself and not lone_word and not shouted:
            lists.append(names)
            if sum(bool(_DESCRIBED.match(text, name.end)) for name in names) > 1:
                break
    return max(lists, key=lambda names: min(len(names), 2), default=[])


def defined_companies(text: str) -> Iterator[Mention[str]]:
    """The first company that gets a defined term, as in "my work for Acme Ltd (“Acme”)"."""
    for word in re.finditer(r"(?:\A|\n|\b[a-z]+)\s*(?=[A-Z])", text[: OPENING_LENGTH // 3]):
        name = name_at(text, word.end())
        if (
            name
            and is_company(name.value)
            and re.match(r'[^.]{0,90}\([^)]{0,60}["“]', text[name.end : name.end + 160])
        ):
            yield name
            return


def labelled_names(text: str) -> Iterator[Mention[str]]:
    """The names that a cover page gives under a role, as in "Customer: Acme Ltd"."""
    for label in _LABEL.finditer(text, 0, _COVER_LENGTH):
        name = name_at(text, label.end())
        if not name:
            continue
        signs = is_company(name.value), " " in name.value and _ENDS_CELL.match(text, name.end)
        # A PDF's table has nothing but a space between its cells.
        if any(signs) if label["mark"] else all(signs):
            yield name


def is_presented(text: str, name: Mention[str]) -> bool:
    """Whether a name is followed by what kind of body it is, or by a short name for it."""
    return bool(_PRESENTED.match(text, name.end))


def _listed(text: str, start: int) -> list[Mention[str]]:
    passage, names = text[start:], list[Mention[str]]()
    for slot in _SLOT.finditer(passage):
        in_brackets = passage.count("(", 0, slot.end()) > passage.count(")", 0, slot.end())
        name = None if in_brackets else name_at(text, start + slot.end())
        if not name or _repeats(name, names):
            continue
        if names and _heads_an_address(text, names[-1], name):
            continue
        second = slot["last"] and len(names) == 1
        closes = second and " " in name.value and text.startswith(".", name.end)
        if not slot.start() or closes or _marked(text, name) or _continued(text, name):
            names.append(name)
    return names


def _repeats(name: Mention[str], earlier: list[Mention[str]]) -> bool:
    """Whether a name is an earlier one again, or the end of one."""
    key = party_key if is_company(name.value) else name_key
    return any(name.start < other.end or key(name.value) == key(other.value) for other in earlier)


def _heads_an_address(text: str, above: Mention[str], name: Mention[str]) -> bool:
    """Whether a name is like "Riverside House", on the line below a company's."""
    adjoins = text[above.end : name.start].isspace()
    return adjoins and is_company(above.value) and not is_company(name.value)


def _marked(text: str, name: Mention[str]) -> bool:
    return is_company(name.value) or bool(_DESCRIBED.match(text, name.end))


def _continued(text: str, name: Mention[str]) -> bool:
    joint = _JOINED.match(text, name.end)
    rest = joint and name_at(text, joint.end())
    return bool(rest and _marked(text, rest))


def _rejoined(text: str, names: list[Mention[str]]) -> list[Mention[str]]:
    """Mend "Research and Testing Ltd", where that still leaves two parties."""
    for index, (first, second) in enumerate(pairwise(names)):
        joined = _JOINED.fullmatch(text, first.end, second.start)
        if joined and len(names) > 2 and not is_company(first.value):
            whole = Mention(tidy(text[first.start : second.end]), first.start, second.end)
            return _rejoined(text, [*names[:index], whole, *names[index + 2 :]])
    return names
