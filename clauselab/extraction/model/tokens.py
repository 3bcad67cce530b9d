"""Words as arrays of hashes, made without a Python loop over the text."""

import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from clauselab.documents.document import Document, per_document

Hashes = NDArray[np.uint64]
Indices = NDArray[np.intp]

STEM_LENGTH = 5
LOOKALIKES = str.maketrans("“”„‘’–—‑", '"""\'\'---')
PRIME = np.uint64(0x9E3779B97F4A7C15)
PLACES = np.cumprod(np.full(24, PRIME))


class TokenShape(IntEnum):
    SPACE = 0
    MARK = 1
    DIGITS = 2
    LOWER = 3
    TITLE = 4
    UPPER = 5


@dataclass(frozen=True, eq=False)
class Tokens:
    """Each run of letters and digits, and each other mark. Every digit reads as 0."""

    starts: Indices
    ends: Indices
    words: Hashes
    """Equal for two tokens that differ only in letter case or accents."""
    stems: Hashes
    """The same for a token's first five letters."""
    shapes: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.starts)


@per_document
def tokens_of(document: Document) -> Tokens:
    return tokenize(document.body)


def tokenize(text: str) -> Tokens:
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    used = np.flatnonzero(np.bincount(codes))
    folded, kinds = np.zeros(used[-1] + 1, np.uint32), np.zeros(used[-1] + 1, np.uint8)
    folded[used], kinds[used] = zip(*map(_character, used.tolist()), strict=True)

    kind = kinds[codes]
    joined = (kind[:-1] > TokenShape.MARK) & (kind[1:] > TokenShape.MARK)
    starts = np.flatnonzero((kind[1:] > TokenShape.SPACE) & ~joined)
    ends = np.flatnonzero((kind[:-1] > TokenShape.SPACE) & ~joined)
    lengths = ends - starts

    # One pass for each place in a word, over the words that are long enough to have it.
    words = np.zeros(len(starts), np.uint64)
    alive = np.arange(len(starts))
    for place, weight in enumerate(PLACES):
        if place == STEM_LENGTH:
            stems = words.copy()
        alive = alive[lengths[alive] > place]
        words[alive] += folded[codes[starts[alive] + place + 1]] * weight
    shapes = kind[starts + 1]
    shapes[(shapes == TokenShape.TITLE) & (kind[ends] == TokenShape.TITLE) & (lengths > 1)] = (
        TokenShape.UPPER
    )
    return Tokens(starts, ends, words, stems, shapes)


def hashes(words: str) -> Hashes:
    """The hash of each word in a string."""
    return tokenize(words).words


def pair(first: Hashes, second: Hashes | int) -> Hashes:
    """One hash for two, in order. A small number as the second names a kind of feature."""
    mixed: Hashes = (first ^ (first >> np.uint64(29))) * PRIME + np.uint64(second)
    return mixed


def expand(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """For ranges of indices: the range that each member belongs to, and the members."""
    lengths = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners]


@lru_cache(maxsize=4096)
def _character(code: int) -> tuple[int, TokenShape]:
    character = chr(code)
    if character.isspace() or not character.isprintable():
        return 0, TokenShape.SPACE
    if character.isdigit():
        return ord("0"), TokenShape.DIGITS
    base = ord(unicodedata.normalize("NFKD", character.translate(LOOKALIKES).lower())[0])
    if character.isalpha():
        return base, TokenShape.TITLE if character.isupper() else TokenShape.LOWER
    return base, TokenShape.MARK
