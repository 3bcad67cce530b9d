"""Keep a contract, or a file's name, from giving orders to the terminal."""

import re
from textwrap import shorten

CONTROL = re.compile(
    r"""
      [\x00-\x08\x0b-\x1f\x7f-\x9f]       # ESC starts a command, and CR rewrites the line
    | [\u202a-\u202e\u2066-\u2069]        # these reverse the text that follows
    """,
    re.VERBOSE,
)


def visible(text: str) -> str:
    """The text with each control character spelled out, as in `\\x1b`."""
    return CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def cut(text: str, longest: int) -> str:
    return shorten(text, longest, placeholder=" …")
