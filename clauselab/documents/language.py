"""Tell how much of a text is English, which is all that the clause models can read."""

import re

from clauselab.documents.document import Document, per_document

# Short words that other languages share, such as "of", "is" and "for", are left out.
ENGLISH_WORDS = frozenset(
    {"the", "and", "or", "shall", "this", "that", "with", "any", "by", "which", "such", "not"}
    | {"from", "you", "must", "each", "its", "party", "agreement", "within", "between"}
)
WORD = re.compile(r"[^\W\d_]+")
WINDOW = 1000
MOST_WINDOWS = 60
FEWEST_LETTERS = 40


@per_document
def english_share(document: Document) -> float:
    """The share of the prose that is English. Tables and lists of names count neither way."""
    text = document.text
    stride = max(WINDOW, len(text) // MOST_WINDOWS)
    windows = [WORD.findall(text, start, start + WINDOW) for start in range(0, len(text), stride)]
    english = sum(map(_is_english, windows))
    foreign = sum(_is_prose(words) and not _is_english(words) for words in windows)
    if english or foreign:
        return english / (english + foreign)
    letters = "".join(word for words in windows for word in words)
    latin = sum(map(str.isascii, letters))
    return float(len(letters) < FEWEST_LETTERS and 2 * latin >= len(letters))


def _is_english(words: list[str]) -> bool:
    return sum(word.lower() in ENGLISH_WORDS for word in words) > 0.025 * len(words)


def _is_prose(words: list[str]) -> bool:
    """Mostly words without a capital, which is true of every script that has no capitals.

    A list of keywords is like that too, but has neither accents nor small connecting words.
    """
    lower = [word for word in words if not word[0].isupper()]
    telling = sum(len(word) <= 3 or not word.isascii() for word in lower)
    return sum(map(len, lower)) > 0.45 * WINDOW and telling > 0.1 * len(lower)
