"""Markdown, by way of the HTML that it stands for."""

import re
from collections import defaultdict
from pathlib import Path

from lxml.html.defs import tags
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from clauselab.documents.document import Document
from clauselab.documents.numbering import LABEL
from clauselab.documents.readers import plain
from clauselab.documents.readers.html import from_markup
from clauselab.documents.readers.html.page import BLOCKS

FRONT_MATTER = re.compile(r"\A---\n(?=\w+:)(?:.*\n){1,200}?---\n")
NOT_MARKUP = re.compile(
    r"""
      (?<=\[) \*{1,20} (?=\])          # [***] is a redaction, and two would make bold text
    | (?<![\\_]) _{3,}+                # ______ is a blank
    | ^ \[ (?= [^\[\]\n/^]{1,80}+ \]: (?! [ ]*+ (?: <> | \S*? (?: [/\#] | [.:][a-z] ) ) ) )
    """,  # "[Buyer]: Acme" defines no link.
    re.VERBOSE | re.MULTILINE,
)
DISGUISE = str.maketrans("*_[<", "\ufdd0\ufdd1\ufdd2\ufdd3")
"""Unicode keeps these for a program's own use. Unlike entities, they also pass through `code`."""
UNDISGUISE = str.maketrans({"\ufdd0": "*", "\ufdd1": "_", "\ufdd2": "[", "\ufdd3": "&lt;"})
TAG = re.compile(
    r"""
    (?<!\\) (?<!\]\() <
    (?: (?P<end> / )? (?P<name> [A-Za-z][\w-]{0,40}+ ) (?= [\s/>] | \Z ) (?P<rest> [^<>]*+ )
      | !-- | \? )
    """,
    re.VERBOSE,
)
ELEMENTS = tags | BLOCKS | {"template", "picture", "wbr"}
NEEDS_NO_END = {"br", "hr", "wbr", "p", "li", "dd", "dt", "tr", "td", "th", "ul", "ol", "div"}
NEEDS_NO_END |= {"b", "i", "u", "em", "center", "tbody", "thead"}
NOTE = re.compile(r"^ {0,3}\[\^([^\[\]\s]+)\]:", re.MULTILINE)
NOTE_MARK = re.compile(r"\[\^([^\[\]\s]+)\]")
SUPERSCRIPT = re.compile(r"(?<=[^\s\[\\])\^(\d{1,3}|st|nd|rd|th)\^")
CRITIC_MARKUP = {"{--": "<del>", "--}": "</del>", "{++": "", "++}": ""}
CRITIC_MARKUP |= {"{~~": "<del>", "~>": "</del>", "~~}": ""}
CHANGE = re.compile(r"\{--[^{}]*?--\}|\{\+\+[^{}]*?\+\+\}|\{~~[^{}~]*+~>[^{}~]*+~~\}")
TASK = re.compile(r"\[([ xX])\](?=\s)")
DEEPEST = 60
"""The parser drops whatever is nested past its limit, and each list takes two levels."""


def read(path: Path) -> Document:
    return from_markdown(plain.read(path).text)


def from_markdown(text: str) -> Document:
    source = NOT_MARKUP.sub(lambda match: match[0].translate(DISGUISE), FRONT_MATTER.sub("", text))
    source = _read_extensions(_disguise_placeholders(source))
    # In a contract, an indented paragraph is a subclause and not code.
    options = {"maxNesting": DEEPEST + 4, "strikethrough_single_tilde": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("code")
    parser.block.ruler.before("table", "deep_line", _deep_line)
    tokens = parser.parse(source)
    _keep_numbers(tokens)
    _tick_boxes(tokens)
    for token in tokens:
        _break_before_labels(token.children or [])
    return from_markup(parser.renderer.render(tokens, parser.options, {}).translate(UNDISGUISE))


def _disguise_placeholders(source: str) -> str:
    """<Title> and <Select one> look like HTML, but have no attributes and are never closed."""
    placeholders: list[int] = []
    unclosed: dict[str, list[re.Match[str]]] = defaultdict(list)
    last_comment_end = source.rfind("-->")
    for tag in TAG.finditer(source):
        name = (tag["name"] or "").lower()
        if tag[0] == "<!--" and tag.start() < last_comment_end:
            continue
        if name not in ELEMENTS:
            placeholders.append(tag.start())
        elif tag["end"]:
            del unclosed[name][-1:]
        else:
            unclosed[name].append(tag)
    placeholders += (t.start() for same in unclosed.values() for t in same if not _stands_alone(t))
    starts = set(placeholders)
    return re.sub("<", lambda m: m[0].translate(DISGUISE) if m.start() in starts else m[0], source)


def _stands_alone(tag: re.Match[str]) -> bool:
    name, rest = tag["name"], tag["rest"].strip(" /")
    if rest:
        return "=" in rest
    is_initial = len(name) == 1 and name.isupper()  # Party <B>
    return name.lower() in NEEDS_NO_END and not is_initial


def _read_extensions(source: str) -> str:
    """Footnotes, Pandoc's superscripts, and tracked changes in CriticMarkup."""
    notes = set(NOTE.findall(source))
    source = NOTE.sub("\nFootnote: ", source)
    source = NOTE_MARK.sub(lambda mark: "" if mark[1] in notes else mark[0], source)
    return CHANGE.sub(_as_html, SUPERSCRIPT.sub(r"<sup>\1</sup>", source))


def _as_html(change: re.Match[str]) -> str:
    text = change[0]
    for mark, html in CRITIC_MARKUP.items():
        text = text.replace(mark, html)
    return text


def _deep_line(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """Near the parser's limit, each line is a paragraph."""
    if state.level < DEEPEST:
        return False
    state.push("line_open", "p", 1)
    inline = state.push("inline", "", 0)
    inline.content = state.src[state.bMarks[line] : state.eMarks[line]].lstrip("> \t")
    inline.children = []
    state.push("line_close", "p", -1)
    state.line = line + 1
    return True


def _tick_boxes(tokens: list[Token]) -> None:
    for item, inline in zip(tokens, tokens[2:], strict=False):
        if item.type == "list_item_open" and inline.children:
            first = inline.children[0]
            if box := TASK.match(first.content):
                first.content = ("☐" if box[1] == " " else "☒") + first.content[box.end() :]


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
