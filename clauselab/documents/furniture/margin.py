"""Numbers that count the lines down a text's left margin, as on a court's pleading paper."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

LEADING_NUMBER = re.compile(r"\s{0,20}+(\d{1,5})(?!\S)")
STEPS = (1, 5)
"""Every line has a number, or every fifth."""
FEWEST_NUMBERS = 3
FEWEST_LINES = 8
WRAPPED_LINE = 40

Run = list[int]
"""The positions of lines whose numbers count on from one another."""


def blank_line_numbers(text: str) -> str:
    """The text with its line numbers turned into spaces, so that every offset still holds."""
    lines = text.split("\n")
    numbers = {i: match for i, line in enumerate(lines) if (match := LEADING_NUMBER.match(line))}
    if len(numbers) < FEWEST_NUMBERS:
        return text
    filled = [index for index, line in enumerate(lines) if line.strip()]
    runs = [run for counted in (filled, range(len(lines))) for run in _runs(counted, numbers)]
    for index in {index for run in runs for index in run}:
        line, (start, end) = lines[index], numbers[index].span(1)
        lines[index] = line[:start] + " " * (end - start) + line[end:]
    return "\n".join(lines) if any(_cuts_sentences(run, lines) for run in runs) else text


def _runs(counted: Sequence[int], numbers: dict[int, re.Match[str]]) -> Iterator[Run]:
    for step in STEPS:
        waiting: dict[tuple[int, int], Run] = {}
        for place, index in enumerate(counted):
            if index in numbers and (number := int(numbers[index][1])) % step == 0:
                run = waiting.pop((place, number), [])
                run.append(index)
                waiting[place + step, number + step] = run
        yield from (run for run in waiting.values() if len(run) >= FEWEST_NUMBERS)


def _cuts_sentences(run: Run, lines: Sequence[str]) -> bool:
    """Whether the numbers fall in mid-sentence, as those of a list's or a table's rows do not."""
    texts = [text for line in lines[run[0] : run[-1] + 1] if (text := line.strip())]
    cuts = sum(
        len(above) >= WRAPPED_LINE and above[-1].isalpha() and below[0].islower()
        for above, below in pairwise(texts)
        if not above.endswith(("; and", "; or")) and "  " not in above and " | " not in above
    )
    has_sentences = any(text.endswith(".") for text in texts)
    return len(texts) >= FEWEST_LINES and has_sentences and cuts >= max(2, len(texts) / 8)
