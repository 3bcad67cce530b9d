"""What each date and length of time in a clause on the contract's term is for.

"This Agreement runs for 3 years from 1 May 2020 and renews for 1 year unless either party gives 90
days' notice" has a term, a start, a renewal and a notice period, and in any order they choose.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from clauselab.clauses.dates import Date, find_dates
from clauselab.clauses.durations import Duration, Unit, find_durations
from clauselab.clauses.mention import Mention, fold
from clauselab.clauses.numbers import Gap, find_gaps


class Role(Enum):
    START = auto()
    END = auto()
    DATE = auto()
    """A date that nothing marks as a start or an end."""
    TERM = auto()
    RENEWAL = auto()
    NOTICE = auto()
    OTHER = auto()
    """Such as the time for which a duty outlives the contract, or another document's date."""


def _cue(pattern: str) -> re.Pattern[str]:
    """A pattern for folded text."""
    return re.compile(pattern, re.VERBOSE)


_LEAD_IN = r"(?: \W | \b(?:on|at|as|of|the|this|and|including|midnight|close|business|[a-z]+day|be|is|shall|will)\b )*+ $"
_ENDS = _cue(  # "and shall expire at midnight on"
    rf"""(?: \b(?: until | till | through | thru | to | (?:end|expir|terminat|conclud|ceas)[a-z]* (?:\ date\W?(?:\ means?)?)? ) \b
          | \d\ ?[-–] )
        (?: [^.;]{{0,30}} \b(?:earl|lat)[a-z]+\ (?:to\ occur\ )?of \b (?:[^.;]* (?:\bor|\band|\(\w+\)))?
          | \ at\ [\d:]+ [^;]{{0,40}} \ on | \ automatically | \ \(\w+\) )? {_LEAD_IN}"""
)
_NAMED_END = _cue(r"""\W{0,3}\( [^)]{0,20} "(?:expir|terminat|end)""")  # (the "Expiry Date")
_STARTS = _cue(  # "with effect from"
    rf"\b(?: effect(?:ive)? | force | (?:commenc|begin|start)[a-z]* | from ) (?:\ date\W?(?:\ means?)?|\ for\ all\ purposes)? {_LEAD_IN}"
)
_NAMED_START = _cue(r"""\W{0,3}\( [^)]{0,40} (?:effective|commencement|start)\ date""")
_OTHER_DOCUMENT = _cue(  # "under that certain Lease dated"
    rf"\b(?:certain|pursuant\ to|under|amends?|into\ an?)\ (?:(?!this\b)[\w-]+\ ){{1,7}}dated {_LEAD_IN}"
)

_NOTICE_FOLLOWS = _cue(  # 90 days "' prior written notice"; 90 days "before the end"
    r"""[\W]*(?:s\ )? (?: (?:(?:of|prior|advance[d]?|written|previous|express|termination)\W+)* noti[cf]
        | (?:or\ more\ )? (?: prior | before | in\ advance | preceding | ahead ) \b )"""
)
_NOTICE_LEADS = _cue(  # "written notice of at least" 90 days
    r"\bnoti[cf] (?: [^.;]* \b(?:least|(?:less|later|fewer|more)\ than|within|minimum\ of) | \w*(?:\ period)?(?:\ of|\ is|\ shall\ be|:)? ) \W*$"
)
_RENEWS = _cue(r"renew|exten[ds]|successive|additional|subsequent|\bfurther\b|roll|thereafter\ for")
_FIRST_TERM = _cue(
    r"(?:initial|original|primary|first)\W+(?:\w+\ )?(?:term|period)\W*(?:of|shall|will|is|means|for)\b|(?:initial|original|first)$|(?:shall|will|and)\ extends?\ (?:for|until|from)"
)
_EXCEPTION = _cue(r"\b(?:unless|subject\ to|except)\b[^,;]*(?:,|(?=\b(?:shall|will)\b))|\([^)]*\)")
_OUTLIVES = _cue(  # 2 years "after the date of termination"
    r"""\W*(?:period\ )?(?:immediately\ )?(?:after|following|from|of|beyond)\ (?:(?!\b(?:unless|and|until|subject|or)\b)[^.;,]){0,45}?
        \b(?:terminat|expir|cessation|end\ of|employment)"""
)
_OTHER_LEADS = _cue(
    r"(?:\bwithin|\band\ (?:thereafter\ )?for(?:\ a\ period\ of)?\W*$(?<!x)|\bsurvive\b[^.;]*terminat[^.;]*|\bevery|\bper|\bonce)\W*$"
)
_UNIT = _cue(
    r"\W*(?:\([^)]*\)\W*)?(?:calendar\ |business\ |contract\ )?(?:day|week|month|year|anniversary)(?!\ of)"
)
_WANTS_LENGTH = _cue(
    r"\b(?:(?:period|term|duration)s?\ of|for|be|least|than|additional|successive)\W*$"
)
_PERIODIC = re.compile(
    r"\b(?:(?P<year>year[\s-]+to[\s-]+year|annual(?:ly)?|yearly)|month[\s-]+to[\s-]+month|monthly)\b",
    re.IGNORECASE,
)
_ENDLESS = _cue(
    r"""perpetu | indefinite | in\ ?definite | (?:unlimited|indeterminate|undetermined)\ (?:period|term|duration|time)
      | \b(?:until|unless)\b [^.;]{0,40} \b(?:terminated|cancell?ed|terminates|gives\ [^.;]{0,30}notice) | (?:end|terminate)\ when\ terminated
      | until\ (?:its\ )?termination\ (?:as|in|by|pursuant|under) | no\ fixed\ (?:term|end)"""
)
_UNTIL_EVENT = _cue(
    r"\b(?:until|through|expire|for\ (?:the|an?|so|as))\b(?!\ [^.;]{0,40}\b(?:terminated|cancell?ed|terminates|gives)|\ (?:its\ )?termination|\ an?\ (?:indef|unlim|indet|undet|perp))"
)

_OWN_START = r"""(?: (?:effective|commencement|start(?:ing)?|agreement|execution|signing|signature|contract|such|that|said|this)\ date
    | date\ (?:hereof|first|above|set|written|stated|last|(?:and|&)\ year|of\ (?:this|the\ agreement|its|last|the\ last|sign|exec|commence))
    | day\ and\ year | date\W*$ | (?:its\ |the\ |full\ )?(?:execution|sign(?:ing|ature)|commencement) | coming\ into )"""
_OWN_DAY = _cue(_OWN_START + r"|\b(?:signed|executed|signatures?|immediately)\b")
_COUNTED_FROM = _cue(  # 5 years "following the" launch
    r"""\W*(?:(?:period|term)\W*)?(?:\([^)]*\)\W*)?
        (?:from|after|following|of|(?:commencing|beginning|starting)(?:\ (?:on|upon|from|with|as\ of))?)\ (?:and\ after\ )?(?:the\ )?(?P<event>.*)"""
)
_BEGINS_ON = _cue(
    r"\b(?:commenc|begin|start)(?:e|es|s|ing|ning)?\ (?:on|upon|with|from|as\ of)\ (?:the\ )?(?P<event>.*)"
)


@dataclass(frozen=True)
class Part:
    role: Role
    mention: Mention[Date | Duration | Gap]


def find_parts(text: str, context: str = "") -> list[Part]:
    """The dates and lengths of time in a clause, and the gaps where one belongs, in order."""
    dates = find_dates(text, context)
    parts = [Part(_date_role(text, date), date) for date in dates]
    lengths: list[Mention[Duration | Gap]] = [*find_durations(text)]
    for gap in find_gaps(text):
        before, after = gap.before(text), gap.after(text)
        if any(gap.start < date.end and date.start < gap.end + 40 for date in dates):
            continue
        if _UNIT.match(after) or _NOTICE_FOLLOWS.match(after) or _WANTS_LENGTH.search(before):
            unit = re.match(r"\W*(?:day|week|month|year)s?", text[gap.end :][:20], re.IGNORECASE)
            lengths.append(Mention(gap.value, gap.start, gap.end + (unit.end() if unit else 0)))
        else:
            parts.append(Part(_date_role(text, gap), gap))
    previous = 0
    for length in sorted(lengths, key=lambda mention: mention.start):
        parts.append(Part(_length_role(text, length, length.start - previous), length))
        previous = length.end
    for match in _PERIODIC.finditer(text):
        period = Mention(Duration(1, Unit.YEAR if match["year"] else Unit.MONTH), *match.span())
        if re.search(r"renew|exten[ds]|continu|thereafter", period.before(text, 120)):
            parts.append(Part(Role.RENEWAL, period))
    return sorted(parts, key=lambda part: part.mention.start)


def is_endless(text: str) -> bool:
    """Whether a clause has the contract run for ever, or until a party ends it."""
    folded = fold(text)
    if re.search(r"perpetu|indefinite", folded):
        return True
    return bool(_ENDLESS.search(folded)) and not _UNTIL_EVENT.search(folded)


def starts_on_own_date(text: str) -> bool:
    """Whether a clause with no date in it starts the contract on the day it is dated or signed."""
    return bool(_OWN_DAY.search(re.sub(r"\([^)]*\)|^\W*effective date", "", fold(text))))


def runs_from_start(text: str, term: Mention[object]) -> bool:
    """Whether a term is counted from the contract's start, and not from an event such as a launch."""
    anchor = _COUNTED_FROM.match(term.after(text, 120)) or _BEGINS_ON.search(fold(text))
    return not anchor or bool(
        _OWN_DAY.search(anchor["event"][:70]) or find_dates(anchor["event"][:40])
    )


def _date_role(text: str, date: Mention[object]) -> Role:
    before, after = date.before(text, 160), date.after(text)
    before = (
        re.sub(r"(?:\b(?:the|this|day|of)\b|[\W_])*$(?<!\d -)(?<!\d –)", "", before)
        if before.endswith("of")
        else before
    )
    if _NAMED_START.match(after) or _STARTS.search(before[-60:]):
        return Role.START
    if _NAMED_END.match(after) or _ENDS.search(before):
        return Role.END
    return Role.OTHER if _OTHER_DOCUMENT.search(before) else Role.DATE


def _length_role(text: str, length: Mention[object], reach: int) -> Role:
    """`reach` is the distance back to the last length of time, whose cues are not this one's."""
    before, after = length.before(text, min(reach, 200)), length.after(text)
    if _NOTICE_FOLLOWS.match(after) or _NOTICE_LEADS.search(before):
        return Role.NOTICE
    if _OUTLIVES.match(after) and not _RENEWS.search(before[-40:]):
        return Role.OTHER
    plain = _EXCEPTION.sub(" ", before)
    renews = max((match.start() for match in _RENEWS.finditer(plain)), default=-1)
    if renews > max((match.end() - 1 for match in _FIRST_TERM.finditer(plain)), default=-1):
        return Role.RENEWAL
    if re.match(r"\W*(?:renewal|extension|additional|successive)", after):
        return Role.RENEWAL
    return Role.OTHER if _OTHER_LEADS.search(before) else Role.TERM
