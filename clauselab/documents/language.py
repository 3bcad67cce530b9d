"""Tell how much of a text is English, which is all that the clause models can read."""

import re
from itertools import chain, pairwise

from clauselab.documents.document import Document, per_document
from clauselab.documents.text import lower

# Short words that other languages share, such as "of", "is" and "for", are left out.
ENGLISH_WORDS = frozenset(
    {"the", "and", "or", "shall", "this", "that", "with", "any", "by", "which", "such", "not"}
    | {"from", "you", "must", "each", "its", "party", "agreement", "within", "between"}
)
WORD = re.compile(r"[^\W\d_]+")
_FOREIGN_WORDS = """
    der das dem den des und ist sind wird werden nicht von zu zur zum mit auf aus ein eine einer im
    nach oder bei sich dieser dieses diesem le la les du de et est sont au aux une dans par pour
    que qui ne pas sur ce cette en el los las del es se su con por para una este al il di della che
    non sono nel dal alla da dos das os em um uma ao pelo pela het een van op te zijn voor niet dit
    deze aan wordt och att av som ett ska og af til er skal det ikke na nie jest przez oraz od po
    za je ve ile bir bu ja ei tai az egy dan yang ini untuk dengan oleh cu din
"""
FOREIGN_WORDS = frozenset(_FOREIGN_WORDS.split())
"""The small words of other languages in Latin letters. The rest show by their own letters."""
ENGLISH_WORD = re.compile(rf"\b(?:{'|'.join(sorted(ENGLISH_WORDS))})\b")
IDEOGRAPH = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")
PLAIN_SENTENCE = re.compile(r"(?:^|(?<=[.:] ))[^\W\d][^\d.:\n]{30,300}+\.(?!\S)", re.MULTILINE)
"""With no figure in it, it is neither an address nor a row of a table."""
FEWEST_SIGNS_IN_SENTENCE, FEWEST_SIGNS_IN_PASSAGE = 3, 5
FEWEST_IDEOGRAPHS = 15
PASSAGE_WORDS = 30
LONGEST_LANGUAGE_CLAUSE = 600
MOSTLY_ENGLISH = 0.9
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


@per_document
def is_all_english(document: Document) -> bool:
    """False if a sentence or more is in another language. Names, addresses and phrases are less."""
    return english_share(document) >= MOSTLY_ENGLISH and not _has_foreign_passage(document.text)


def _has_foreign_passage(text: str) -> bool:
    english = (match.span() for match in ENGLISH_WORD.finditer(lower(text)))
    between = pairwise(chain([(0, 0)], english, [(len(text), len(text))]))
    passages = (text[a:b] for (_, a), (b, _) in between if b - a >= FEWEST_IDEOGRAPHS)
    return any(_is_foreign(passage) for passage in passages if _may_be_foreign(passage))


def _may_be_foreign(passage: str) -> bool:
    """A quick test that nearly all English fails."""
    if not passage.isascii():
        return len(passage) >= FEWEST_IDEOGRAPHS
    return len(FOREIGN_WORDS.intersection(passage.lower().split())) >= FEWEST_SIGNS_IN_SENTENCE


def _is_foreign(passage: str) -> bool:
    if "anglais" in passage.lower() and len(passage) <= LONGEST_LANGUAGE_CLAUSE:
        return False  # Quebec's contracts say in French that the parties chose English.
    if "。" in passage and len(IDEOGRAPH.findall(passage)) >= FEWEST_IDEOGRAPHS:
        return True
    passage = IDEOGRAPH.sub("", " ".join(w for w in passage.split(" ") if not _is_link(w)))
    sentences = (
        WORD.findall(text[0].lower() + text[1:]) for text in PLAIN_SENTENCE.findall(passage)
    )
    if any(_is_foreign_prose(words, FEWEST_SIGNS_IN_SENTENCE) for words in sentences):
        return True
    words = WORD.findall(passage)
    windows = (words[at : at + PASSAGE_WORDS] for at in range(0, len(words), PASSAGE_WORDS // 3))
    return any(_is_foreign_prose(window, FEWEST_SIGNS_IN_PASSAGE) for window in windows)


def _is_link(word: str) -> bool:
    return "://" in word or "@" in word


def _is_foreign_prose(words: list[str], fewest_signs: int) -> bool:
    """The signs are different words. Prose also has long ones, which a list of names does not."""
    plain = {word.lower() for word in words if not word.istitle() and len(word) > 1}
    signs = sum(word in FOREIGN_WORDS or not word.isascii() for word in plain)
    in_capitals = all(map(str.isupper, words[1:]))
    small = {word for word in words if in_capitals or not word[0].isupper()}
    long = sum(len(word) > 3 for word in small)
    return signs >= fewest_signs and len(small) >= 2 * fewest_signs - 2 and 2 * long > fewest_signs


def _is_english(words: list[str]) -> bool:
    english = [word for word in " ".join(words).lower().split() if word in ENGLISH_WORDS]
    return len(english) > 0.025 * len(words)


def _is_prose(words: list[str]) -> bool:
    """Mostly words without a capital, which is true of every script that has no capitals.

    A list of keywords is like that too, but has neither accents nor small connecting words.
    """
    small = [word for word in words if not word[0].isupper()]
    telling = sum(len(word) <= 3 or not word.isascii() for word in small)
    return sum(map(len, small)) > 0.45 * WINDOW and telling > 0.1 * len(small)
