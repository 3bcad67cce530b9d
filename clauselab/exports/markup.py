"""Keep a contract's text from becoming Markdown."""

import re

SPECIAL = re.compile(
    r"""
      [\\`*_\[\]<>|~&$#!]             # emphasis, links, tags, tables, formulas and headings
    | ^[-+=] | (?<=\d)[.)](?=\ )      # what would start a list
    | :(?=//) | (?<=www)\. | @        # what would be linked automatically
    """,
    re.VERBOSE,
)


def escape(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", text)
