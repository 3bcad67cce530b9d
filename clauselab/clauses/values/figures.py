"""One grammar for the number in a sum, a period or a multiple: "2,5 million", "two and a half"."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import PARTS, SCALES, Gap
from clauselab.clauses.values.whole import FRACTION_SIGNS, MALFORMED, unread
from clauselab.documents.numerals import CARDINALS
from clauselab.documents.text import lower, tidy

T = TypeVar("T")
Figure = Mention[Fraction | Gap]

_SCALES = SCALES | {
    "k": 10**3, "lakh": 10**5, "lakhs": 10**5, "lac": 10**5, "lacs": 10**5, "m": 10**6, "mm": 10**6,
    "mn": 10**6, "mln": 10**6, "mio": 10**6, "crore": 10**7, "crores": 10**7, "cr": 10**7,
    "bn": 10**9, "bln": 10**9, "mrd": 10**9, "trillion": 10**12,
}  # fmt: skip


def _cardinals(first: int, last: int) -> str:
    return rf"(?:{'|'.join(word for word, n in CARDINALS.items() if first <= n <= last)})\b"


_JOIN = r"[\s\-‐‑–]{1,20}+"
_SCALE = rf"(?:{'|'.join(_SCALES)}) (?![a-z&])"
UNDER_HUNDRED = rf"(?: {_cardinals(20, 90)} (?:{_JOIN}{_cardinals(1, 9)})? | {_cardinals(0, 19)} )"
"""A verbose pattern for lower-case text: "twenty-five"."""
_DIGITS = r"""(?: \d{1,30}+ (?: [.,'’]\d{1,30}+ | [\ \xa0\u2009\u202f]\d{3}(?![\d/%]) ){0,9}+
    | (?<![\w.)]) \.\d{1,30}+ )"""
_FRACTION = rf"(?: (?:\d{{1,3}}|no|xx) [/⁄∕] \d{{1,3}}+ (?:ths)? | [{FRACTION_SIGNS}] )"
_PART = rf"(?:{'|'.join(PARTS)}) s? \b (?![\s-]part)"
_SPELT_FRACTION = rf"(?: (?:a|one|two|three) {_JOIN} {_PART} | half\b )"
_AND_A_FRACTION = rf"""(?: (?:{_JOIN})? {_FRACTION}
    | {_JOIN} (?:and|&) {_JOIN} (?:{_FRACTION}|{_SPELT_FRACTION}) (?!\s(?:of|the)\b) )"""
_FIGURE = re.compile(
    rf"""(?: (?<!\d)(?=[\d.{FRACTION_SIGNS}]) | (?<![a-z])(?=[a-z]) ) (?:
    (?: (?: {_FRACTION} | (?!a\s(?!half|quarter|\w+\sof)) {_SPELT_FRACTION} )
        (?: (?:{_JOIN}of)? {_JOIN} (?:a|one) (?={_JOIN}{_SCALE}) )?             # half a
      | {_DIGITS} {_AND_A_FRACTION}?                                            # 2 1/2
      | (?P<spelt> {UNDER_HUNDRED} | a (?=\s(?:{"|".join(SCALES)}|lakh|crore)\b) )
        (?: \spoint (?:\s{_cardinals(0, 9)}){{1,4}} | {_AND_A_FRACTION} )? )    # two point five
    (?: (?:\s?\(\d{{1,3}}\))? (?:{_JOIN})? {_SCALE}                             # million
        (?: ,? {_JOIN} (?:\d{{1,3}}|{UNDER_HUNDRED}) (?={_JOIN}{_SCALE})        # 500 (thousand)
          | (?(spelt) {_JOIN} (?:(?:and|&)\s{{1,20}})? (?>{UNDER_HUNDRED})
            (?!\stimes|{_JOIN}{_PART}) | (?!) ) )?                              # and five
        {_AND_A_FRACTION}? ){{0,6}} )""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    rf"""(?P<fraction>{_FRACTION}|{_SPELT_FRACTION}) (?:(?:{_JOIN}of)? {_JOIN} (?:a|one)\b)?
    | \((?P<echo>\d+)\) | (?P<digits>{_DIGITS}) | point (?P<decimals>(?:\s{_cardinals(0, 9)})+)
    | (?P<word>[a-z]+)""",
    re.VERBOSE,
)
_GROUPED = re.compile(  # 1,000,000.50; 5,00,000; 1.000.000,50; 1 000 000; 1'000'000; 2,5
    r"""(?P<whole> [1-9]\d{0,2} (?P<mark>[.,'’\s]) (?: (?:\d{3}(?P=mark))* | (?:\d\d,)+ ) \d{3}
                 | \d{0,15} )
    (?: (?!(?P=mark)) (?: \.(?P<point>\d{1,6}) | ,(?P<comma>\d\d?) ) )?""",
    re.VERBOSE,
)
_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_READS_TWO_WAYS = re.compile(r"\d{1,3}[.,]\d{3}\s?(?:mio|mrd)")
_BRACKET = re.compile(r"\.?\s{0,20}[(\[]\s{0,20}")
_CLOSE = re.compile(r"(?:\sonly)?\s?[)\]]", re.IGNORECASE)


def find_figures(text: str, *, dots_group: bool = False) -> list[Figure]:
    """Every number, in order. "Thirty (30)" is one. With `dots_group`, 1.500 is 1500."""
    found: list[Figure] = []
    for match in _FIGURE.finditer(lower(text)):
        figure = Mention(_value(match[0], dots_group), *match.span())
        if figure.value is Gap.UNREAD:
            figure = unread(text, *match.span(), MALFORMED)
        if found and (both := _said_twice(found[-1], figure, text)):
            found[-1] = both
        else:
            found.append(figure)
    return found


def without_echoes(mentions: Iterable[Mention[T]], text: str) -> list[Mention[T]]:
    """Make one of a value and the same again in brackets: "ten dollars ($10)"."""
    found: list[Mention[T]] = []
    for mention in mentions:
        if found and _BRACKET.fullmatch(text, found[-1].end, mention.start):
            close = _CLOSE.match(text, mention.end)
            found[-1] = _both(found[-1], mention, close.end() if close else mention.end, text)
        else:
            found.append(mention)
    return found


def as_decimal(number: Fraction) -> Decimal | None:
    """None for one that never ends, such as a third."""
    decimal = Decimal(number.numerator) / number.denominator
    return decimal if decimal == number else None


def _said_twice(first: Figure, second: Figure, text: str) -> Figure | None:
    """A number in words and again in figures, or the other way round."""
    if text[first.start].isalpha() == text[second.start].isalpha():
        return None
    close = _CLOSE.match(text, second.end)
    if close and _BRACKET.fullmatch(text, first.end, second.start):
        return _both(first, second, close.end(), text)
    repeats = first.value == second.value and text[first.end : second.start] == " "
    return replace(first, end=second.end) if repeats else None


def _both(first: Mention[T], second: Mention[T], end: int, text: str) -> Mention[T]:
    """Of two that differ, the words count, or else the first."""
    amounts = {getattr(each.value, "amount", each.value) for each in (first, second)}
    if len(amounts) == 1:
        return Mention(second.value, first.start, end, first.doubt or second.doubt)
    in_words = [m for m in (first, second) if not re.search(r"\d", text[m.start : m.end])]
    taken, written = [*in_words, first][0], tidy(text[first.start : end])
    doubt = f'the two figures differ in "{written}"; the first was taken'
    if in_words:
        doubt = f'words and figures differ in "{written}"; the words were taken'
    return Mention(taken.value, first.start, end, taken.doubt or doubt)


@lru_cache(maxsize=1024)
def _value(written: str, dots_group: bool) -> Fraction | Gap:
    if _READS_TWO_WAYS.match(written):
        return Gap.UNREAD
    total, group, scale = Fraction(0), Fraction(0), 0
    for token in _TOKEN.finditer(written):
        word = token["word"]
        if word == "hundred":
            group = (group or Fraction(1)) * 100
        elif word in _SCALES:
            if total and (scale == _SCALES[word] or (scale > _SCALES[word] and not group)):
                return Gap.UNREAD  # one million two million
            if scale < _SCALES[word]:  # two thousand million
                total, group = Fraction(0), total + group
            scale = _SCALES[word]
            total, group = total + group * scale, Fraction(0)
        elif token["echo"]:
            if int(token["echo"]) != group:
                return Gap.UNREAD
        elif (part := _part(token, dots_group and token[0] == written)) is None:
            return Gap.UNREAD
        else:
            # "A million and a half" adds half a million, but "a million and 50/100" adds cents.
            is_of_scale = token["fraction"] and scale and not group and "/100" not in token[0]
            group += part * scale if is_of_scale else part
    return total + group


def _part(token: re.Match[str], dots_group: bool) -> Fraction | None:
    if token["digits"]:
        return _digits(token[0], dots_group)
    if token["fraction"]:
        return _fraction(token["fraction"])
    if token["decimals"]:
        return Fraction("0." + "".join(str(CARDINALS[word]) for word in token["decimals"].split()))
    return Fraction(1 if token[0] == "a" else CARDINALS.get(token[0], 0))


def _digits(written: str, dots_group: bool) -> Fraction | None:
    if not dots_group and _THREE_DECIMALS.fullmatch(written):
        return Fraction(written)
    if not (parts := _GROUPED.fullmatch(written)):
        return None
    whole = re.sub(r"\D", "", parts["whole"])
    return Fraction(f"{whole or 0}.{parts['point'] or parts['comma'] or 0}")


def _fraction(written: str) -> Fraction | None:
    """None for what only looks like one: 30/60 is a choice, and 21/2 has lost its space."""
    if written in FRACTION_SIGNS:
        return Fraction(unicodedata.numeric(written)).limit_denominator(10)
    *count, last = re.findall(r"\w+", written.removesuffix("ths"))
    if written[-1].isalpha() and not last[0].isdigit():
        part = next(n for name, n in PARTS.items() if name.startswith(last.removesuffix("s")))
        return Fraction(CARDINALS.get("".join(count), 1), part)
    above, below = int(count[0]) if count[0].isdigit() else 0, int(last)
    is_common = 0 < above < below <= 16 and Fraction(above, below).denominator == below
    return Fraction(above, below) if is_common or above < below == 100 else None
