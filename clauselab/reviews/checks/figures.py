"""Numbers whose words and figures disagree: "thirty (60) days"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from clauselab.clauses.values.numbers import (
    DIGITS,
    ORDINAL_WORDS,
    PARTS,
    SCALES,
    WORDS,
    parse_number,
)
from clauselab.contract.contract import Contract
from clauselab.documents.clean import CleanText, Stretch
from clauselab.reviews.checks.candidate import Candidate, Fix, support

_UNIT = r"""(?: (?:(?:u\.?s\.?|united\ states|canadian|calendar|business|working|full)\ )?
    (?: dollars? | euros? | pounds?(?:\ sterling)? | usd | per\ ?cent(?:um)? | % | cents? | times
      | days?'? | weeks? | months? | years? | hours? ) (?:\ only)? )"""
_SPELT = rf"""
    (?: (?P<ordinal> {ORDINAL_WORDS} )
      | (?P<whole> {WORDS} (?: (?<=[dn]) ,\ {WORDS} ){{0,3}} )
        (?: \ point\ (?P<decimals> {WORDS} )
          | [\ -]and[\ -] (?P<parts> a|one|two|three ) [\ -] (?P<part> {"|".join(PARTS)} )s? )? )
    (?: [\ -]? (?P<unit> {_UNIT} ) )?"""
_FIGURE = rf"""(?P<sign> (?:u\.?s\.?\ ?)?[$€£]\ ? | (?:usd|eur|gbp)\ ? )?
    (?P<digits> {DIGITS} ) (?: \ ?(?P<scale> million|billion ) | st|nd|rd|th )?
    (?: \ ? (?P<measure> {_UNIT} ) )?"""
_BRACKETED = re.compile(r"[(\[] ?([^()\[\]]{1,120}?) ?[)\]]")
_IS_FIGURE = re.compile(_FIGURE, re.VERBOSE)
_IS_SPELT = re.compile(_SPELT, re.VERBOSE)
_ENDS_IN_FIGURE = re.compile(rf"(?<![\w/.-]) {_FIGURE} \ ?\Z", re.VERBOSE)
_ENDS_SPELT = re.compile(
    rf"{_SPELT} (?: \ and\ (?:no|\d\d|xx)/100(?:ths)? (?:\ dollars)? )? [\ -]?\Z", re.VERBOSE
)
_LAST_WORD = re.compile(
    rf"""(?: {WORDS} | {ORDINAL_WORDS} | {_UNIT} | /100 | {"|".join(PARTS)} | ths | quarters )
    [\ -]?\Z""",
    re.VERBOSE,
)
_IN_A_LARGER_NUMBER = re.compile(  # "one half of" one percent; "ten dollars and" five cents
    r"(?:(?:half|quarters?|ths?|thirds?) of|dollars? and|\bpoint|\d|/|\w-) ?\Z"
)


def check(contract: Contract) -> Iterator[Candidate]:
    clean = contract.clean
    pairs = list(_pairs(clean))
    wrong = [(words, figure) for words, figure in pairs if not _agree(words, figure)]
    for words, figure in wrong:
        start, end = min(words.start(), figure.start()), max(words.end(), figure.end())
        where = Stretch(start, end + clean.text.startswith((")", "]"), end))
        value = _spelt(words) / SCALES.get(figure["scale"] or "", 1)
        decimal = Decimal(value.numerator) / value.denominator
        right = f"{round(decimal, 2):,}".removesuffix("" if ".00" in figure["digits"] else ".00")
        yield Candidate(
            "words-and-figures",
            f'Words and figures differ in "{clean[where]}"',
            (where,),
            0.3 if _IN_A_LARGER_NUMBER.search(clean.lower, max(0, start - 14), start) else 0.95,
            support(len(pairs) - len(wrong), len(wrong) - 1),
            f"The words say {right} and the figures {figure['digits']}.",
            None if words["ordinal"] else Fix(Stretch(*figure.span("digits")), right),
        )


def _pairs(clean: CleanText) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """Each number that is given twice, once in brackets: its words, and its figures."""
    text = clean.lower
    for bracket in _BRACKETED.finditer(text):
        at = bracket.start()
        if figure := _IS_FIGURE.fullmatch(text, *bracket.span(1)):
            last = _LAST_WORD.search(text, max(0, at - 14), at)
            words = last and _ENDS_SPELT.search(text, max(0, at - 140), at)
        else:
            words = _IS_SPELT.fullmatch(text, *bracket.span(1))
            figure = words and _ENDS_IN_FIGURE.search(text, max(0, at - 40), at)
        if words and figure and _same_measure(words, figure):
            yield words, figure


def _same_measure(words: re.Match[str], figure: re.Match[str]) -> bool:
    """Not so in "one year (12 months)", nor in "ten days (2) the Buyer", where (2) is an item."""
    unit, measure = (
        (name or "").replace("%", "per").rpartition(" ")[2][:3]
        for name in (words["unit"], figure["measure"])
    )
    split = words["whole"] in SCALES or figure.string.startswith(
        (") million", ") billion", ") thousand"), figure.end()
    )
    if split or re.fullmatch(r"(?:19|20)\d\d", figure[0]):  # "two (2) million"; "Year One (1998)"
        return False
    if words["ordinal"]:
        return figure[0].endswith(("st", "nd", "rd", "th"))
    if unit in ("day", "wee", "mon", "yea", "hou", "tim"):
        return measure == unit or (
            not measure and not figure["sign"] and 1 < len(figure["digits"]) < 4
        )
    return True


def _spelt(words: re.Match[str]) -> Fraction:
    value = Fraction(parse_number(words["ordinal"] or words["whole"]))
    if words["decimals"]:
        digits = [parse_number(word) for word in words["decimals"].split()]
        value += Fraction("0." + "".join(map(str, digits)))
    if words["part"]:
        value += Fraction(int(parse_number(words["parts"])) or 1, PARTS[words["part"]])
    return value / 100 if (words["unit"] or "").startswith("cent") else value


def _agree(words: re.Match[str], figure: re.Match[str]) -> bool:
    spelt, written = _spelt(words), Fraction(parse_number(figure["digits"]))
    readings = {written, written * SCALES.get(figure["scale"] or "", 1)}
    readings.add(Fraction(re.sub(r"\.(?=\d{3}$)", "", figure["digits"].replace(",", ""))))  # 5.000
    if "/100" in words[0]:
        readings.add(Fraction(int(written)))
    if (figure["measure"] or "").startswith("cent") or (words["unit"] or "").startswith("cent"):
        readings.add(written / 100)
    return any(abs(reading - spelt) < Fraction(1, 200) for reading in readings)
