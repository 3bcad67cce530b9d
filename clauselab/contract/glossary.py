"""The terms that a contract defines, and the capitalised phrases that it uses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.words import SMALL_WORDS, Key, is_plural, key_of

_REST = r"(?:[\w&]|[-/](?=\w))*+"
_WORD = f"[A-Z] {_REST}"
_TERM = rf"{_WORD} (?: \ (?:(?:of|and|for|to|in|the|&)\ ){{0,2}} {_WORD} ){{0,7}}"
_QUOTED = re.compile(
    r"""["'] (?<![\w.,)]["']) '? \ ? (?:the\ (?=[A-Z]))?
    (?P<term> [^\W_] [^"']{0,70}? (?:'s(?:\ [^"']{1,40}?)?)? )
    (?:\ ?\([sS]\))? \ ?[.,:;)]{0,2} \ ? (?: " | ''? (?!\w) )""",
    re.VERBOSE,
)
_INTRODUCES = r"""(?: the | this | an? | each | and | or | together | \w+ly | here\w+ | called
    | acting | referred | known | defined | to | as )"""
_UNQUOTED = re.compile(  # (the Buyer); hereinafter called Buyer
    rf"""(?: \( (?:{_INTRODUCES},?\ ){{0,9}} (?P<bracketed>{_TERM}) (?=\))
          | (?:referred\ to\ (?:herein\ |\w+ly\ )?as|hereinafter(?:\ called)?,?|known\ as)
            \ (?:the\ |an?\ )? (?P<called>{_TERM}) )""",
    re.VERBOSE,
)
_ENTRY = re.compile(  # a line or table cell that begins "Fees:" or "Fees |"
    rf"""(?: \(?\w{{1,3}}\)\s )? (?P<term>{_TERM})
    (?: \ ?[:|] | \ [-—]\s | [.\t\n] | \ (?:is|are)\ (?:an?|the|any)\b )""",
    re.VERBOSE,
)
_MEANS = re.compile(
    r"""\ (?:(?:shall|will)\ )? (?: means?\b | (?P<pointer> ha(?:s|ve)\ the\ (?:\w+\ )?meaning )
                                 | (?:refers|(?<=ll\ )refer)\ to | (?:is|are|be)\ defined\ as )""",
    re.VERBOSE,
)
_BEFORE_MEANS = re.compile(
    rf"(?P<term>{_TERM} (?P<lower>\ (?!also|and|which|that)[a-z]+)?) (?:\(s\))? [\"':,]? \Z",
    re.VERBOSE,
)
_NAMING = re.compile(r"(?:\(|\b(?:as|called)\b|\([^()]*[ ,])(?: ?(?:the|this|an?)\b)? ?\Z")
_PHRASE = re.compile(  # a run of capitalised words; the look-behind comes second, for speed
    rf"[A-Z] (?<![\w.@/-].) {_REST} (?: \ (?:of\ |and\ |&\ )? {_WORD} ){{0,9}}", re.VERBOSE
)
_SELF = re.compile(
    r"h(?:is|ese) (?!Section|Article|Clause|Para)([A-Z]\w+(?: [A-Z]\w+){0,5})"
)  # this Agreement; these Terms
_LONGEST_TERM = 8
_MOST_SPELLINGS = 40


class Definition(NamedTuple):
    term: str
    where: Stretch
    form: str
    """Either "means", "names" as in (the "Buyer"), or "loose" for what may be a definition."""


class Use(NamedTuple):
    key: Key
    where: Stretch


class Glossary:
    def __init__(self, clean: CleanText) -> None:
        self.clean = clean
        self.definitions: dict[Key, list[Definition]] = defaultdict(list)
        for definition in sorted(self._definitions(), key=lambda found: found.where):
            same = self.definitions[key_of(definition.term)]
            if not same or same[-1].where.end <= definition.where.start:
                same.append(definition)
            elif same[-1].form == "loose":
                same[-1] = definition
        self.terms = {
            key: firm[0]
            for key, found in self.definitions.items()
            if (firm := [d for d in found if d.form != "loose" and d.term[0].isupper()])
        }
        """Each term that is plainly defined, with its first definition."""

    def _definitions(self) -> Iterator[Definition]:
        clean, text = self.clean, self.clean.text
        for quoted in _QUOTED.finditer(text):
            means = _MEANS.match(text, quoted.end())
            names = _NAMING.search(clean.before(quoted.start(), 90))
            form = "means" if means and not means["pointer"] else "names" if names else "loose"
            yield Definition(quoted["term"], Stretch(*quoted.span("term")), form)
        for at in (
            at
            for stem in ("(", "referred", "hereinafter", "known")
            for at in clean.occurrences(stem)
        ):
            if match := _UNQUOTED.match(text, at):
                group = str(match.lastgroup)
                named = match["called"] or match[0].startswith(("(the ", "(herein"))
                yield Definition(
                    match[group], Stretch(*match.span(group)), "names" if named else "loose"
                )
        for start, end in clean.sentences:
            if match := _ENTRY.match(clean.lines, start, end + 2):
                yield Definition(match["term"], Stretch(*match.span("term")), "loose")
            if (means := _MEANS.search(text, start, min(end, start + 90))) and (
                match := _BEFORE_MEANS.search(text, start, means.start())
            ):
                firm = match.start() == start and not (means["pointer"] or match["lower"])
                yield Definition(
                    match["term"], Stretch(*match.span("term")), "means" if firm else "loose"
                )

    def defined_at(self, term: str, besides: Stretch) -> int:
        """Where a term is defined, other than just before a stretch; -1 if nowhere."""
        found = (d.where.start for d in self.definitions.get(key_of(term), []))
        return next((at for at in found if not 0 <= besides.start - at < 200), -1)

    def is_unused(self, term: Key) -> bool:
        return len(self.uses.get(term, [])) <= 1

    def spelling(self, term: Key, like: str) -> str:
        """A term as the contract writes it, if possible in the number and case of another."""
        defined = [self.terms[term].term] if term in self.terms else []
        written = [self.clean[use] for use in self.uses.get(term, [])[:_MOST_SPELLINGS]]
        usual = [spelling for spelling in written if not spelling.isupper()] or written
        return max(
            [*defined, *usual] or [" ".join(term).title()],
            key=lambda spelling: (
                is_plural(spelling) == is_plural(like),
                spelling.isupper() == like.isupper(),
            ),
        )

    @cached_property
    def own_names(self) -> set[str]:
        """What the contract mostly calls itself, in lower case."""
        counts = Counter(name.lower() for name in _SELF.findall(self.clean.text))
        most = max(counts.values(), default=0)
        return {name for name, count in counts.items() if 3 * count >= most}

    @cached_property
    def uses(self) -> dict[Key, list[Stretch]]:
        """Each capitalised phrase: a defined term where it is one, and otherwise all of it."""
        uses: dict[Key, list[Stretch]] = defaultdict(list)
        parsed: dict[str, list[Use]] = {}
        for match in _PHRASE.finditer(self.clean.text):
            if (phrase := match[0]) not in parsed:
                parsed[phrase] = list(self._parse(phrase))
            at = match.start()
            for key, (start, end) in parsed[phrase]:
                uses[key].append(Stretch(at + start, at + end))
        return dict(uses)

    def _parse(self, phrase: str) -> Iterator[Use]:
        words, key = phrase.split(" "), key_of(phrase)
        starts = [sum(map(len, words[:i])) + i for i in range(len(words) + 1)]
        group: list[tuple[int, int]] = []
        at, known = 0, True
        while at <= len(words):
            ends = range(min(len(words), at + _LONGEST_TERM), at, -1)
            end = next((end for end in ends if key[at:end] in self.definitions), None)
            small = at == len(words) or words[at].lower() in SMALL_WORDS
            if small and end == at + 1:
                end = None
            small = small and not end
            if small:
                pieces = group if known else [(group[0][0], group[-1][1])]
                yield from (Use(key[a:b], Stretch(starts[a], starts[b] - 1)) for a, b in pieces)
                group, known = [], True
            else:
                group.append((at, end or at + 1))
                known = known and bool(end)
            at = end or at + 1
