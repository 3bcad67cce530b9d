"""A grammar for cross-references, which tells a contract's own from those to other instruments."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.document import Document
from clauselab.documents.outline import ATTACHMENTS, Outline

CLAUSE_WORDS = ("section", "article", "clause", "paragraph")
_STEMS = (*CLAUSE_WORDS, "subsection", "subclause", "subparagraph", "§", "sec.", *ATTACHMENTS)
_WORD = re.compile(r"(?:sub)?(?P<word>[a-z]+?|§)(?:e?s|\(s\)|§|(?<=sec)\.)?(?: no\.)?(?: |(?<=§))")
_ITEMS = r"(?: \ ?\( (?:[a-zA-Z]{1,2}|[ivx]{1,5}|\d\d?) \) )"
_CAPTION = r"""(?: \ ?[(\[] (?:entitled\ )? "? (?P<caption> [A-Z][^()\[\]"]{2,90} ) "? [)\]]
    | ,?\ (?:entitled\ )? " (?P<quoted> [A-Z][^"]{2,60}? ) [.,]? "
      (?!\ (?:means|shall|or\b|has)) )"""
_CLAUSE = re.compile(  # 4.2(a) (Fees); IV
    rf"""(?P<number> \d{{1,4}} (?:\.\d{{1,3}}){{0,4}}+ | [IVXL]{{1,6}} (?:\.\d{{1,2}})? )
    (?! \w | -\d+[^\d.] | [/%] | ,\d{{3}} ) (?:\.[A-Za-z]\b)?
    (?P<items> {_ITEMS}{{0,4}} ) {_CAPTION}?""",
    re.VERBOSE,
)
_ATTACHMENT = re.compile(  # A-1 (Prices); 2.1
    rf""" "? (?P<number> (?: [IVX]{{2,5}} | [A-Z] | \d{{1,2}} ) (?:[-.]\d{{1,2}}){{0,3}}+ )
    (?![\w'&/]|\.[a-z]) "? (?P<items> {_ITEMS}{{0,3}} ) {_CAPTION}?""",
    re.VERBOSE,
)
_JOINT = re.compile(
    rf"(?: (?:,|\ and|\ or|\ through|\ to|\ ?-) {_ITEMS} ){{0,6}}"
    r"(?P<joint> ,?\ (?i:and/or|and|or|through|to|&)\  | [,;]\ ? | \ ?-\ ? )?",
    re.VERBOSE,
)
_CLOSES = re.compile(
    r"[,;)]|\.(?! ?[A-Z][a-z]+\.)| (?:of|and|or|here|above|below|shall|will|survive)"
)
_QUANTITY = re.compile(r" ?\(?(?:business|calendar|days?|months?|years?|hours?|percent)\b", re.I)
_PAGE_NUMBER = re.compile(  # "this Section", and then the foot of the page
    r"(?:on|le|se)\n\d+\n|(?:on|le|se)\s\d\d\n\d|(?:ts|es|ns)\s\d\d\s(?:Section|Article|\d)"
)
_OWN = re.compile(
    r""",?\ (?: here(?:of|in|to|under) | above | below | attached
              | (?:of|to|in)\ (?: this | these ) )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_FOREIGN = re.compile(  # "of the Securities Act"; "thereof"; "GDPR"
    r"""(?: ,?\ (?:et\.?\ seq\.?|inclusive|respectively),? | \ \([^()]{1,80}\) )?
    (?: \ ?\d+\ ?(?:\(\w\)\ )?of\ | ,\ (?:Township|Row|Block)\b
      | ,?\ (?i: there(?:of|in|to|under) | et\.?\ seq | ff\b )
      | (?:,|\.(?=\ of))?\ (?i:of|(?P<weak>under|in|to))
        \ (?i:(?:the|that|such|said|an?|each|any|its|certain)\ ){0,2}
        (?: (?P<name> ["\[]?[A-Z\d][\w.'&-]* (?:\ [A-Z][\w.'&-]*){0,6} ) | (?(weak)(?!)|\S) )
      | [^.;]{0,60} \ (?:available|located|found|posted)\ at\ (?:http|www)
      | \ \(?(?:UK\ |EU\ )?(?:GDPR|UCC|CFR|U\.S\.C|[A-Z]\w+\ (?:Code|Act))\b )""",
    re.VERBOSE,
)
_AFTER_INSTRUMENT = re.compile(  # "Civil Code" Section 1542; "42 U.S.C." § 1320
    r"""(?: \b(?: code | act | laws? | statutes? | reg(?:ulation)?s? | rules? | u\.?s\.?c(?:\.?a)?
        | c\.?f\.?r | d?far s? | gdpr | ucc | irc | erisa | hipaa | stat | ann | directive | sccs?
        | (?:title|chapter|part|module|form)\ [\w-]+ | \d{4} ) \)?\.?,? \ \(? ) \Z""",
    re.VERBOSE | re.IGNORECASE,
)


class Citation(NamedTuple):
    word: str
    """Such as "section" or "exhibit"."""
    number: str
    items: tuple[str, ...]
    caption: str | None
    where: Stretch
    digits: Stretch
    """The number alone."""
    owner: str | None = None
    """"this" for the contract itself, else the instrument named; None where it does not say."""
    is_own: bool = True
    """Whether "Section 4 of the Agreement" or "of the DPA" is in the contract itself."""

    @property
    def name(self) -> str:
        word = self.word.capitalize() if self.word.isalpha() else self.word
        return f"{word} {self.number}" + "".join(f"({item})" for item in self.items)


def find_citations(outline: Outline, own_names: Container[str]) -> list[Citation]:
    """Every mention of a clause or an attachment by number, but for the clauses' own labels.

    `own_names` are what the contract calls itself, in lower case.
    """
    clean, labels = (
        outline.clean,
        {label.opening for label in outline.labels} | outline.loose_openings,
    )
    found: list[Citation] = []
    chain: list[Citation] = []
    for start in sorted({at for stem in _STEMS for at in clean.occurrences(stem)} - labels):
        listed = list(_listed(clean, start))
        if listed and chain and not _joined(clean, chain[-1], start):
            found += _owned(clean, chain, own_names)
            chain = []
        chain += listed
    return found + _owned(clean, chain, own_names)


def cited_number(reference: str) -> str | None:
    """The number, as a section has it, that "Section 9.2(b)", "9.2" or "Exhibit A" gives."""
    clean = Document(f"Section {reference.upper()}").clean
    starts = sorted(at for stem in _STEMS for at in clean.occurrences(stem))
    for citation in (citation for start in starts for citation in _listed(clean, start)):
        return citation.name if citation.word in ATTACHMENTS else citation.number
    return None


def _listed(clean: CleanText, start: int) -> Iterator[Citation]:
    """Each number in "Sections 4, 5.1(a) and 7"."""
    lead = _WORD.match(clean.lower, start)
    word = lead and lead["word"].replace("sec", "section", lead["word"] == "sec")
    if not lead or not word or word not in (*_STEMS, "§"):
        return
    at, plural = lead.end(), "s" in clean.lower[lead.end("word") : lead.end()]
    pattern, shape = _ATTACHMENT if word in ATTACHMENTS else _CLAUSE, None
    semicolon = False
    while match := pattern.match(clean.text, at):
        number = match["number"]
        closed = _CLOSES.match(clean.text, match.end()) or match["items"] or match["caption"]
        closed = closed and not (semicolon and clean.text.startswith(' "', match.end()))
        alike = shape == (number.isalpha(), "." in number)
        if shape and not (
            (closed and (plural or alike)) or (not semicolon and alike and (plural or shape[1]))
        ):
            return
        if (shape and _QUANTITY.match(clean.text, match.end("number"))) or _PAGE_NUMBER.match(
            clean.lines, at - 3
        ):
            return
        items = tuple(re.findall(r"\w+", match["items"]))
        where, digits = Stretch(start, match.end()), Stretch(*match.span("number"))
        yield Citation(word, number, items, match["caption"] or match["quoted"], where, digits)
        joint = _JOINT.match(clean.text, match.end())
        if not joint or not joint["joint"]:
            return
        start = at = joint.end()
        shape, semicolon = (number.isalpha(), "." in number), ";" in joint["joint"]


def _joined(clean: CleanText, last: Citation, start: int) -> bool:
    return bool(_JOINT.fullmatch(clean.text, last.where.end, start))


def _owned(clean: CleanText, chain: list[Citation], own_names: Container[str]) -> list[Citation]:
    """What follows the last of a list, "of the Lease", speaks for them all."""
    if not chain:
        return []
    rest = _JOINT.match(clean.text, chain[-1].where.end)
    end = rest.start("joint") if rest and rest["joint"] else rest.end() if rest else 0
    lead, foreign = clean.before(chain[0].where.start, 30), _FOREIGN.match(clean.text, end)
    owner = None
    if _OWN.match(clean.text, end) or lead.lower().endswith("this "):
        owner = "this"
    elif foreign and (not foreign["weak"] or _names_instrument(foreign["name"])):
        owner = (foreign["name"] or "another").rstrip(".")
    elif _AFTER_INSTRUMENT.search(lead):
        owner = "another"
    is_own = owner in (None, "this") or str(owner).lower() in own_names
    return [citation._replace(owner=owner, is_own=is_own) for citation in chain]


def _names_instrument(name: str) -> bool:
    return bool(
        re.search(rf"(?i)\b(?:agreement|act|code|plan|form|sccs?|{'|'.join(ATTACHMENTS)})\b", name)
    )
