"""Keep a contract's text from becoming Markdown."""

import re

SPECIAL = re.compile(
    r"""
      [\\`*_\[\]<>|~&$#!]             # emphasis, links, tags, tables, formulas and headings
    | ^[-+=]                          # what would start a list
    | :(?=//) | (?<=www)\. | @        # what would be linked automatically
    """,
    re.VERBOSE,
)
LIST_NUMBER = re.compile(r"^\s*+\d++(?=[.)](?: |$))")


def escape(text: str) -> str:
    return LIST_NUMBER.sub(r"\g<0>\\", SPECIAL.sub(r"\\\g<0>", text))
