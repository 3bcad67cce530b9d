"""Blanks, slots and drafting notes that are still in the text."""

import re
from collections.abc import Iterator

from clauselab.contract.contract import Contract
from clauselab.documents.clean import CleanText, Stretch
from clauselab.reviews.checks.candidate import Candidate

_SLOT = re.compile(
    r"""
      \[\[? (?P<square> [^\[\]]{0,300} ) \]\]?                      # [Customer name]  [●]
    | \{\{? \ ?[A-Za-z][\w\ .'/-]{1,60} \}\}?                       # {{start_date}}
    | <<? [A-Za-z][A-Za-z_\ ]{2,40} >>?                             # <Customer Name>
    | _(?P<blank>_{2,200}+)
    | T(?<!\w.)(?:B[DCA]|\.B\.[DC]\.|ODO)\b | X(?<!\w.)X{1,5}(?:[,/]X{2,4}){0,3}\b | ●(?<=[$€£].)
    """,
    re.VERBOSE,
)
_TO_FILL = re.compile(  # what stands in brackets: "●", "insert fee", "Customer name"
    r"""\A [\s_•●·.…\#?xX$%]* \Z
    | \b(?: insert | enter | specify | fill | select | choose | describe | placeholder | tb[dca]
          | to\ be\ (?:agreed|confirmed|determined|completed|inserted|provided)
          | note\ to\ draft | drafting\ note | ntd )\b
    | \A (?:[\w'/]+\ ){0,4}
      (?: name | date | address | amount | number | state | country | jurisdiction | price | fees?
        | party(?:\ \w)? | company | customer | client | vendor | supplier | city | term | period
        | percentage | year | month | days? | entity | description | rate | county | e-?mail )
      (?:\ of\ [\w\ ]{1,30})? \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_WITHHELD = re.compile(r"\*|redact|omit|confidential|intentionally|signature|follow|reserved", re.I)
_FORM_FIELD = re.compile(  # what is filled in at signing
    r"\b(?:by|name|title|its|signature|signed|dated?|witness|attest|per|initials?|print\w*)\W{0,4}\Z"
)
_PROSE_BEFORE = re.compile(r"(?:\b[a-z]+,? |[$€£] ?|\b20|\()\Z")
_PROSE_AFTER = re.compile(r" ?%|,? [a-z]{2}|, ?(?:19|20)|[.)]")
_MOST_FINDINGS = 5
"""With more than this, the document is a template, and one finding lists them."""
_MOST_SPANS = 100


def check(contract: Contract) -> Iterator[Candidate]:
    clean, outline = contract.clean, contract.outline
    by_sentence: dict[Stretch, list[Stretch]] = {}
    for match in _SLOT.finditer(clean.text):
        if _is_unfilled(clean, match):
            by_sentence.setdefault(clean.sentence_at(match.start()), []).append(
                Stretch(*match.span())
            )
    groups = list(by_sentence.values())
    if len(groups) > _MOST_FINDINGS:
        groups = [[slot for group in groups for slot in group]]
    for slots in groups:
        in_forms = all(outline.part_at(slot.start) and clean[slot][0] == "_" for slot in slots)
        others = f" and {len(slots) - 1} more" if len(slots) > 1 else ""
        shown = clean.text[slots[0].start : min(slots[0].end, slots[0].start + 60)]
        yield Candidate(
            "placeholder",
            f'Unfilled: "{shown}"{others}',
            tuple(slots[:_MOST_SPANS]),
            0.5 if in_forms else 0.9,
            0.3 if in_forms else 1.0,
            "It stands in an attachment, which may be a form to fill in later." if in_forms else "",
        )


def _is_unfilled(clean: CleanText, match: re.Match[str]) -> bool:
    lead = clean.lines[max(0, match.start() - 24) : match.start()]
    in_prose = _PROSE_BEFORE.search(lead), _PROSE_AFTER.match(clean.lines, match.end())
    if (inside := match["square"]) is not None:
        if inside.strip().lower() in ("", "x"):  # a box to tick, unless a sentence runs through it
            return all(in_prose)
        if set(inside) <= set(".… ") or (
            _WITHHELD.search(inside[:40]) and "insert" not in inside.lower()
        ):
            return False
        return bool(_TO_FILL.search(inside))
    if match["blank"]:
        return all(in_prose) or (bool(in_prose[0]) and not _FORM_FIELD.search(lead.lower()))
    if match[0][0] == "X":  # Article XX, or a redaction
        return (
            lead.endswith(("$", "€", "£"))
            or "/" in match[0]
            or bool(re.match(r" ?%| days", clean.text[match.end() : match.end() + 5]))
        )
    return match[0].lower() not in ("<page>", "<table>", "<caption>") and not _WITHHELD.search(
        match[0]
    )
