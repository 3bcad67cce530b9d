"""References to exhibits and schedules that the contract does not have."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from clauselab.contract.contract import Contract
from clauselab.contract.references import Citation
from clauselab.documents.clean import CleanText
from clauselab.documents.outline import ATTACHMENTS, ROMAN
from clauselab.documents.words import stems
from clauselab.reviews.checks.candidate import Candidate, Fix, support

_IN_SENTENCE = re.compile(r"(?:\b(?:[a-z]+|IN|ON|AS|TO|OF|AND|See),?\s|\()\"?\Z")  # "set out in"
_GOES_ON = re.compile(r"[,;)]|\.(?! [A-Z]{2})| (?!to\b)[a-z]")  # Exhibit A " hereto"
_GLUED_TITLE = re.compile(rf"(?i:\n({'|'.join(ATTACHMENTS)})) ?-?([A-Z]|\d\d?)\n")  # SCHEDULE3
_TITLE_BLOCK = 300
"""A filing's own "Exhibit 10.1" stands within this many characters of its start."""
_LEAP = 2
_MOST_TITLES = 50


def check(contract: Contract) -> Iterator[Candidate]:
    clean, citations = contract.clean, contract.references
    titles: dict[str, dict[str, str]] = defaultdict(dict)
    cited: dict[str, dict[str, list[Citation]]] = defaultdict(lambda: defaultdict(list))
    foreign = {(c.word, c.number) for c in citations if not c.is_own}
    for citation in citations:
        if citation.word not in ATTACHMENTS or _is_filing_label(citation):
            continue
        name, known = citation.number.replace("-", "."), titles[citation.word]
        if _is_title(clean, citation):
            title = clean.text[citation.digits.end : citation.digits.end + 120]
            known[name] = f"{known.get(name, '')[:480]}{title}"
        elif citation.owner == "this" or (citation.word, citation.number) not in foreign:
            cited[citation.word][name].append(citation)
    for glued in _GLUED_TITLE.finditer(clean.lines):
        titles[glued[1].lower()].setdefault(glued[2], "")
    for word, groups in cited.items():
        yield from _missing(groups, titles[word])
        for name, title in titles[word].items():
            yield from _miscaptioned(groups.get(name, []), title, titles[word])


def _is_filing_label(citation: Citation) -> bool:
    numbered = citation.word == "exhibit" and citation.number[0].isdigit()
    first = citation.where.start < _TITLE_BLOCK
    return numbered and (first or citation.number.startswith(("10.", "99.")))


def _is_title(clean: CleanText, citation: Citation) -> bool:
    """Whether it heads the attachment, lists it or stands in it, as against citing it."""
    start, end = citation.where.start, citation.digits.end
    lead = clean.lines[max(0, start - 20) : start]
    goes_on = _GOES_ON.match(clean.lines, end + clean.text.startswith('"', end))
    if lead.lower().endswith("this "):
        return True
    if lead.endswith("\n") or not lead:
        return not (goes_on and (_IN_SENTENCE.search(lead) or goes_on[0][0] in " ,"))
    shouted = clean.text[start:end].isupper() and not lead.isupper()
    stands_out = shouted and not lead.endswith((" in ", " as "))
    return not goes_on and (stands_out or not _IN_SENTENCE.search(lead))


def _rank(name: str) -> int:
    """Both C and III are the third. A name with parts, such as 4.2, has no rank."""
    if name.isdecimal():
        return int(name)
    is_letter = len(name) == 1 and name not in "IV"
    return ord(name) - ord("@") if is_letter else ROMAN.get(name.lower(), 0)


def _plain(name: str) -> str:
    """Annex II may be cited as Annex 2."""
    return str(ROMAN[name.lower()]) if set(name) <= set("IVX") and name.lower() in ROMAN else name


def _missing(
    groups: Mapping[str, list[Citation]], titles: Mapping[str, str]
) -> Iterator[Candidate]:
    """Copies often come without their attachments, so it takes more than absence to convince."""
    whole = set(map(_plain, titles))
    families = whole | {_plain(name.partition(".")[0]) for name in titles}
    missing = [
        name
        for name in groups  # Exhibit A-1 may be a part of Exhibit A
        if _plain(name) not in families and _plain(name.partition(".")[0]) not in whole
    ]
    ranks, listed = {0, *map(_rank, [*titles, *groups])}, ", ".join([*titles][:_MOST_TITLES])
    furnished = len(titles) > 2 or bool(titles.keys() - groups.keys())
    for name in missing:
        first, rank = groups[name][0], _rank(name)
        near = ranks.intersection(range(rank - (1 if titles else _LEAP), rank))
        stray = rank > 0 and not near and len(groups[name]) < 3 and not first.items
        if titles:
            confidence = 0.9 if stray or (len(missing) == 1 and furnished) else 0.3
            detail = f"Those that the contract has or lists are {listed}."
        else:
            confidence = 0.85 if stray else 0.3
            detail = f"This copy has no {first.word} at all; it may have come without them."
        yield Candidate(
            "no-such-attachment",
            f"There is no {first.word.capitalize()} {first.number}",
            tuple(citation.where for citation in groups[name]),
            confidence,
            support(len(groups) - len(missing), 0 if stray else 2 * len(missing) - 2),
            detail,
        )


def _miscaptioned(
    group: list[Citation], title: str, titles: Mapping[str, str]
) -> Iterator[Candidate]:
    for citation in group:
        wanted = stems(citation.caption or "")
        if not wanted or wanted & stems(title) or len(titles) > _MOST_TITLES:
            continue
        if meant := [name for name, other in titles.items() if wanted <= stems(other[:60])]:
            yield Candidate(
                "wrong-clause",
                f'{citation.name} is not "{citation.caption}"',
                (citation.where,),
                0.9,
                1 / len(meant),
                f"{citation.word.capitalize()} {meant[0]} has that title.",
                Fix(citation.digits, meant[0]),
            )
