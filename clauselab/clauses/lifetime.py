"""How a clause ties the contract's life to something other than a date: an event, or nothing."""

import re

from clauselab.clauses.dates import Date, find_dates
from clauselab.clauses.mention import Mention, cue, fold

_OWN_START = cue(  # "the date first written above"; "its execution"; "the Effective Date"
    r"""(?:and_after_)? (?:(?:the|its|this|such|that|said)_)? \W*
    (?: (?:(?:effective|commencement|start(?:ing)?|agreement|execution|signing|signature|contract)_)?
        date (?: \W*$ | \W*[(.,;] | _(?:and|&|unless|until|hereof|first|last|above|below|set|written|stated|signed) )
      | (?:\w+_)? (?:effective|commencement|start|agreement)_date | day_and_year | agreement\b | letter\b
      | (?:(?:effective_)?date|day|completion|later|last)_(?:of|on_which|that)\b [^,;]{0,45}?
        \b(?: sign | execut | (?:this|the)_(?:agreement|contract|letter) | commencement\b(?!_of) )
      | (?:(?:full|mutual|last|final)_)? (?: execution | sign(?:ing|ature) | commencement\b(?!_of) )
      | coming_into | hereof )"""
)
_FROM = r"(?:on|upon|from|with|as_of|as_from|after|following)_"
_BEGINS = cue(  # "shall become effective upon" the Closing; '"Effective Date" means' the Closing
    rf"""(?: \b(?:commenc|begin|start|effect)(?:e|es|s|ing|ning|ive)? _(?:only_)? {_FROM}
           | effective_date\W*(?:means|shall_mean|(?:shall|will)_be|is|has_the_meaning_of)_ )(?P<event>.+)"""
)
_COUNTED_FROM = cue(  # 5 years "following" the launch
    rf"""\W* (?:(?:period|term)\W*)? (?:\([^)]*\)\W*)?
    (?: (?:(?:commencing|beginning|starting)_)? (?!on_|upon_|with_) {_FROM}
      | (?:commencing|beginning|starting)_(?:{_FROM})? | of_ ) (?P<event>.+)"""
)
_ENDLESS = cue(  # "until terminated by either party"; "for an indefinite period"
    r"""perpetu | indefinite | no_fixed_(?:term|end)
    | (?:unlimited|indeterminate|undetermined)_(?:period|term|duration|time)
    | \buntil\b (?:(?!\b(?:earl|lat|expir))[^.;]){0,40}
      \b(?: terminated | cancell?ed | terminates | (?:gives|informs|notifies|provides)\b [^.;]{0,90} notice )
    | (?:end|terminate)_when_terminated | until_(?:its_)?termination_(?:as|in|by|pursuant|under)"""
)
_ONLY_TERMINABLE = cue(  # "shall remain in force unless terminated under Section 9"
    r"\b(?:continue|remain|govern)\b [^.;]{0,80} \bunless_(?:\w+_)?(?:terminated|cancell?ed)"
)
_ENDS_ON_NOTICE = cue(  # "may be terminated by either party on notice"
    r"""(?: \b(?:agreement|contract|appointment|it)_(?:may_be_terminated|(?:shall|will)_(?:terminate|end))
          | \bmay_terminate_th | \buntil_the_earli ) \b .* \bnotice"""
)
_NAMED_DATE = re.compile(r"\b(?:[A-Z][\w-]*\s+){1,3}Date\b")  # Launch Date
_BOUNDED = cue(
    r"\b(?: until | through | expir\w+ | ends? | years? | months? | term | for | earlier | sooner )\b"
)
_ITSELF = r"""(?: (?:this|the)_(?:[\w-]+_){0,2}?(?:agreement|nda|letter|undertaking|contract)
    | \b(?:obligations?|undertakings|duties|restrictions)\b | \bhereunder | \bherein )"""
_LASTS = cue(  # "This Agreement shall terminate"; "The obligations hereunder will remain in force"
    rf"""{_ITSELF} [^.;]*?
        \b(?: (?:shall|will|to|and)_(?:\w+ly_)? (?: terminate | expire | continue | remain | end | last | lapse
                  | cease | survive | extend | run | apply | be_(?:in_(?:full|eff|force)|valid|effective|binding|of_no) )
            | terminates | expires | continues | remains | lasts | ends | (?:is|are)_(?:valid|effective|in_effect) )\b
    | \b(?:term|duration)_of_this_(?:[\w-]+_){{1,3}}?(?:shall|will|is|during_which)\b | \bhave_a_term_of
    | ^\W*(?:[\w-]+_){{0,2}}(?:term|duration)(?:_of_[\w_-]{{1,25}})?_?(?:[:|]|is_|(?:shall|will)_be_|means_)"""
)
_RESTRAINT = cue(
    r"solicit | compet | standstill | \bhire\b | \bemploy | warrant | insur | \baudit | indemn"
)


def starts_on_event(text: str) -> bool:
    """Whether a clause starts the contract on an event, such as a closing, and not on its date."""
    begins = _BEGINS.search(re.sub(r"\([^)]*\)", "", fold(text)))
    return bool(begins and _is_event(begins["event"]))


def runs_from_event(text: str, term: Mention[object]) -> bool:
    """Whether a term is counted from an event, such as a launch, and not from the start."""
    counted = _COUNTED_FROM.match(term.after(text, 120))
    return _is_event(counted["event"]) if counted else starts_on_event(text)


def is_endless(text: str) -> bool:
    """Whether a clause has the contract run for ever, or until a party ends it."""
    folded = fold(text)
    return bool(
        _ENDLESS.search(folded) or (_ONLY_TERMINABLE.search(folded) and not _BOUNDED.search(folded))
    )


def ends_on_notice(text: str) -> bool:
    """Whether a clause lets a party end the contract by notice."""
    return bool(_ENDS_ON_NOTICE.search(fold(text)))


def defined_start(text: str, term: Mention[object], contract: str) -> Mention[Date] | None:
    """The date that the contract gives to the "Launch Date", or the like, that a term runs from."""
    named = _NAMED_DATE.search(text, term.end, term.end + 90)
    if not named:
        return None
    name = r"\s+".join(map(re.escape, named[0].split()))
    definition = re.search(rf'{name}[.,]?["”:]', contract)
    if not definition:
        return None
    start = max(0, definition.start() - 50)
    near = contract[start : definition.end() + 50]
    for date in find_dates(near, contract):
        leads = re.fullmatch(r'\W*\((?:the\W+)?["“]', near[date.end : definition.start() - start])
        follows = re.fullmatch(
            r"\W*(?:(?:shall|will|means?|be|is)\s+)*", near[definition.end() - start : date.start]
        )
        if leads or (follows and start + date.start >= definition.end()):
            return Mention(date.value, start + date.start, start + date.end, date.doubt)
    return None


def says_how_long(text: str, length: Mention[object]) -> bool:
    """Whether a length of time is how long the contract, or its duties as a whole, will last."""
    before = length.before(text, 400)
    return bool(_LASTS.search(before + " ")) and not _RESTRAINT.search(before[-200:])


def _is_event(words: str) -> bool:
    return not (_OWN_START.match(words) or any(date.start < 12 for date in find_dates(words[:60])))
