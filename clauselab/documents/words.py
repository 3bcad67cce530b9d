"""Words reduced far enough to compare."""

import re
from functools import lru_cache

Key = tuple[str, ...]

_WORD = re.compile(r"[^\W\d_]{3,}")
_EMPTY = frozenset(
    """the and for with from that this these any all such shall will may are not its their other
    each has have been under upon which than then there into within""".split()  # noqa: SIM905
)
_STEM = 6


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The beginnings of the words that carry meaning: "Indemnity" meets "Indemnification"."""
    return frozenset(singular(w)[:_STEM] for w in _WORD.findall(text.lower()) if w not in _EMPTY)


@lru_cache(maxsize=8192)
def singular(word: str) -> str:
    """A lower-case word without its plural or possessive ending."""
    word = word.removesuffix("'s").removesuffix("'")
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "ruses", "nuses", "tuses")):
        return word[:-2]
    return word if word.endswith(("ss", "us", "is")) else word.removesuffix("s")


def is_plural(term: str) -> bool:
    return singular(term.lower()) != term.lower()


@lru_cache(maxsize=8192)
def key_of(term: str) -> Key:
    """What "Sub-Licensees" and "SUBLICENSEE" share."""
    return tuple(singular(word) for word in term.lower().replace("-", "").split())
