"""What each date and length of time in a clause on the contract's term is for.

"This Agreement runs for 3 years from 1 May 2020 and renews for 1 year unless either party gives 90
days' notice" has a term, a start, a renewal and a notice period, in whatever order it likes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from clauselab.clauses.values.dates import Date, read_dates
from clauselab.clauses.values.durations import Duration, Unit, read_durations
from clauselab.clauses.values.mention import Mention, cue
from clauselab.clauses.values.numbers import Gap, find_gaps
from clauselab.clauses.values.whole import RANGE, unread
from clauselab.documents.document import Document
from clauselab.documents.text import lower


class Role(Enum):
    START = auto()
    END = auto()
    DATE = auto()
    """A date that nothing marks as a start or an end."""
    DELAY = auto()
    """How long after something other than a stated date, such as signature, a start comes."""
    TERM = auto()
    RENEWAL = auto()
    NOTICE = auto()
    OTHER = auto()
    """Such as how long a duty outlives the contract, or the date of another document."""


@dataclass(frozen=True)
class Part:
    role: Role
    mention: Mention[Date | Duration | Gap]
    working: str | None = None
    """For a date that is counted from another, how."""


_FILLER = r"""(?: [\W\x5f] | \b (?: on | at | as | of | the | this | and | including
    | midnight | close | business | end_of | inclusive
    | [a-z]*day | be | is | shall | will | date | means? | automatically ) \b )*+ $"""
_STARTS = cue(  # "with effect from" 1 May
    rf"""\b (?: (?<!terminate_)(?<!terminates_)(?<!expire_)(?<!expires_) effect(?:ive)? | force
              | (?:commenc|begin|start)[a-z]* | from | purposes ) {_FILLER}"""
)
_ENDS = cue(  # "shall expire at 11:59 p.m. on" 1 May; "until the earlier of (a) ... or (b)" 1 May
    rf"""(?: \b (?: until | till | through | thru | to | later_than
                  | (?:end|expir|terminat|conclud|ceas)[a-z]* ) \b | \d_?[-–]
           | \b(?<!starts_)(?<!start_)(?<!begins_)(?<!begin_)(?<!commences_)(?<!commence_)
             between_ [^;]{{4,30}} \d,?_and
           | \bno_further_[^.;]{{0,30}}_after | \bnot_\w+_beyond )
    (?: [^.;]{{0,30}} \b(?: (?:earl|lat|soon)[a-z]+_(?:to_occur_)? | first_to_occur_ ) of\b
        (?: [^.]* (?:\bor|\band|\(\w+\)) )?
      | (?:_automatically)? ,?_ (?:at|without|unless|by_its) \b [^;]{{0,70}} _on
      | (?:_at)? _[\d:]+_?[ap]\.?m\.? (?:_\(\w+\))? | _effective | _on_or_before
      | _date_of_th(?:is|e)_\w+ | _\(\w+\) )? {_FILLER}"""
)
_NAMED_START = cue(
    r"""\W{0,3} \( (?:the_|this_|[^)]{0,40}")? (?:effective|commencement|start)_date"""
)
_NAMED_END = cue(r"""\W{0,3} \( [^)]{0,20} "(?:expir|terminat|end)""")  # (the "Expiry Date")
_OTHER_DOCUMENT = cue(  # "under that certain Lease dated" 1 May
    rf"""\b(?: (?:certain|pursuant_to|under|amends?|into_an?)_ (?:(?!this\b)[\w-]+_){{1,7}} dated
           | which_(?:was|became)_effective ) {_FILLER}"""
)
_OF_LEGISLATION = cue(  # "Directive 95/46/EC of" 24 October 1995; "the Act, in force on" 1 May
    r"""\b(?: directive | regulation | decision | council | commissioner | convention | gdpr
          | (?<!to_)(?<!shall_)(?<!will_) act | ordinance | statute )\b
    (?: (?! \b(?:this|agreement|contract|term|shall|will)\b | [a-z]{3}\._ ) [^;] ){0,90}
    \b(?: of | from | on | dated | effective | force | since ) $"""
)
_DEFINES_SOMETHING_ELSE = cue(  # '"CCPA" means the privacy law that took effect on' 1 January 2020
    r""""(?![^"]*(?:date|term|period|year|agreement|contract|day|time)) [^"]{2,40}"
    _(?:shall_)?means?\b (?: (?! \._ | \bmeans?\b | \bthis\b ) [^;] )*+ $"""
)
_ONLY_HOPED_FOR = cue(  # "Target Commencement Date:" 1 May
    rf"\b(?:target|estimated|anticipated|projected)_\w+_date {_FILLER}"
)
_OFFSET = cue(  # 30 days "after" 1 May
    r"""\W* (?:immediately_)? (?: (?P<later>after|following|from) | before | prior_to | preceding )
    \b (?:_the)? (?:_date_of)? _?"""
)
_THE_DATE_THAT_IS = cue(r"_?\b(?:an?|the)_(?:date|day)_(?:(?:that|which)_(?:is|falls)|falling)$")
_LASTS = cue(r"\b(?:remain|continu|be_in|(?:is|are)_in)\w*_[\w\ ]{0,25}(?:force|effect\w*)$")
_STARTS_AROUND = cue(r"\b(?:commence|begin|start)s?_(?:between|on_or_(?:after|before))(?:_the)?$")
_RELATIVE_DAY = cue(  # "the first day of the month after" 1 May
    r"""\b(?:the_)? (?:\w+_){0,2} (?:day|month|quarter)_(?:of_the_(?:\w+_){1,2})? (?:\w+ly_)?
    (?:after|following|before|preceding|prior_to)$"""
)

_NOTICE_FOLLOWS = cue(  # 90 days "' prior written notice"; 90 days "before the end"
    r"""\W* (?:s_)? (?: (?:(?:of|prior|advanced?|written|previous|express|termination)\W+)* noti[cf]
                      | (?:or_more_)? (?: prior | before | in_advance | preceding | ahead ) \b )"""
)
_NOTICE_LEADS = cue(  # "written notice of at least" 90 days; "Notice period:" 90 days
    r"""\bnoti[cf] (?: [^.;]* \b(?: least | (?:less|later|fewer|more)_than | within | minimum_of )
                     | \w* (?:_period|_date)? (?:_of|_is|_shall_be)? ) \W*$"""
)
_RENEWS = cue(
    r"renew | exten[ds] | success(?:ive|or) | additional | subsequent | \bfurther\b | \broll"
)
_RENEWAL_FOLLOWS = cue(r"\W* (?: renewal | extension | additional | successive | periods | terms )")
_FIRST_TERM = cue(  # "the initial term shall be" 3 years; "and shall extend for" 3 years
    r"""(?:initial|original|primary|first) (?: $ | \W+ (?:\w+_)? (?:term|period) \W*
                                               (?:of|shall|will|is|means|for)\b )
      | \bterm_of_th(?:is|e)_agreement_(?:shall|will)_(?:begin|commence|start)
      | \b(?:the_term|term_of_this_agreement)_(?:shall_be|will_be|is) (?:_for)? (?:_a_period_of)? $
      | (?:shall|will|and)_extends?_(?:for|until|from|over)_?(?!an?_(?:add|furth)|succ|add)
      | \bterm_extends $ | \b(?:lasts|runs)_for $"""
)
_ASIDE = cue(r"\b(?:unless|subject_to|except)\b [^,;]* (?:,|(?=\b(?:shall|will)\b)) | \([^)]*\)")
_OUTLIVES = cue(  # 2 years "after the date of termination"
    r"""\W* (?:period_)? (?:immediately_|ha(?:ve|s)_\w+ed_)?
    (?:after|following|from|of|beyond|since)_
    (?: (?!\b(?:unless|and|until|subject|or|provided|hereof)\b) [^.;,(] ){0,45}?
    \b(?: terminat | expir | cessation | end_of | employment | notice )"""
)
_FROM_OWN_DATE = cue(  # 2 years "from the date hereof"
    r"(?:from|after|following)_the_(?: date_(?:hereof|of_this) | effective_date(?!_of_term) )"
)
_EARLIEST_NOTICE = cue(r"\bnot?_(?:more|earlier|sooner)_than$")  # "no more than" 120 days before
_NO_TERM_LEADS = cue(  # "during the term and for" 2 years; "within" 30 days
    r"""(?: \b(?:every|per|once|such|said) | \bsurvive\b [^.;]* terminat [^.;]*
          | \b(?:during|throughout|while)\b [^.;]*
            \band_(?:thereafter_)?for (?:_a_period_of)? ) \W*$"""
)
_UNIT = cue(  # [***] "([***]) calendar days"
    r"\W* (?:\([^)]*\)\W*)? (?:calendar_|business_|contract_)? (?:day|week|month|year|anniv)(?!_of)"
)
_WANTS_LENGTH = cue(
    r"\b(?: (?:period|term|duration)s?_of | for | least | additional | successive )\W*$"
)
_PERIODIC = re.compile(
    r"""\b(?: (?P<year> year[\s-]+to[\s-]+year | annual(?:ly)?(?!\s+(?:fee|rate|basis\s+by))
                      | yearly | (?:each|every)\syear )
            | month[\s-]+to[\s-]+month | monthly(?!\s+(?:fee|rate)) )\b""",
    re.VERBOSE,
)


def find_parts(text: str, context: Document | None = None) -> list[Part]:
    """The dates and lengths of time in a clause, and the gaps where one belongs, in order.

    `context` is the whole contract, whose other dates may settle an ambiguous one.
    """
    dates: list[Mention[Date | Gap]] = [*read_dates(text, context)]
    lengths: list[Mention[Duration | Gap]] = [*read_durations(text)]
    for gap in find_gaps(text):
        if _stands_for_length(text, gap):
            lengths.append(gap)
        elif not any(gap.start < date.end and date.start < gap.end + 40 for date in dates):
            dates.append(gap)
    parts = [_date_part(text, date) for date in dates]
    previous = 0
    for length in sorted(lengths, key=lambda mention: mention.start):
        if offset := _offset_part(text, length, dates):
            parts = [*(part for part in parts if part.mention.end != offset.mention.end), offset]
        else:
            parts.append(Part(_length_role(text, length, length.start - previous), length))
        previous = previous if length.start - previous < 12 else length.end
    parts.sort(key=lambda part: (_opens_a_window(text, part), part.mention.start))
    return [*parts, *_periodic_renewals(text)]


def _date_part(text: str, date: Mention[Date | Gap]) -> Part:
    """A date that another day is only counted from is not itself the start or the end."""
    lead = lower(text[max(0, date.start - 70) : date.start]).replace("\n", " ")
    if relative := _RELATIVE_DAY.search(lead.rstrip()):
        start = date.start - len(lead) + relative.start()
        day = unread(text, start, date.end, "it is counted from another date")
        if (role := date_role(text, day)) in (Role.START, Role.END):
            return Part(role, day)
    if _STARTS_AROUND.search(date.before(text)):
        return Part(Role.START, unread(text, date.start, date.end, RANGE))
    return Part(date_role(text, date), date)


def _offset_part(
    text: str, length: Mention[Duration | Gap], dates: list[Mention[Date | Gap]]
) -> Part | None:
    """A start or an end that is set by a length of time: it "starts 30 days after" 1 May."""
    offset = _OFFSET.match(length.after(text))
    before = _THE_DATE_THAT_IS.sub("", length.before(text, 160))
    if not offset or _LASTS.search(before):
        return None
    starts = bool(_STARTS.search(before)) and not before.endswith("purposes")
    # "Effective two years from" 1 May says how long it lasts.
    if "from" in offset[0] and not re.search(r"commenc|begin|start|date", before[-25:]):
        starts = starts and "day" in str(length.value)
    date = next((date for date in dates if 0 <= date.start - length.end < 40), None)
    if not date or not _OFFSET.fullmatch(length.after(text, date.start - length.end)):
        is_near_the_end = re.search(r"expir|terminat|\bend\b", length.after(text, 45))
        return Part(Role.DELAY, length) if starts and not is_near_the_end else None
    if not starts and ("from" in offset[0] or not _ENDS.search(before)):
        return None
    role, later = Role.START if starts else Role.END, bool(offset["later"])
    if isinstance(length.value, Duration) and isinstance(date.value, Date):
        day = length.value.after(date.value) if later else length.value.before(date.value)
        if day:
            doubt = length.doubt or date.doubt or length.value.caveat
            working = f"{date.value} {'+' if later else '-'} {length.value}"
            return Part(role, Mention(day, length.start, date.end, doubt), working)
    if Gap.REDACTED in (length.value, date.value):
        return Part(role, Mention(Gap.REDACTED, length.start, date.end))
    return Part(role, unread(text, length.start, date.end, "the day could not be worked out"))


def _opens_a_window(text: str, part: Part) -> bool:
    """The earliest time for a notice is no deadline, so it comes after any period that is."""
    return part.role is Role.NOTICE and bool(_EARLIEST_NOTICE.search(part.mention.before(text)))


def _stands_for_length(text: str, gap: Mention[Gap]) -> bool:
    before, after = gap.before(text), gap.after(text)
    return bool(_UNIT.match(after) or _NOTICE_FOLLOWS.match(after) or _WANTS_LENGTH.search(before))


def date_role(text: str, date: Mention[object]) -> Role:
    before, after = date.before(text, 160), date.after(text)
    foreign = _OF_LEGISLATION, _OTHER_DOCUMENT, _DEFINES_SOMETHING_ELSE, _ONLY_HOPED_FOR
    if any(pattern.search(before) for pattern in foreign):
        return Role.OTHER
    if _NAMED_START.match(after) or _STARTS.search(before):
        return Role.START
    return Role.END if _NAMED_END.match(after) or _ENDS.search(before) else Role.DATE


def _length_role(text: str, length: Mention[object], reach: int) -> Role:
    """`reach` is the distance back to the last length of time, whose cues are not this one's."""
    before, after = length.before(text, min(reach, 200)), length.after(text)
    if _NOTICE_FOLLOWS.match(after) or _NOTICE_LEADS.search(before):
        return Role.NOTICE
    if before.endswith("within"):
        return Role.OTHER
    plain = _ASIDE.sub(" ", before)
    renews = max((match.start() for match in _RENEWS.finditer(plain)), default=-1)
    first = max((match.end() for match in _FIRST_TERM.finditer(plain)), default=-1)
    own_words = text[length.start : length.end].lower()
    if renews > first or _RENEWS.search(own_words) or _RENEWAL_FOLLOWS.match(after):
        return Role.RENEWAL
    if _FROM_OWN_DATE.match(after):
        return Role.TERM
    grace = re.search("hour|business|working", own_words) or (
        "day" in own_words and "notice" in before + after and first < 0
    )
    other = grace or _OUTLIVES.match(after) or _NO_TERM_LEADS.search(before)
    return Role.OTHER if other else Role.TERM


def _periodic_renewals(text: str) -> Iterator[Part]:
    """A renewal "from year to year". These come last, since a stated length says more."""
    plain = lower(text)
    for match in _PERIODIC.finditer(plain) if re.search("year|month|annual", plain) else ():
        period = Mention(Duration(1, Unit.YEAR if match["year"] else Unit.MONTH), *match.span())
        if re.search(
            r"renew|exten[ds]|continu|thereafter", period.before(text, 120) + period.after(text, 12)
        ):
            yield Part(Role.RENEWAL, period)
