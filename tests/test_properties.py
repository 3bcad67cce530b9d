"""What must hold for every span, quote, figure, date and Word list. Seeded, so it repeats."""

import calendar
from datetime import date, timedelta
from fractions import Fraction
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clauselab import read_document
from clauselab.clauses.values.caps import find_cap
from clauselab.clauses.values.dates import Date, find_dates
from clauselab.clauses.values.durations import Duration, Unit, between, find_durations
from clauselab.clauses.values.money import find_money
from clauselab.documents.document import Document
from clauselab.documents.locate import locate
from clauselab.documents.numerals import CARDINALS, ordinal, spelled
from tests.support.docx import docx, level, numbered

seeded = settings(derandomize=True, max_examples=60, deadline=None)
OFFSETS = st.integers(-2, 12)
DAYS = st.dates(date(1970, 1, 1), date(2069, 12, 31))
WORDS = st.lists(
    st.sampled_from(["Buyer", "pays", "not", "1,000.50", "non-exclusive", "fee"]), min_size=1
)


@seeded
@given(st.text(max_size=10), OFFSETS, OFFSETS)
def test_a_span_is_verbatim_or_cannot_be_made(text, start, end):
    if 0 <= start < end <= len(text):
        assert Document(text).span(start, end).text == text[start:end]
    else:
        with pytest.raises(ValueError, match="is not a span"):
            Document(text).span(start, end)


@seeded
@given(st.lists(st.integers(0, 9), min_size=4, max_size=4))
def test_spans_overlap_and_contain_as_their_characters_do(offsets):
    document = Document("0123456789")
    a, b = (document.span(min(pair), max(pair) + 1) for pair in (offsets[:2], offsets[2:]))
    assert a.overlaps(b) == bool(set(a.text) & set(b.text))
    assert a.contains(b) == (set(b.text) <= set(a.text))


@seeded
@given(WORDS, st.data())
def test_a_quote_is_located_in_any_layout_but_not_with_a_word_changed(words, data):
    gaps = st.sampled_from([" ", "  ", "\n", "\xa0", "\t"])
    document = Document("".join(word + data.draw(gaps) for word in words))
    start = data.draw(st.integers(0, len(words) - 1))
    quote = words[start : data.draw(st.integers(start + 1, len(words)))]
    assert locate(document, " ".join(quote).upper()).text.split() == quote
    quote[data.draw(st.integers(0, len(quote) - 1))] = data.draw(
        st.sampled_from(["exclusive", "1,000", "pay", "fees"])
    )
    assert locate(document, " ".join(quote)) is None


@seeded
@given(DAYS)
def test_a_date_reads_the_same_however_it_is_written(day):
    month, nth = calendar.month_name[day.month], ordinal(day.day)
    for written in (
        f"{month} {day.day}, {day.year}",
        f"{nth} day of {month.upper()}, {day.year}",
        f"{day.day} {month[:3]}. {day.year}",
        f"{day:%d-%b-%y}",
        day.isoformat(),
    ):
        [found] = find_dates(f"on {written} at noon")
        assert (found.value.full, found.doubt) == (day, None)
        assert (found.start, found.end) == (3, 3 + len(written))


@seeded
@given(DAYS, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]))
def test_a_numeric_date_is_flagged_just_when_it_reads_two_ways(day, order):
    [found] = find_dates(day.strftime(order))
    assert bool(found.doubt) == (day.day <= 12 and day.day != day.month)
    assert str(day) in f"{found.value} {found.doubt}"


@seeded
@given(
    DAYS.filter(lambda day: day.day <= 28),
    st.integers(1, 11),
    st.sampled_from([Unit.MONTH, Unit.YEAR]),
)
def test_a_term_is_recovered_from_its_ends_whether_or_not_the_last_day_counts(day, amount, unit):
    term, start = Duration(amount, unit), Date(day.year, day.month, day.day)
    end = term.after(start)
    assert term.before(end) == start
    assert between(day, end.full) == term
    if 1 < day.day < 28:
        assert between(day, end.full - timedelta(1)) == term


thorough = settings(seeded, max_examples=400)
FRACTIONS = {
    "": 0, " 1/2": 0.5, "-1/4": 0.25, "½": 0.5, " ¾": 0.75, " and a half": 0.5,
    " and three quarters": 0.75, ".5": 0.5, ",25": 0.25, " point five": 0.5,
}  # fmt: skip
SCALES = {
    "": 1, "k": 10**3, " thousand": 10**3, " lakh": 10**5, "m": 10**6, " Mio.": 10**6,
    " million": 10**6, " crore": 10**7, "bn": 10**9, " Millionen": 10**6, " mil": 10**6,
    "B": 10**9, " grand": 10**3, " dozen": 12,
}  # fmt: skip
LINKS = st.sampled_from(["-", "–", " - ", " to ", " or "])
SMALL = st.integers(2, 40)


@st.composite
def numbers(draw):
    """A number as someone might write it, with its true value."""
    whole, fraction = draw(SMALL), draw(st.sampled_from(list(FRACTIONS)))
    in_words = draw(st.booleans()) and not fraction.startswith((".", ","))
    written = spelled(whole, CARDINALS).lower() if in_words else str(whole)
    return written + fraction, whole + Fraction(FRACTIONS[fraction])


def multiple(text):
    cap = find_cap(f"Liability is limited to {text} the fees.")
    return [limit.multiple for limit in cap.value.limits] if not cap.value.is_unread else []


@thorough
@given(numbers(), st.sampled_from(list(SCALES)), st.sampled_from(["€{}", "USD {}", "{} euros"]))
def test_a_sum_is_never_part_of_its_figure(number, scale, form):
    space = " " if number[0][-1].isalpha() and scale[:1].isalpha() else ""
    sums = find_money(f"up to {form.format(number[0] + space + scale)} in all")
    assert [each.value.amount for each in sums] in ([], [number[1] * SCALES[scale]])


@thorough
@given(st.integers(1000, 10**12), st.sampled_from(",. '"), st.sampled_from(["", "1", "23", " 4"]))
def test_a_grouped_sum_is_read_unless_stray_digits_follow(amount, mark, stray):
    sums = find_money(f"up to €{amount:,}{stray} in all".replace(",", mark))
    if not (stray and mark == "." and amount < 10**6):  # 1.0001 is a number too.
        assert [each.value.amount for each in sums] == ([] if stray else [amount])


@thorough
@given(numbers(), st.sampled_from([" years", " yrs", "-year"]), st.integers(0, 11), st.booleans())
def test_a_period_is_never_part_of_its_figure(number, unit, months, with_days):
    text = number[0] + unit + (f", {months} months" if months else "")
    periods = find_durations(f"for {text}{' and ten days' if with_days else ''} in all")
    hours = (number[1] * 12 + months) * 30 * 24
    assert [each.value.hours() for each in periods] in ([[]] if with_days else [[], [hours]])


@thorough
@given(numbers(), st.sampled_from([(" times", 1), (" x", 1), ("% of", 100), (" percent of", 100)]))
def test_a_multiple_is_never_part_of_its_figure(number, sign):
    assert multiple(number[0] + sign[0]) in ([], [number[1] / sign[1]])


@thorough
@given(numbers(), LINKS, numbers())
def test_neither_end_of_a_range_is_given_for_it(low, link, high):
    if low[0][0].isalpha() and link.strip() in "-–":
        return  # "Twenty-two" is no range.
    both = low[0] + link + high[0]
    assert find_money(f"up to ${both} million in all") == []
    assert find_money(f"up to {both} euros in all") == []
    assert find_durations(f"for {both} years in all") == []
    assert multiple(f"{both} times") == multiple(f"{both}% of") == []


@thorough
@given(DAYS, st.sampled_from(["3/{}", "3-{}", "3 or {}", "4{}", "{}/99", "{}0", "{} or 2071"]))
def test_a_date_is_never_part_of_its_phrase(day, form):
    assert find_dates(f"on {form.format(f'{day:%d %B %Y}')}, at noon") == []


@seeded
@given(st.lists(st.integers(-3, 1), max_size=25))
def test_word_numbers_any_outline_as_a_person_would(tmp_path_factory, steps):
    depths = list(accumulate(steps, lambda depth, step: min(3, max(0, depth + step)), initial=0))
    expected, path = [], []
    for depth in depths:
        path = [*path[:depth], [*path, 0][depth] + 1]
        expected.append(".".join(map(str, path)) + " Clause")
    levels = "".join(level(depth, "%1.%2.%3.%4"[: 2 + 3 * depth]) for depth in range(4))
    numbering = (
        f'<w:abstractNum w:abstractNumId="1">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    )
    file = tmp_path_factory.getbasetemp() / "outline.docx"
    file.write_bytes(docx("".join(numbered("Clause", d) for d in depths), numbering=numbering))
    assert read_document(file).text.strip().split("\n\n") == expected
