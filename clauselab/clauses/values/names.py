"""A grammar for the names of companies and people."""

import re
from functools import lru_cache

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.places import find_places
from clauselab.documents.text import lower, tidy

_SHORT_FORM = r"""(?:
    (?i: inc | corp | co | ltda? | l\.?l\.?[cp] | l\.?p | p\.?l\.?c | gmbh | s\.a\.?r\.?l | s\.p\.a
       | s\.a\.s | [nb]\.v | [ns]\.a | a/s | s/a | pty | pte | bhd | k\.k
       | s\.?r\.?l | s\.l | s\.r\.o | d\.o\.o | sp\.\sz\so\.o | kft | a\.ş | ltd\.\sşti )
    | AG | AB | ASA | SAS? | SARL | SE | NV | BV | KG | Oyj? | ApS | SpA | OÜ | FSB | P\.?C )
    (?![\w-])"""
_LEGAL_FORM = rf"(?: {_SHORT_FORM} | (?i: incorporated | corporation | company | limited ) \b )"
_NO_NAME = r"""(?i: and | an?(?=\s+[^\W\d_]{2}) | whereas | recitals? | witnesseth | dated? | with
    | having | whose | is | by | hereinafter | between | this | attn | attention | address | as
    | signature | name | title | each | or | located | table | effective | to | shall
    | dba | suite | room | floor | unit(?=\s\d) | hereafter | collectively
    | witness | chief(?=\s\w+\sofficer) | president | authori[sz]ed | signatory
    | accepted ) (?![\w.&-])"""
_CAPITALS = "".join(filter(str.isupper, map(chr, [*range(0x530), *range(0x1E00, 0x1F00)])))
"""Latin, Greek and Cyrillic."""
_WORD = rf"""(?!{_NO_NAME} | {_SHORT_FORM})
    (?: (?:[{_CAPITALS}]\.){{1,4}} | (?:St|Jr|Sr|No|NO|Bros|Mfg|Intl|Pvt|Sdn)\.
      | (?: [{_CAPITALS}] | [a-z]{{1,2}}-?[A-Z\d] | \d{{1,3}}[A-Za-z¢] )
        (?: [\w&¢+!/\u0300-\u036f-] | [.'’](?=\w) ){{0,40}}+ )"""
_SPACE = r"(?: [^\S\n]{1,12}+ (?:\n[^\S\n]{0,40}+)? | \n[^\S\n]{0,40}+ )"
_LINK = r"""(?: [&+-] | of(?:\sthe)? | for | de(?:\sla)? | du | del | van(?:\sder)? | von | et | y
    | \([A-Z][\w.\ ]{1,20}\) (?=\s+(?:\w+\s+){0,3}?(?i:co|ltd|limited|inc|pty|llc)\b) )"""
_NAME = re.compile(
    rf"""
    (?: (?: \d{{2,7}}\ (?=(?:[\w.]+,?\ ){{1,3}}{_LEGAL_FORM}) | (?:PC|AB|AG|SE|SAS?)\ (?=[A-Z]) )??
        {_WORD}
      | [a-z][\w.-]{{2,30}} (?=,\s(?i:inc|llc|ltd)\b) )                      # example.com, inc.
    (?: {_SPACE} (?:{_LINK}{_SPACE})? {_WORD}                                # Bank of Utah
      | {_SPACE} \d{{1,4}} (?=,?\s(?:\w+,?\s)?{_LEGAL_FORM})                 # Studio 54
      | \ \([A-Z][\w.\ ]{{1,20}}\) (?=,?\s{_LEGAL_FORM})                     # Acme (UK) Ltd
      | ,{_SPACE} (?: [JS]r\b\.? | \w+ (?=\s(?i:and|&)\s(?i:co)\b) ) ){{0,12}}  # Smith, Jones & Co.
    (?: (?: ,{_SPACE}? | {_SPACE} (?:(?i:and|&){_SPACE}(?=(?i:co)\b))? )     # Acme Co., Ltd.
        (?: {_SHORT_FORM}\.?
          | (?!(?i:company|corporation)|incorporated) {_LEGAL_FORM} (?!\s(?i:in|under|by)\b) )
    ){{0,3}}
    (?: (?<=(?i:company)) \s [“"] {_WORD} (?:\s{_WORD}){{0,3}} [”"] )?       # Stock Company "Alfa"
    """,
    re.VERBOSE,
)
LEGAL_FORM = re.compile(rf"[ ,] (?=[A-Z]|plc|inc) {_LEGAL_FORM}", re.VERBOSE)
_ENDS_IN_LEGAL_FORM = re.compile(rf"[\s,]{{1,2}} {_LEGAL_FORM} \.? $", re.VERBOSE)
_ROLE = r"""(?: company | corporation | (?:\w+\ )?part(?:y|ies)(?:\s\w)? | you | employe[er]
    | executive | consultant | contractor | customer | client | vendor | supplier | provider
    | recipient | discloser | buyer | seller | purchaser | licens(?:ee|or) | franchis(?:ee|or)
    | distributor | reseller | undersigned | director | processor | controller | affiliate
    | partner | landlord | tenant | lender | borrower | manufacturer | sponsor | agent ) s?"""
LABEL = rf"""(?=[A-Z]) (?: (?P<row> (?<![^\n]) ) | (?<![\w-]) (?<![a-z]\ ) )
    (?P<role> (?i: party\ [a-d12] | {_ROLE} ) )
    (?i: \ (?:legal\ )?name )? (?:\ \([\w\ ]{{1,20}}\))?
    (?: \ ?(?P<mark>[:|\t]) \s{{0,20}}+ | (?(row) \  | (?!) ) )"""
"""A verbose pattern for what stands before a name on a cover page: "Customer name: "."""
_COMMON_NOUN = re.compile(
    rf"""(?:the\s)? (?: {_ROLE} | (?:\w+\s)?name(?:\s.*)? | signature | title | witness
    | the | we | us
    | (?:exhibit|schedule|section|article|confidential\w*)\b.*
    | .*\b(?:agreement|terms|addendum|date|information|nda|dpa|representatives|page|form)
    | \w+\s\d\d?(?:st|nd|rd|th) | principal
    | .*\b(?:commissioner|supervisory\sauthority) | data\s(?:exporter|importer|subject)s?
    | (?:[\w-]+\s)? (?:limited\s(?:liability\s)?)? (?:limited|liability)\scompany | x{{3,}} )""",
    re.VERBOSE | re.IGNORECASE,
)
_WRAPPED = 50
"""A name runs on to the next line only from a line at least this long."""


def name_at(text: str, start: int) -> Mention[str] | None:
    """The proper name that begins at an offset. A role, such as "Supplier", or a place is none."""
    match = _NAME.match(text, start)
    if not match or text.endswith((" a ", " an "), 0, start):
        return None
    name = match[0]
    if twice := re.match(r"(.{5,60}?)\s+\1", name):  # a signature, and the name typed below it
        name = twice[1]
    line, wraps, _ = name.partition("\n")
    if wraps and "\n" in text[max(0, start + len(line) - _WRAPPED) : start]:
        name = name if is_company(name) and not is_company(line.rstrip()) else line.rstrip()
    if re.search(r"(?i)\b(?:llc|llp|lp|plc|gmbh|ag|ab)\.$", name):
        name = name[:-1]  # the sentence's full stop, where "Inc." has its own
    return Mention(tidy(name), start, start + len(name)) if is_proper(tidy(name)) else None


@lru_cache(maxsize=256)
def is_proper(name: str) -> bool:
    if _COMMON_NOUN.fullmatch(name) or not re.search(r"[^\W\d_]{2}|[^\W\d_]&|\d[A-Z]", name):
        return False
    bare = re.sub(r"(?i)\s(?:corporation|company)$|^state of ", "", name)
    return not any(place.end - place.start >= len(bare) - 1 for place in find_places(bare))


@lru_cache(maxsize=256)
def is_company(name: str) -> bool:
    """Whether a name ends in a legal form, such as "Ltd"."""
    return bool(_ENDS_IN_LEGAL_FORM.search(name))


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """What two spellings of one name share: "ACME, INC." and "Acme Inc" both give "acme"."""
    while is_company(name):
        name = _ENDS_IN_LEGAL_FORM.sub("", name)
    return "".join(re.findall(r"[^\W_]+", re.sub(r"^the |\band\b", "", lower(name).casefold())))


def party_key(name: str) -> str:
    """The same with the legal form: Acme Inc. is Acme Incorporated, but is not Acme Ltd."""
    if not is_company(name):
        return name_key(name)
    form = re.findall(r"\w+", name.casefold().replace(".", ""))[-1]
    return f"{name_key(name)} {form.replace('limited', 'ltd').replace('company', 'co')[:3]}"
