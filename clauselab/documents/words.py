"""Words reduced far enough to compare."""

import re
from functools import lru_cache

Key = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_SMALL_WORDS = """
    & a about accordingly additionally after against all also although among an and another any are
    as at be because been before between both but by during each either every except failure
    following for from further furthermore has have however if in including into is it its may
    moreover neither no none nor not nothing notwithstanding of on once only or other our over per
    prior promptly provided pursuant said shall should since so some subject such than that the
    their then there thereafter these this those through throughout to under unless until upon we
    what when whenever where whereas whether which while will with within without you your
"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())
"""They carry little meaning, and take a capital only from their place in a sentence."""
_STEM = 6


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    return frozenset(
        stem(word)
        for word in words_of(text)
        if len(word) > 2 and word.isalpha() and word not in SMALL_WORDS
    )


def words_of(text: str) -> list[str]:
    """Each run of letters and digits, in lower case."""
    return _WORD.findall(text.lower())


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """What the forms of a lower-case word share. Only its first letters count, as Snowball alone
    leaves "indemnity" apart from "indemnification"."""
    from snowballstemmer import stemmer

    root: str = stemmer("english").stemWord(word)
    return root[:_STEM]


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
