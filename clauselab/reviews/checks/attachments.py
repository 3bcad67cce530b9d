"""References to exhibits and schedules that the contract does not have."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from clauselab.reviews.checks.citations import Citation
from clauselab.reviews.checks.draft import Candidate, Draft, Fix, support
from clauselab.reviews.checks.glossary import Glossary
from clauselab.reviews.checks.outline import ATTACHMENTS, ROMAN
from clauselab.reviews.checks.words import stems

_IN_SENTENCE = re.compile(r"(?:\b(?:[a-z]+|IN|ON|AS|TO|OF|AND|See),?\s|\()\"?\Z")
_GOES_ON = re.compile(r"[,;)]|\.(?! [A-Z]{2})| (?!to\b)[a-z]")
_TITLE_BLOCK = 300
"""A filing's own "Exhibit 10.1" stands within this many characters of its start."""
_LEAP = 2


def check(draft: Draft, citations: Sequence[Citation], glossary: Glossary) -> Iterator[Candidate]:
    titles: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    cited: dict[str, dict[str, list[Citation]]] = defaultdict(lambda: defaultdict(list))
    for citation in citations:
        if citation.word not in ATTACHMENTS or _is_filing_label(citation):
            continue
        if _is_title(draft, citation) or draft.before(citation.where.start, 5).lower() == "this ":
            end = citation.digits.end
            titles[citation.word][_key(citation)] += draft.text[end : end + 120] + " "
        elif citation.owner in (None, "this") or glossary.names_contract(citation.owner or ""):
            cited[citation.word][_key(citation)].append(citation)
    for word, groups in cited.items():
        attached = titles[word]
        missing = [key for key in groups if not _among(key, attached)]
        for key in missing:
            yield _missing(groups[key], [*attached], [*groups], len(missing))
        for key in groups.keys() & attached.keys():
            yield from _miscaptioned(groups[key], attached)


def _key(citation: Citation) -> str:
    return citation.number.replace("-", ".")


def _is_filing_label(citation: Citation) -> bool:
    numbered = citation.word == "exhibit" and citation.number[0].isdigit()
    return numbered and (
        citation.where.start < _TITLE_BLOCK or citation.number[:3] in ("10.", "99.")
    )


def _is_title(draft: Draft, citation: Citation) -> bool:
    """Whether it heads the attachment, or lists it, as against citing it in a sentence."""
    start, end = citation.where.start, citation.digits.end
    lead = draft.lines[max(0, start - 20) : start]
    goes_on = _GOES_ON.match(draft.lines, end + draft.text.startswith('"', end))
    if lead.endswith("\n") or not lead:
        return not (goes_on and (_IN_SENTENCE.search(lead) or goes_on[0][0] in " ,"))
    shouted = (
        draft.text[start:end].isupper() and not goes_on and lead[-4:].strip() not in ("in", "as")
    )
    return not _IN_SENTENCE.search(lead) and not goes_on or shouted and not lead.isupper()


def _among(key: str, attached: dict[str, str]) -> bool:
    """Exhibit A-1 may be a part of Exhibit A, and Annex II may be cited as Annex 2."""
    first = key.partition(".")[0]
    same = {
        first,
        str(ROMAN.get(first.lower())),
        *(r.upper() for r, n in ROMAN.items() if str(n) == first),
    }
    return key in attached or any(
        o in same or (key == first == o.partition(".")[0]) for o in attached
    )


def _rank(key: str) -> int | None:
    return int(key) if key.isdecimal() else ord(key) - ord("@") if len(key) == 1 else None


def _missing(
    group: list[Citation], attached: list[str], cited: list[str], missing: int
) -> Candidate:
    """Copies often come without their attachments, so it takes more than absence to convince."""
    first = group[0]
    key, name = _key(first), f"{first.word.capitalize()} {first.number}"
    rank = (
        ROMAN.get(key.lower())
        if key in ("I", "V") or len(key) > 1 and key.isalpha()
        else _rank(key)
    )
    below = [r for other in {*attached, *cited} if (r := _rank(other)) and rank and r < rank]
    stray = bool(rank and rank - max(below, default=0) > _LEAP and len(group) < 3)
    if attached:
        confidence = 0.9 if stray or missing == 1 else 0.5
        detail = f"The {first.word}s that it has or lists are {', '.join(attached[:26])}."
    else:
        confidence = 0.85 if stray else 0.3
        detail = f"This copy has no {first.word} at all; it may have come without its attachments."
    consistency = support(len(cited) - missing, 0 if stray else 2 * missing - 2)
    where = tuple(citation.where for citation in group)
    return Candidate(
        "no-such-attachment", f"There is no {name}", where, confidence, consistency, detail
    )


def _miscaptioned(group: list[Citation], attached: dict[str, str]) -> Iterator[Candidate]:
    for citation in group:
        wanted = stems(citation.caption or "")
        if not wanted or wanted & stems(attached[_key(citation)]):
            continue
        if meant := [key for key, title in attached.items() if wanted <= stems(title[:60])]:
            yield Candidate(
                "wrong-clause",
                f'{citation.name} is not "{citation.caption}"',
                (citation.where,),
                0.9,
                1 / len(meant),
                f"{citation.word.capitalize()} {meant[0]} has that title.",
                Fix(citation.digits, meant[0]),
            )
