"""The characters that differ only in how a text was typeset, and text with those evened out."""

import re
import unicodedata

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
"""Soft hyphens and zero-width marks, which web pages and PDFs leave inside pasted words."""
HYPHENS = "-‐‑–"
DOUBLE_QUOTES = '"“”„«»'
SINGLE_QUOTES = "'‘’`"
SPACES = " \xa0\u2002\u2003\u2009\u202f"

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_LIGATURE = re.compile("[ﬀ-ﬆ]")


def as_typed(text: str) -> str:
    """The letters that a person sees: "é" as one character, "ﬁ" as two, and nothing invisible."""
    if text.isascii():
        return text
    apart = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", apart))


def tidy(text: str) -> str:
    """Single spaces, and nothing invisible."""
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """Tidy, in lower case and with straight quotes, so that patterns can stay plain."""
    return even_out(tidy(text).lower(), DOUBLE_QUOTES, SINGLE_QUOTES)


def lower(text: str) -> str:
    """Lower case, offset for offset. A pattern runs faster on this than it does ignoring case."""
    return text.replace("İ", "I").replace("\u200b", " ").lower()


def even_out(text: str, *families: str) -> str:
    """The text with each character of a family turned into that family's first."""
    for family in families:  # Many times faster than str.translate beyond ASCII.
        for other in family[1:]:
            text = text.replace(other, family[0])
    return text
