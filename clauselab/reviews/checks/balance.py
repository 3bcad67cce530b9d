"""Risk that falls on one side: an indemnity or a limit of liability that runs one way."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clauselab.clauses.values.caps import find_cap
from clauselab.documents.clean import Candidate, CleanText, Stretch

_INDEMNIFIES = re.compile(  # shall, at its own cost, defend
    r"""\b(?: shall | will | must | agrees?(?:\ to)? | undertakes?\ to | hereby )\b
    (?!\ not|\ have\ no) (?: (?!\bbe\b) [^.;] ){0,90}?
    \b(?: indemnif(?:y|ies) | defend | hold\b [^.;]{0,80}? harmless )""",
    re.VERBOSE,
)
_LIMITS = re.compile(  # in no event shall Acme be liable; Acme's total liability shall not exceed
    r"""\b(?:no\ event|no\ circumstances?),?\ (?:shall|will)\ (?P<inverted>[^.;]{2,90}?)
      (?: \ be\ liable | 's?\ [a-z\ ,]{0,40}liability )
    | \b(?P<owner>[\w-]++) 's?\ (?:(?:total|aggregate|maximum|entire|cumulative|and),?\ ){0,4}
      liability\b [^.;]{0,300}? \b(?:exceed|limited\ to|more\ than)
    | \bliability\ of\ (?P<of>[^.;]{2,40}?)\ (?:under|for|to|arising|shall|will)\b
      [^.;]{0,300}? \b(?:exceed|limited\ to)""",
    re.VERBOSE,
)
_MUTUAL = re.compile(
    r"\b(?:each|either|neither|both|mutual\w*|parties|party|one another|indemnitor)\b"
)
_EXCEPTS = re.compile(r"\b(?:except|excluding|other than|not apply|not limit|nothing in)\b")
_NAME = re.compile(r"\b[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,3}|\b(?:you|we)\b")
_WHOLE_NAME = re.compile(r"\b(?:[A-Z][a-z]+ ){1,3}[A-Z][a-z]+\Z")
_NO_NAME = re.compile(
    r"""(?: (?: the | in | if | no | event | subject | except | to | section | agreement | term
              | during | this | and | or | any | its | shall | will ) \b\ ? )+""",
    re.VERBOSE | re.IGNORECASE,
)


class Promise(NamedTuple):
    sentence: Stretch
    party: str | None
    """None where it binds both."""


def check(draft: CleanText) -> Iterator[Candidate]:
    indemnities, limits = list(_indemnities(draft)), list(_limits(draft))
    mutual = draft.sentences_with(["indemnifying party", "indemnitor", "mutual indemni"])
    worded = any("indemn" in draft[promise.sentence].lower() for promise in indemnities)
    if worded and not mutual and (party := _only_party(indemnities)):
        capped = _is_capped(draft, party, limits)
        yield Candidate(
            "one-way-indemnity" if capped else "uncapped-one-way-indemnity",
            f"Only {party} gives an indemnity" + ("" if capped else ", and nothing caps it"),
            tuple(promise.sentence for promise in indemnities[:5]),
            0.6 if capped else 0.85,
            1.0 if draft.document.complete else 0.0,
            party=party,
        )
    if party := _only_party(limits):
        yield Candidate(
            "one-way-limit",
            f"Only {party}'s liability is limited",
            tuple(promise.sentence for promise in limits[:5]),
            0.75,
            0.0 if _mutual_waiver(draft) else 1.0,
            party=party,
        )


def _mutual_waiver(draft: CleanText) -> bool:
    return any(
        "liab" in draft.lower[s.start : s.end] for s in draft.sentences_with(["neither party"])
    )


def _only_party(promises: list[Promise]) -> str | None:
    parties = {promise.party and promise.party.lower().split()[-1] for promise in promises}
    return promises[0].party if len(parties) == 1 else None


def subject(words: str) -> str | None:
    """The party that the words before a verb name; None for both, or where none is named."""
    words = re.sub(r"\([^()]*\)|, (?:at|on|for) [^,]*,", "", words)
    clause = re.split(r"[,;:] (?=\S)", words.rstrip(", "))[-1]
    names = [n for name in _NAME.findall(clause) if (n := _without_openers(name))]
    return names[0] if names and not _MUTUAL.search(clause.lower()) else None


def _without_openers(name: str) -> str:
    opener = _NO_NAME.match(name)
    return name[opener.end() :] if opener else name


def _indemnities(draft: CleanText) -> Iterator[Promise]:
    for sentence in draft.sentences_with(["indemnif", "harmless", "defend"]):
        for match in _INDEMNIFIES.finditer(draft.lower, *sentence):
            lead = draft.text[max(sentence.start, match.start() - 200) : match.start()]
            yield Promise(sentence, subject(lead))


def _limits(draft: CleanText) -> Iterator[Promise]:
    for sentence in draft.sentences_with(["liab"]):
        for match in _LIMITS.finditer(draft.lower, *sentence):
            words = draft.text[slice(*match.span(match.lastgroup or 0))]
            if match["owner"]:  # all of "Acme Widgets's"
                name = _WHOLE_NAME.search(draft.before(match.end("owner"), 50))
                words = name[0] if name else words
            shared = re.search(r"\bor (?!its|any|their)", words.lower())
            yield Promise(sentence, None if shared else subject(words.partition(",")[0]))


def _is_capped(draft: CleanText, party: str, limits: list[Promise]) -> bool:
    """Whether a ceiling covers the party, and makes no exception for indemnities."""
    own = [p.sentence for p in limits if not p.party or p.party.lower() == party.lower()]
    if not any(
        find_cap(draft[sentence]) or "cap" in draft[sentence].lower() for sentence in own[:10]
    ):
        return False
    near = (draft.lower[max(0, start - 400) : end + 600] for start, end in own[:10])
    return not any(_EXCEPTS.search(s) and "indemni" in s for text in near for s in text.split(". "))
