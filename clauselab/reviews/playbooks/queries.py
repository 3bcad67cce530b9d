"""The search language of playbooks: `notif* .. (breach | incident) NOT contract`.

A query is matched against one passage at a time. An index of words rules out most passages first,
so few patterns are ever run, or even compiled.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_, or_

from clauselab.documents.words import words_of

US, THEM = "US", "THEM"
"""What stands in a passage, and in a query, for any name of our side or the other."""
PERIOD = "PERIOD"
"""What stands for the length of time that is being considered."""

_TOKEN = re.compile(r"\{[^{}]*\} | \.{2,4} | [^\W_]+ (?:['’-][^\W_]+)* \*? | \S", re.VERBOSE)
_OPERATOR = re.compile(r"\b(AND|NOT|UNDER)\b")
_NEGATION = r"""(?:not|no|never|nor|neither|cannot)
    \ (?!(?:later|less|more|limited|event\ later|case\ later|cost|charge|additional|extra)\ )"""
_GAPS = {
    "*": r"\w++ ",
    "..": rf"(?:(?!(?x:{_NEGATION}))\w++ ){{0,10}}?",
    "~": rf"(?:(?!(?x:{_NEGATION})|(?:{US}|{THEM}) (?!s ))\w++ ){{0,10}}?",
    "...": r"(?:\w++ ){0,40}?",
    "....": r"(?:\w++ ){0,80}?",
}
_EVERYWHERE = -1


class QueryError(ValueError):
    pass


def searchable(text: str) -> str:
    """Lower-case words with a space on either side, which is all that a query sees."""
    return " ".join(["", *words_of(text), ""])


class Index:
    """Passages as `searchable` gives them. A set of passages is an integer with a bit for each."""

    def __init__(self, texts: Sequence[str], headings: Sequence[str] = ()) -> None:
        self.texts, self.headings = texts, headings
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(texts):
            for word in set(text.split()):
                self._rows[word].append(row)
        self._words = sorted(self._rows)
        self._known: dict[str, int] = {}

    def holding(self, word: str) -> int:
        if word not in self._known:
            stem = word.removesuffix("*")
            first = bisect_left(self._words, stem)
            last = bisect_left(self._words, stem + ("\0" if stem == word else "\U0010ffff"))
            rows = (row for found in self._words[first:last] for row in self._rows[found])
            self._known[word] = reduce(or_, (1 << row for row in rows), 0)
        return self._known[word]


@dataclass(frozen=True)
class Phrase:
    pattern: str
    possible: Callable[[Index], int]
    """The passages that have the words for it, in whatever order."""

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(f" {self.pattern}")

    def stands_in(self, words: str) -> bool:
        return bool(self._compiled.search(words))


@dataclass(frozen=True)
class Query:
    wanted: tuple[Phrase, ...]
    unwanted: tuple[Phrase, ...]
    headings: tuple[Phrase, ...]

    @classmethod
    def parse(cls, source: str, lists: Mapping[str, Phrase]) -> "Query":
        parts = _OPERATOR.split(source if source.lstrip().startswith("UNDER") else f"AND {source}")
        phrases: dict[str, tuple[Phrase, ...]] = {"AND": (), "NOT": (), "UNDER": ()}
        for operator, part in zip(parts[1::2], parts[2::2], strict=True):
            phrases[operator] += (parse_phrase(part, lists),)
        return cls(*phrases.values())

    def rows(self, index: Index) -> Iterator[int]:
        """The passages that match, in order."""
        rows = (1 << len(index.texts)) - 1
        for phrase in self.wanted:
            rows = rows and rows & phrase.possible(index)
        for bit in re.finditer("1", f"{rows:b}"[::-1]):
            row = bit.start()
            if self.matches(index.texts[row], index.headings[row] if index.headings else " "):
                yield row

    def occurs_in(self, index: Index) -> bool:
        return next(self.rows(index), None) is not None

    def matches(self, words: str, heading: str = " ") -> bool:
        return (
            all(phrase.stands_in(heading) for phrase in self.headings)
            and all(phrase.stands_in(words) for phrase in self.wanted)
            and not any(phrase.stands_in(words) for phrase in self.unwanted)
        )


def parse_phrase(source: str, lists: Mapping[str, Phrase]) -> Phrase:
    tokens = _TOKEN.findall(source)[::-1]
    phrase = _choice(tokens, lists)
    if tokens:
        raise QueryError("a ) has no (")
    return phrase


def _choice(tokens: list[str], lists: Mapping[str, Phrase]) -> Phrase:
    options = [_sequence(tokens, lists)]
    while tokens[-1:] == ["|"]:
        tokens.pop()
        options.append(_sequence(tokens, lists))
    if len(options) == 1:
        return options[0]
    return Phrase(
        f"(?:{'|'.join(option.pattern for option in options)})",
        lambda index: reduce(or_, (option.possible(index) for option in options)),
    )


def _sequence(tokens: list[str], lists: Mapping[str, Phrase]) -> Phrase:
    items = []
    while tokens and tokens[-1] not in ("|", ")"):
        item = _item(tokens, lists)
        if tokens[-1:] == ["?"]:
            tokens.pop()
            item = Phrase(f"(?:{item.pattern})?", lambda _: _EVERYWHERE)
        items.append(item)
    if not items:
        raise QueryError("words are missing beside a |, a bracket, AND, NOT or UNDER")
    if len(items) == 1:
        return items[0]
    return Phrase(
        "".join(item.pattern for item in items),
        lambda index: reduce(and_, (item.possible(index) for item in items)),
    )


def _item(tokens: list[str], lists: Mapping[str, Phrase]) -> Phrase:
    token = tokens.pop()
    if token == "(":
        inner = _choice(tokens, lists)
        if not tokens:
            raise QueryError("a ( has no )")
        tokens.pop()
        return inner
    if token in _GAPS:
        return Phrase(_GAPS[token], lambda _: _EVERYWHERE)
    if token.startswith("{"):
        if token[1:-1] not in lists:
            raise QueryError(f"there is no word list called {token}")
        return lists[token[1:-1]]
    if not token[0].isalnum():
        raise QueryError(f"{token!r} means nothing in a search; punctuation is ignored")
    if token == "OR":
        raise QueryError("write | for OR")
    words = [token] if token in (US, THEM, PERIOD) else searchable(token).split()
    open_ended = token.endswith("*")
    last, ending = (f"{words[-1]}*", r"\w*+ ") if open_ended else (words[-1], " ")
    return Phrase(" ".join(words) + ending, lambda index: index.holding(last))
