"""Where a contract gives a value a name: in a table's row, a form's field or a definition."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from clauselab.documents.document import Document

_INTRODUCES = re.compile(
    r"""(?P<defines> [.,]?["”’']? \s{1,9} (?:(?:shall|will)\s)? means? \b
                    | ["”]\s (?:is|shall\sbe)\b )
        [:\s]{1,9}+                                                     # “Term” means
      | ["”]? \ {0,40}+ (?: [:|\t] \s{0,40}+ (?:\|\ )? )                # Term:   Term |
      | (?P<alone> \s{1,40}+ )""",
    re.VERBOSE,
)
_LONGER_NAME = re.compile(r"(?: [\w-] | \b(?!The|THE)[A-Z][A-Za-z-]+\  ) \Z", re.VERBOSE)
_LINE_START = re.compile(r"(?: \A | \n ) [\ \t]* \Z", re.VERBOSE)
_HELP = re.compile(  # a line under a form's label: "The day on which the service starts"
    r"[A-Z][a-z]* (?:\ [A-Za-z,]+){2,12} \n\s*+", re.VERBOSE
)
GUIDANCE = re.compile(  # [Drafting note: choose one.]
    r"\[\ ?(?:drafting\ note|for\ example) [^\[\]]{0,1500}+ \]", re.VERBOSE | re.IGNORECASE
)
_BOX = re.compile(r"[\[(]\s?[xX]?\s?[\])]|[☐☒☑]")
_NO_VALUE = re.compile(  # an option left unticked, or a drafting note
    rf"(?: (?: [\[(]\s{{0,3}}[\])] | ☐ ) [^\n☒☑]* | {GUIDANCE.pattern} ) \s*+", GUIDANCE.flags
)
_VALUE = re.compile(r"[^\n]{1,300}? (?: \.(?=\s+[A-Z\"“]|\s*\Z) | $ )", re.VERBOSE | re.M)
_WRAPPED_VALUE = re.compile(
    r"(?s).{1,400}? (?: [a-z\d)\]]{2}\.(?=\s+(?:\D|\d+\.)|\s*\Z) | (?=\n\s*\n|\Z) )", re.X
)
_LABEL = re.compile(
    r"""
      ^ \ {0,9} (?:\d{1,2}[\d.]{0,5}\ )? (?P<row> [A-Z][\w'’&/ -]{2,45}? )
      \ ? (?: [|:\t] | $ )                                        # Governing law | Delaware
    """,
    re.VERBOSE | re.MULTILINE,
)
_MOST_USES = 400


@dataclass(frozen=True)
class Field:
    start: int
    """Where the label begins."""
    value_start: int
    end: int
    is_definition: bool


@cache
def labels() -> dict[str, list[str]]:
    """By clause type, the names that contracts give to its answer."""
    return tomllib.loads(Path(__file__).with_name("field_labels.toml").read_text(encoding="utf-8"))


def find_fields(document: Document, label: str) -> Iterator[Field]:
    """Each place where a label is followed by what it stands for."""
    text = document.body
    for use in document.find(label, _MOST_USES):
        start, end = use.start, use.end
        if not text[start].isupper() or not (link := _INTRODUCES.match(text, end)):
            continue
        lead = text[max(0, start - 30) : start]
        heads_a_row = _LINE_START.search(lead) or _BOX.match(text, link.end())
        if (link["alone"] and not heads_a_row) or _LONGER_NAME.search(lead):
            continue
        at = link.end()
        if "\n" in (link["alone"] or "") and (hint := _HELP.match(text, at)):
            at = hint.end()
        while skipped := _NO_VALUE.match(text, at, end + 2000):
            at = skipped.end()
        if value := (_WRAPPED_VALUE if link["defines"] else _VALUE).match(text, at):
            yield Field(start, at, value.end(), bool(link["defines"]))


def row_labels(document: Document) -> list[str]:
    """The words that open a line as a form's label or a table's first cell does, each once."""
    lines = (match["row"] for match in _LABEL.finditer(document.body))
    return [
        line
        for line in dict.fromkeys(lines)
        if all(word[0].isupper() or len(word) < 4 for word in line.split()[::2])
    ]
