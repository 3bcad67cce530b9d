"""Who enters into a contract, as its opening words introduce them, and in what role."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clauselab.clauses.mention import Mention, tidy
from clauselab.clauses.names import is_company, is_proper, name_at, name_key

OPENING_LENGTH = 5000
"""How far into a contract its parties may be introduced."""
_LONGEST_LIST = 1500

_OPENING = re.compile(  # "by and between"; "PARTIES:"; "entered into on 1 May 2020 by"
    r"""\b(?: between | among(?:st)? | parties(?=\s?:|\ *\n)
            | (?:made|into)\b [^.]{0,80}? \sby(?!\s+and\b) ) \b""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING = re.compile(
    r"""(?i: \b(?: whereas | recitals? | witnesseth | background | therefore | contents ) \b )
    | (?: [)”"] | [a-z]{5} | \d\d ) \. \s{1,40}+ (?! And\b ) (?= [A-Z][a-z]*\s | \d\. )""",
    re.VERBOSE,
)
_SLOT = re.compile(  # where the next name in a list may begin
    r"""(?: \A | (?P<last> \b(?:and|in\sfavou?r\sof)\b(?!/) ) | ; | \)\s?, | \)(?=\ *\n) | \n\ *\n
          | \s(?=\((?:\d|i+)\)) )
    [\s:,;\-–]*+ (?: (?:\(\w{1,3}\) | \d\.\d?\.? | \w\)) \s*+ )?
    (?: on\sthe\s\w+\s(?:hand|part)\W+ | (?-i:the)\s+ | (?:mr|mrs|ms|dr)\b\.?\s+ )?""",
    re.VERBOSE | re.IGNORECASE,
)
_DESCRIBED = re.compile(  # Acme ", a Delaware corporation"; Jo Bloggs "(the Consultant)"
    r"""(?:,\s?(?:M\.D|Ph\.D|Esq)\.?)? [\s,]*+
    (?: \( | an?\s | of\s\d | with\s | having\s | whose\s | who\s | located | residing
      | incorporated | registered | herein | d/?b/?a )""",
    re.VERBOSE | re.IGNORECASE,
)
_JOINED = re.compile(r"\s+and\s+", re.IGNORECASE)
_DEFINED = re.compile(  # “Seller”; (Seller); as Seller
    r"""(?<!\w) ["“‘']{1,2} (?P<quoted> [^\W\d_] [\w\s&./-]{0,40}? ) [,.]? (?:["”]|[’'](?!\w))
    | \( (?:(?i:hereinafter|the)\s)* (?P<bare> [A-Z][\w&-]+ (?:\s[A-Z][\w-]*)? ) \)
    | ,\s as \s (?P<capacity> [A-Z][a-z]+ (?:\s[A-Z][a-z]+)? )""",
    re.VERBOSE,
)
_MOVES_ON = re.compile(
    r"_{3}|\band\s*(?:\(|\[|you\b|the\s+undersigned)|[a-z]{4}\.\s+[A-Z][a-z]+\s+[a-z]"
)
_NO_ROLE = re.compile(r"(?i)part(?:y|ies)|we|us|our|your?|.*(?:agreement|date|transaction)")


def introduced_names(text: str) -> list[Mention[str]]:
    """The names that follow "between" or the like, near the start of a text."""
    lists = []
    for opening in _OPENING.finditer(text, 0, OPENING_LENGTH):
        closing = _CLOSING.search(text, opening.end() + 5, opening.end() + _LONGEST_LIST)
        passage = text[: closing.end() if closing else opening.end() + _LONGEST_LIST]
        names = _rejoined(passage, list(_listed(passage, opening.end())))
        about_itself = re.search(
            r"(?i)\b(?:this|is|made|entered|agreement)\b|parties$",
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


def roles(text: str, names: Sequence[Mention[str]]) -> list[str | None]:
    """For each name, the first term defined after it that is more than its short form."""
    starts = sorted(name.start for name in names)
    ends = [next((start for start in starts if start > name.start), len(text)) for name in names]
    return [
        _role(name.value, text[name.end : min(end, name.end + 400)])
        for name, end in zip(names, ends, strict=True)
    ]


def _role(name: str, following: str) -> str | None:
    first = _DEFINED.search(following)
    if not first or _MOVES_ON.search(following, 0, first.start() + 1):
        return None
    end = following.find(")", first.end() - 1) + 1 or first.end()
    for match in _DEFINED.finditer(following, first.start(), min(end, first.end() + 80)):
        term = tidy(match[match.lastgroup or 0])
        if not _NO_ROLE.fullmatch(term) and not _shortens(term, name):
            return term
    return None


def _shortens(term: str, name: str) -> bool:
    """Whether a defined term is "Acme" or "AWC" for Acme Widget Corp."""
    if not is_proper(term):
        return False
    short, full = name_key(term), name_key(name)
    letters = iter(name.casefold())
    initials = short[:1] == full[:1] and all(letter in letters for letter in short)
    return name_key(term.split()[0]) in full or initials or (term.isupper() and len(term) < 5)


def _listed(text: str, start: int) -> Iterator[Mention[str]]:
    passage, reached, seen = text[start:], 0, set[str]()
    for slot in _SLOT.finditer(passage):
        name = name_at(text, start + slot.end())
        in_brackets = passage.count("(", 0, slot.end()) > passage.count(")", 0, slot.end())
        if not name or name.start < reached or in_brackets or name_key(name.value) in seen:
            continue
        closes = (
            slot["last"] and len(seen) == 1 and " " in name.value and text.startswith(".", name.end)
        )
        if (
            not slot.start()
            or closes
            or _marked(text, name)
            or (slot["last"] and _continued(text, name))
        ):
            reached = name.end
            seen.add(name_key(name.value))
            yield name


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
