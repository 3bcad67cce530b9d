"""Plant drafting defects in real contracts, mechanically and from a seed.

Nothing here uses the checks' grammars, the section finder or their word lists: a defect is planted
wherever a plain pattern finds room for one, whether or not the checks can read that place.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from clauselab.experiments.scoring.planted_words import (
    DANGLING,
    MISCOUNTED,
    MODIFIERS,
    NUMBER_WORDS,
    OTHER_LAWS,
    PLACES,
    RENAMINGS,
    UNRELATED_NOUNS,
)

_LABEL = re.compile(  # a clause number that opens a line or a sentence
    r"""(?: ^[ \t]* | (?<=[a-z]{2}\.)[ ]+ ) (?:(?:Section|SECTION|Article|ARTICLE)[ ]+)?
    (?P<number> \d{1,2} (?:\.\d{1,2})? ) (?= \.?[ \t\xa0]+ ["“]?[A-Z][A-Za-z] )""",
    re.VERBOSE | re.MULTILINE,
)
_REFERENCE = re.compile(
    r"""(?<=[a-z,][ ]) (?:[Ss]ections?|[Cc]lause|Article|[Pp]aragraph) \s
    (?P<number>\d{1,2}(?:\.\d{1,2})?)
    (?! \.?\d | \w | [^.;]{0,40}? \b(?:of|under|in|to)\s+(?:the|such|[A-Z]) | [^.;]{0,20}thereof )
    (?P<caption> [ ]\([A-Z][a-z][^()]+\) )?""",
    re.VERBOSE,
)
_ATTACHMENT = re.compile(
    r"(?<=[a-z] )(?:Exhibit|Schedule|Annex|Appendix) (?P<name>[A-H1-8])\b(?![.-]\w)"
)
_TWICE = re.compile(
    rf"(?i)(?<![\w-])(?<!hundred )(?<!y )(?P<words>{'|'.join(NUMBER_WORDS)})"
    r"(?: percent)?\s+\((?P<digits>\d+)%?\)"
)
_DEFINED = re.compile(
    r"""["“](?P<term>[A-Z][a-z]{3,}(?: [A-Z][a-z]+){0,2})["”](?:\)| (?:shall )?means?\b)"""
)
_LAW = re.compile(r"(?i)\bgoverned\b[^.]{0,120}?\blaws?\s+of\s+[^.]{4,80}")
_SENTENCE_END = re.compile(r"(?<=[a-z]{2} [a-z]{4})[a-z]*\.(?=\s+[A-Z\d(])")
_RUNNING_TEXT = re.compile(r"(?:\b[a-z]+,?|[a-z]\.\s+The|\([a-z]\))\s\Z")
_ITEM = re.compile(r"^[ \t]*\((?P<letter>[a-g])\)\s", re.MULTILINE)


@dataclass(frozen=True)
class Replacement:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Plant:
    kind: str
    way: str
    spans: tuple[tuple[int, int], ...]
    """Where it stands in the edited text."""


Way = Callable[[str, Random], list[Replacement]]


def plant(text: str, seed: str) -> tuple[str, list[Plant]]:
    """The text with one defect of each kind for which it has room."""
    chance = Random(seed)
    chosen: list[tuple[Replacement, str, str]] = []
    for kind, ways in WAYS.items():
        for way in chance.sample(ways, len(ways)):
            edits = way(text, chance)
            clear = all(
                e.end + 3 < o.start or o.end + 3 < e.start for e in edits for o, *_ in chosen
            )
            if edits and clear:
                chosen += [(edit, kind, way.__name__) for edit in edits]
                break
    edited, reached = "", 0
    spans: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for edit, kind, name in sorted(chosen, key=lambda choice: choice[0].start):
        edited += text[reached : edit.start]
        spans.setdefault((kind, name), []).append((len(edited), len(edited) + len(edit.text)))
        edited, reached = edited + edit.text, edit.end
    return edited + text[reached:], [Plant(*key, tuple(found)) for key, found in spans.items()]


def _swap(match: re.Match[str], group: str | int, text: str) -> list[Replacement]:
    return [Replacement(*match.span(group), text)]


def _inserted(text: str, chance: Random, sentence: str) -> list[Replacement]:
    ends = [match.end() for match in _SENTENCE_END.finditer(text, len(text) // 10)]
    return [Replacement(at, at, f" {sentence}") for at in chance.sample(ends, min(1, len(ends)))]


def _references(text: str) -> list[re.Match[str]]:
    numbers = {label["number"] for label in _LABEL.finditer(text)}
    return [match for match in _REFERENCE.finditer(text) if match["number"] in numbers]


def _unused(text: str, chance: Random, like: str) -> str:
    """A number of the same shape that occurs nowhere: near the real ones, or far from them."""
    top, dot, _ = like.partition(".")
    for step in range(chance.choice([1, 1, 8, 30]), 200):
        major, minor = (
            (top, step) if dot and chance.random() < 0.5 else (int(top) + step, 1 + step % 7)
        )
        number = f"{major}.{minor}" if dot else str(major)
        if not re.search(rf"(?<![\d.]){re.escape(number)}(?!\d)", text):
            return number
    return "999"


def dangling_reference(text: str, chance: Random) -> list[Replacement]:
    match = chance.choice(_references(text) or [None])
    return _swap(match, "number", _unused(text, chance, match["number"])) if match else []


def inserted_reference(text: str, chance: Random) -> list[Replacement]:
    runs = list(_runs(text))
    if not runs:
        return []
    number = _unused(text, chance, chance.choice(runs)[1]["number"])
    return _inserted(text, chance, chance.choice(DANGLING).format(number))


def miscaptioned_reference(text: str, chance: Random) -> list[Replacement]:
    captioned = [match for match in _references(text) if match["caption"]]
    match = chance.choice(captioned or [None])
    others = [
        o["number"]
        for o in captioned
        if match and o["number"].split(".")[0] != match["number"].split(".")[0]
    ]
    return _swap(match, "number", chance.choice(others)) if match and others else []


def missing_attachment(text: str, chance: Random) -> list[Replacement]:
    match = chance.choice(list(_ATTACHMENT.finditer(text)) or [None])
    if not match:
        return []
    names = chance.sample("JKMQZ" if match["name"].isalpha() else ["9", "12", "17"], 3)
    free = [name for name in names if f"{match[0][:-1]}{name}".lower() not in text.lower()]
    return _swap(match, "name", free[0]) if free else []


def _step(label: re.Match[str], by: int) -> str:
    head, dot, last = label["number"].rpartition(".")
    return f"{head}{dot}{int(last) + by:0{len(last) if last[0] == '0' else 1}}"


def _runs(text: str) -> Iterator[Sequence[re.Match[str]]]:
    """Three or more numbers in a row, such as 4.1 4.2 4.3, that have prose under them."""
    labels = list(_LABEL.finditer(text))
    for dotted in (False, True):
        run: list[re.Match[str]] = []
        for label in (label for label in labels if ("." in label["number"]) == dotted):
            if run and (
                label["number"] != _step(run[-1], 1) or label.start() - run[-1].end() < 120
            ):
                yield from [run] * (len(run) > 2)
                run = []
            run.append(label)
        yield from [run] * (len(run) > 2)


def _tail(text: str, chance: Random) -> Sequence[re.Match[str]]:
    run = chance.choice(list(_runs(text)) or [[]])
    return run and run[chance.randrange(1, len(run)) :]


def repeated_number(text: str, chance: Random) -> list[Replacement]:
    return [
        Replacement(*label.span("number"), _step(label, -1)) for label in _tail(text, chance)[:1]
    ]


def stray_number(text: str, chance: Random) -> list[Replacement]:
    by = chance.choice([1, 1, 2, 3, 10])
    return [
        Replacement(*label.span("number"), _step(label, by)) for label in _tail(text, chance)[:1]
    ]


def skipped_number(text: str, chance: Random) -> list[Replacement]:
    tail = _tail(text, chance)
    return [Replacement(*m.span("number"), _step(m, 1)) for m in tail if "." in m["number"]]


def deleted_clause(text: str, chance: Random) -> list[Replacement]:
    tail = _tail(text, chance)
    if len(tail) < 2 or tail[1].start() - tail[0].start() > 3000:
        return []
    return [Replacement(tail[0].start("number"), tail[1].end("number"), tail[1]["number"])]


def stray_letter(text: str, chance: Random) -> list[Replacement]:
    items = list(_ITEM.finditer(text))
    pairs = [(a, b) for a, b in pairwise(items) if ord(b["letter"]) == ord(a["letter"]) + 1]
    middles = [b for (_, b), (c, _) in pairwise(pairs) if b is c]
    item = chance.choice(middles or [None])
    return _swap(item, "letter", chr(ord(item["letter"]) + chance.choice([-1, 1]))) if item else []


def _agreeing(text: str, chance: Random) -> re.Match[str] | None:
    found = [
        m for m in _TWICE.finditer(text) if NUMBER_WORDS[m["words"].lower()] == int(m["digits"])
    ]
    return chance.choice(found) if found else None


def other_figure(text: str, chance: Random) -> list[Replacement]:
    match = _agreeing(text, chance)
    value = int(match["digits"]) if match else 0
    wrong = chance.choice([value + 1, value + 15, value * 2, value * 10])
    return _swap(match, "digits", str(wrong)) if match else []


def other_words(text: str, chance: Random) -> list[Replacement]:
    match = _agreeing(text, chance)
    others = [words for words, n in NUMBER_WORDS.items() if match and n != int(match["digits"])]
    return _swap(match, "words", chance.choice(others)) if match else []


def inserted_figure(text: str, chance: Random) -> list[Replacement]:
    return _inserted(text, chance, chance.choice(MISCOUNTED))


def _renamed(
    text: str, chance: Random, rename: Callable[[str], Sequence[str]]
) -> list[Replacement]:
    """Rename one use of a defined term, a few, or all from some point on."""
    terms = sorted({match["term"] for match in _DEFINED.finditer(text)})
    for term in chance.sample(terms, len(terms)):
        uses = list(re.finditer(rf"(?<![\"“\w-]){term}\b(?! [A-Z]|[\"”-])", text))
        uses = [
            use for use in uses if _RUNNING_TEXT.search(text, max(0, use.start() - 30), use.start())
        ]
        names = [name for name in rename(term) if name.removesuffix("s") not in text]
        if len(uses) >= 4 and names:
            few = chance.choice(
                [chance.sample(uses, 1), chance.sample(uses, 3), uses[len(uses) // 2 :]]
            )
            name = chance.choice(names)
            return [Replacement(*use.span(), name) for use in few]
    return []


def _synonyms(term: str) -> list[str]:
    return [
        term.replace(word, new) for word in term.split() for new in RENAMINGS.get(word, "").split()
    ]


def near_synonym(text: str, chance: Random) -> list[Replacement]:
    return _renamed(text, chance, _synonyms)


def unrelated_noun(text: str, chance: Random) -> list[Replacement]:
    def names(term: str) -> list[str]:
        return [" ".join([*term.split()[:-1], noun]) for noun in UNRELATED_NOUNS]

    return _renamed(text, chance, names)


def other_modifier(text: str, chance: Random) -> list[Replacement]:
    def names(term: str) -> list[str]:
        return [" ".join([word, *term.split()[1:]]) for word in MODIFIERS if " " in term]

    return _renamed(text, chance, names)


def renamed_definition(text: str, chance: Random) -> list[Replacement]:
    defined = Counter(match["term"] for match in _DEFINED.finditer(text))
    lone = [
        m for m in _DEFINED.finditer(text) if defined[m["term"]] == 1 and text.count(m["term"]) > 4
    ]
    for match in chance.sample(lone, len(lone)):
        if names := [name for name in _synonyms(match["term"]) if name not in text]:
            return _swap(match, "term", chance.choice(names))
    return []


def _second_law(text: str, chance: Random) -> str | None:
    chosen = " ".join(" ".join(match[0] for match in _LAW.finditer(text)).lower().split())
    place, polity = chance.choice(
        [pair for pair in PLACES.items() if pair[0].lower() not in chosen]
    )
    named = re.search(r"of (?:the )?(?:state|commonwealth|england|province)", chosen)
    return chance.choice(OTHER_LAWS).format(place=place, polity=polity + place) if named else None


def inserted_law(text: str, chance: Random) -> list[Replacement]:
    sentence = _second_law(text, chance)
    return _inserted(text, chance, sentence) if sentence else []


def appended_law(text: str, chance: Random) -> list[Replacement]:
    sentence = _second_law(text, chance)
    return [Replacement(len(text), len(text), f"\n\n{sentence}\n")] if sentence else []


WAYS: dict[str, list[Way]] = {
    "broken_reference": [
        dangling_reference,
        inserted_reference,
        miscaptioned_reference,
        missing_attachment,
    ],
    "numbering": [repeated_number, stray_number, skipped_number, deleted_clause, stray_letter],
    "number_mismatch": [other_figure, other_words, inserted_figure],
    "renamed_term": [near_synonym, renamed_definition, unrelated_noun, other_modifier],
    "conflicting_law": [inserted_law, appended_law],
}
