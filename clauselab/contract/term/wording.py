"""How a clause ties the contract's life to something other than a date: an event, or nothing."""

import re

from clauselab.clauses.values.dates import Date, find_dates, read_dates
from clauselab.clauses.values.durations import find_forever
from clauselab.clauses.values.mention import Mention, cue
from clauselab.contract.fields import find_fields
from clauselab.documents.document import Document
from clauselab.documents.text import fold

_OWN_START = cue(  # "the date first written above"; "its execution"; "the Effective Date"
    r"""(?:and_(?:after|including)_)? (?:(?:the|its|this|such|that|said|being)_)? \W*
    (?: (?:\w+_)? (?:effective|commencement|start|agreement|execution|signing|signature)_date
      | date (?: \W*$ | \W*[(.,;] | _(?: and | & | unless | until | hereof | first | last | above
                                       | below | set | written | stated | shown | indicated | noted
                                       | appearing | \w+_(?:above|in_the_preamble)
                                       | (?:(?:it|this_\w+)_is_(?:\w+_)?)? (?:sign|execut)ed ) )
      | (?:date|day|completion|later|last)_(?:of|on_which|that)\b [^,;]{0,45}?
        \b(?: sign | execut | (?:this|the)_(?:agreement|contract|letter) | commencement\b(?!_of) )
      | (?:(?:full|mutual|last|final|due)_)?
        (?: execution | sign(?:ing|ature|ed) | (?:commencement|start)\b(?!_of) )
      | date_(?: of_effectiveness | (?:it|this_\w+)_(?:becomes_effective|takes_effect) )
      | first_day_of_the_term | entry_into_force | which\b
      | above_date | today | day_and_year | agreement\b | letter\b | coming_into | hereof )"""
)
_BEGINS = cue(  # "shall become effective upon" the Closing; '"Effective Date" means' the Closing
    r"""(?: \b(?:commenc|begin|start|effect)(?:e|es|s|ing|ning|ive)? _(?:only_)?
            (?: on | upon | from | with | as_of | as_from | after | following )
          | effective_date\W* (?: means | shall_mean | (?:shall|will)_be | is | has_the_meaning_of )
        ) _(?P<event>.+)"""
)
_CONTRACT_BEGINS = cue(  # "This Agreement starts when" the site is ready; "Start Date:" TBD
    r"""(?: \b(?: th(?:is|e)_(?:[\w-]+_){0,2}? (?:agreement|contract|term|order|addendum|lease)
              | it )
            (?:_of_this_\w+|_hereof)? ,?_ (?:(?:shall|will)_)? (?:only_)?
            (?: (?:commence|begin|start)s? | (?:takes?|comes?_into|enters?_into)_(?:effect|force)
              | (?:is|be|becomes?)_effective (?!_(?:for|until|through|during|and|unless|in)\b) )
            \b (?!_(?:for|until|and)\b)
          | \b(?:effective|start|commencement)_date"?_? [:|] (?:_means)? )
    (?:_only)? (?:_(?:on|upon|from|with|as_of|as_from|at|when|once|after|following)\b)?
    _(?P<event>.+)"""
)
_AT_SIGNING = cue(  # "both parties have signed" it; "immediately"
    r"""(?:(?!\b(?:days?|weeks?|months?|years?)_(?:after|following|from|of)\b)[^,;.]){0,70}?
    \b(?:sign(?:s|ed|ing|atures?)?|execut(?:es?|ed|ion))\b
    (?!_of_(?!th(?:is|e)_(?:agreement|contract|last)|both|all))
    | immediately\b (?!_(?:after|following|upon|on))"""
)
_COUNTED_FROM = cue(  # 5 years "following" the launch
    r"""\W* (?:(?:period|term)\W*)? (?:\([^)]*\)\W*)?
    (?: (?:commencing|beginning|starting) (?:_(?:on|upon|from|with|as_of|after|for))?
      | from | after | following | of | as_of | as_from ) _(?P<event>.+)"""
)
_NAMED_DATE = re.compile(r"\b(?:[A-Z][\w-]*\s+){1,3}Date\b")  # Launch Date

_UNTIL_ENDED = cue(  # "until terminated by either party"
    r"""\b(?!(?<=or_)until_earlier) until\b
      (?: (?!\b(?:earl\w+_(?:of|to)|lat|expir|until|(?<!this_)agreement)) [^.;] ){0,40}
      \b(?: terminate[ds] | cancell?ed | to_terminate
          | (?:gives|informs|notifies|provides)\b [^.;]{0,90} notice )
    | (?:end|terminate)_when_terminated | until_(?:its_)?termination_(?:as|in|by|pursuant|under)"""
)
_ONLY_TERMINABLE = cue(  # "shall remain in force unless terminated under Section 9"
    r"\b(?:continue|remain|govern)\b [^.;]{0,80} \bunless_(?:\w+_)?(?:terminated|cancell?ed)"
)
_AFTERWARDS = cue(r"(?<=[.;]_)thereafter\b | \b(?:after|following)_the_initial\b")
_BOUNDED = cue(
    r"""\b(?: until | through | expir\w+ | ends? | (?<!and_)years? | months? | term(?!_of_this)
          | for(?!_(?:any|cause|convenience)) | earlier | sooner )\b"""
)
_ENDS_ON_NOTICE = cue(  # "This Agreement may be terminated by either party on notice"
    r"""\b(?: (?:agreement|contract|appointment|it|and)_
              (?: may_be_terminated | (?:shall|will)_(?:terminate|end) )
            | may_terminate_th | until_the_earli )
    .{0,300} \b(?: (?<!without_)notice | right_to_terminate )"""
)
_FOR_CAUSE = cue(r"breach | default | bankrupt | insolven | anniversary")
_OTHER_END = cue(r"\b(?P<which>earli|soon|lat|long)e(?:r|st)_(?:to_occur_)?of\b")
_DAY_BEFORE = cue(r"\bday_(?:immediately_)?(?:before|preceding|prior_to)_the$")
_FROM_ITS_DATE = cue(
    r"(?:\w+_)? (?:from|after|following|of)_the_date_(?:hereof|of_this_(?:agreement|contract))"
)
_LAST_SIGNATURE = cue(r"\b(?:last|lat+er|latest)\b [^.;]{0,60} \b(?:sign|execut)")
_YEAR_END = cue(r"(?:end|last_day)_of_(?:the_(?:then[-\ ])?current|that|the_same)_calendar_year")

_LASTS = r"""[^.;]*? \b
    (?: (?:shall|will|to|and)_(?:\w+ly_)?
        (?: terminate | expire | continue | remain | end | last | lapse | cease | survive | extend
          | run | be_(?: in_(?:full|effect|force) | valid | effective | for | binding
                       | of_no ) )
      | terminates | expires? | continues | remains | lasts | ends
      | (?:is|are)_(?:valid|effective|in_effect) ) \b"""
_CONTRACT_LASTS = cue(  # "This Agreement shall terminate"; "The term of this NDA is"; "Term:"
    rf"""\b(?: th(?:is|e)_(?:[\w-]+_){{0,2}}? (?:agreement|nda|letter|undertaking|contract)
           | these_(?:\w+_)?terms ) {_LASTS}
    | \b(?:term|duration)_of_this_(?:[\w-]+_){{1,3}}? (?:shall|will|is|during_which)\b
    | \bha(?:ve|s)_a_term_of | \b(?:term|contract_period)"?_?(?: : | is_ | shall_mean | means )
    | ^\W*(?:(?:initial|nda|agreement|contract)_)? (?:term|duration)_?
      (?: [:|] | is_ | (?:shall|will)_be_ | means_ )"""
)
_DUTIES_LAST = cue(  # "The obligations hereunder will remain in force"
    rf"\b(?:obligations?|undertakings|duties|duty|restrictions|hereunder|herein)\b {_LASTS}"
)
_KEEPS_SECRET = cue(r"in_(?:strict\w*_)?confidence | (?:keep|kept|hold|treat)\b[^.;]*confidential")
_RESTRAINT = cue(
    r"solicit|compet|standstill|\bhire\b|\bemploy(?:ment)?\b|warrant|subscription_term|insur|\baudit"
)


def starts_on_event(text: str) -> bool:
    """Whether a clause starts the contract on an event, such as a closing, and not on its date."""
    begins = _BEGINS.search(re.sub(r"\([^()]*\)", "", fold(text)))
    return bool(begins and _is_event(begins["event"]))


def starts_otherwise(text: str) -> bool:
    """Whether a clause says that the contract itself starts at some time other than its date."""
    begins = _CONTRACT_BEGINS.search(re.sub(r" ?\([^()]*\)", "", fold(text)))
    return bool(begins and _is_event(begins["event"]) and not _AT_SIGNING.match(begins["event"]))


def delayed_from(text: str, delay: Mention[object]) -> str | None:
    """What a start comes some time after, if that is the contract's own date, signing or start."""
    event = counted_from(text, delay)
    if not event or (_is_event(event) and not _AT_SIGNING.match(event)):
        return None
    return re.split(r"[,;.]| and ", event)[0]


def runs_from_event(text: str, term: Mention[object]) -> bool:
    """Whether a term is counted from an event, such as a launch, and not from the start."""
    event = counted_from(text, term)
    return _is_event(event) if event else starts_on_event(text)


def counted_from(text: str, length: Mention[object]) -> str | None:
    """The words that say when a length of time begins, where they follow it."""
    counted = _COUNTED_FROM.match(length.after(text, 120))
    return counted["event"] if counted else None


def defined_start(text: str, term: Mention[object], document: Document) -> Mention[Date] | None:
    """The date that the contract gives to the "Launch Date", or the like, that a term runs from."""
    named = _NAMED_DATE.search(text, term.end, term.end + 90)
    if not named or not _COUNTED_FROM.match(term.after(text, named.end() - term.end)):
        return None
    name, contract = named[0], document.body
    for field in find_fields(document, name):  # "Launch Date" means 1 May 2020
        for date in find_dates(contract[field.value_start : field.end], document):
            if date.start < 6:
                return date.moved(field.value_start)
    for at in (use.start for use in document.find(name, 3)):  # 1 May 2020 (the "Launch Date")
        start = max(0, at - 60)
        for date in (d.moved(start) for d in find_dates(contract[start:at], document)):
            if re.fullmatch(r'\W*\((?:the\s+)?["“]', contract[date.end : at]):
                return date
    return None


def is_endless(text: str) -> bool:
    """Whether a clause has the contract run for ever, or until a party ends it."""
    folded = fold(text)
    unbounded = _ONLY_TERMINABLE.search(folded) and not _BOUNDED.search(folded)
    return bool(unbounded or _UNTIL_ENDED.search(folded) or find_forever(folded))


def has_no_first_term(text: str) -> bool:
    """Whether a clause is endless from the start, and not only "after the Initial Term"."""
    return is_endless(_AFTERWARDS.split(fold(text))[0])


def ends_on_notice(text: str) -> bool:
    """Whether a clause lets a party end the contract by notice alone, and sets no other end."""
    return bool(_ENDS_ON_NOTICE.search(fold(text))) and not _FOR_CAUSE.search(fold(text))


def other_end(text: str, end: Mention[object]) -> str | None:
    """A doubt about an end that is only one of two, as in "the later of 1 May and delivery"."""
    other = _OTHER_END.search(end.before(text, 250).rpartition(". ")[2])
    when = other and ("later" if other["which"] in ("lat", "long") else "earlier")
    return when and f"the clause gives another end too, and the {when} one applies"


def ends_the_day_before(text: str, term: Mention[object]) -> bool:
    """Whether a term ends on "the day before the" anniversary."""
    return bool(_DAY_BEFORE.search(term.before(text)))


def runs_from_its_date(text: str, term: Mention[object]) -> bool:
    """Whether a term is counted from the date that the contract bears, whenever it starts."""
    return bool(_FROM_ITS_DATE.match(term.after(text)))


def starts_on_last_signature(text: str) -> bool:
    return bool(_LAST_SIGNATURE.search(fold(text)))


def ends_with_the_year(text: str) -> bool:
    """Whether a clause ends the contract with the calendar year in which it starts."""
    return bool(_YEAR_END.search(fold(text)))


def is_contracts_life(text: str, length: Mention[object]) -> bool:
    """Whether a length of time is how long the contract itself will last."""
    before = length.before(text, 600) + " "
    return bool(_CONTRACT_LASTS.search(before)) and not _RESTRAINT.search(before[-200:])


def is_secrecys_life(text: str, length: Mention[object]) -> bool:
    """Whether a length of time is how long the duties under an NDA will last."""
    lasts = _DUTIES_LAST.search(length.before(text, 600)) or (
        _KEEPS_SECRET.search(fold(text))
        and re.search(r"\bfor(?: a period of)?$", length.before(text))
    )
    return bool(lasts) and not _RESTRAINT.search(fold(text))


def _is_event(words: str) -> bool:
    return not (_OWN_START.match(words) or any(date.start < 12 for date in read_dates(words[:80])))
