"""Markdown, by way of the HTML that it stands for."""

import re
from pathlib import Path

from lxml.html.defs import tags
from markdown_it import MarkdownIt
from markdown_it.token import Token

from clauselab.documents.document import Document
from clauselab.documents.numbering import LABEL
from clauselab.documents.readers import plain
from clauselab.documents.readers.html import from_markup

FRONT_MATTER = re.compile(r"\A---\n(?=\w+:)(?:.*\n){1,200}?---\n")
NOT_MARKUP = re.compile(
    r"""
      (?<=\[) \*{1,20} (?=\])          # [***] is a redaction, and two would make bold text
    | (?<![\\_]) _{3,}+                # ______ is a blank
    | < (?= /? (?P<tag> [A-Za-z]\w{0,30}+ ) [\s>] )     # <Customer Name> is a placeholder
    """,
    re.VERBOSE,
)


def read(path: Path) -> Document:
    return from_markdown(plain.read(path).text)


def from_markdown(text: str) -> Document:
    source = NOT_MARKUP.sub(_escape, FRONT_MATTER.sub("", text))
    # In a contract, an indented paragraph is a subclause and not code.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    tokens = parser.parse(source)
    _keep_numbers(tokens)
    for token in tokens:
        _break_before_labels(token.children or [])
    return from_markup(parser.renderer.render(tokens, parser.options, {}))


def _escape(match: re.Match[str]) -> str:
    if match["tag"] and match["tag"].lower() in tags:
        return match[0]
    return "".join(f"&#{ord(character)};" for character in match[0])


def _keep_numbers(tokens: list[Token]) -> None:
    """Clause 5 stays 5 where clause 4 was taken out, but "1. 1. 1." still counts up."""
    last: dict[int, str] = {}
    for token in tokens:
        if token.type == "ordered_list_open":
            last.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info not in ("", last.get(token.level)):
            token.attrs["value"] = last[token.level] = token.info


def _break_before_labels(tokens: list[Token]) -> None:
    """Markdown has no lists of "(a)" or "2.1", so it would run them into one paragraph."""
    ended = False
    for index, token in enumerate(tokens):
        if token.type == "softbreak" and ended:
            following = "".join(other.content for other in tokens[index + 1 : index + 4])
            if LABEL.match(following):
                token.type = "hardbreak"
        elif token.type == "text" and token.content:
            ended = not token.content.endswith(("Section", "section", "Clause", "clause"))
