"""References to clauses that do not exist, or that are about something else."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from clauselab.reviews.checks.checklist import vocabulary
from clauselab.reviews.checks.citations import Citation
from clauselab.reviews.checks.draft import Candidate, Draft, Fix, Stretch, support
from clauselab.reviews.checks.glossary import Glossary
from clauselab.reviews.checks.outline import ATTACHMENTS, Label, Outline, Path, path_of, spell
from clauselab.reviews.checks.words import key_of, stems

_OTHER_INSTRUMENT = re.compile(
    r"""\ (?: Act | Code | U\.?S\.?C | C\.?F\.?R | GDPR | SCCs? | Regulations? | Directive | Module
            | Standard\ Contractual | [Ss]tatutes? | ERISA | Treasury | Constitution | Convention )\b""",
    re.VERBOSE,
)
_AMENDS = re.compile(
    r"\b(?:is|are|be) (?:hereby )?(?:amended|deleted|replaced|added|inserted|renumbered)\b|^delete |\bnew (?:sec|art)",
    re.I,
)
_DEPENDENT = re.compile(r"\b(?:amendment|addendum|supplement|amending|joinder)\b")
_AMENDMENT = re.compile(r"\b(?:amendment|amending|supplement)\b")
_DEFINED_IN = re.compile(  # "Fees" has the meaning given in
    r"""" (?P<term> [A-Z][^"]{1,50}? ) ,?" \ (?:shall\ have|has|have|will\ have|is\ defined)
    [a-z\ ]{0,60} \ in\ \Z""",
    re.VERBOSE,
)
_SUBJECT = re.compile(  # "indemnification obligations under"
    r"""\b(?P<topic>[a-z]+)\ (?:obligations?|provisions?|rights?|duties|procedures?|requirements)
    \ (?:(?:as\ )?(?:set\ (?:forth|out)|contained|described|provided)\ )? (?:under|in|of)\ \Z""",
    re.VERBOSE,
)
FEWEST_LABELS = 3
_MOST_SLIPS = 3
"""With more references than this wrong in one way, the outline has likelier been misread."""


class _Astray(NamedTuple):
    rule: str
    citation: Citation
    summary: str
    confidence: float
    meant: Label | None


def check(
    outline: Outline, citations: Sequence[Citation], glossary: Glossary
) -> Iterator[Candidate]:
    clauses = [citation for citation in citations if citation.word not in ATTACHMENTS]
    if len(outline.labels) >= FEWEST_LABELS:
        yield from _References(outline, clauses, glossary).check()


def is_dependent(draft: Draft) -> bool:
    """Whether a document is an amendment or the like, which cites and relies on another."""
    return bool(_DEPENDENT.search(draft.lower, 0, 400))


class _References:
    def __init__(self, outline: Outline, citations: Sequence[Citation], glossary: Glossary) -> None:
        self.outline, self.draft, self.glossary = outline, outline.draft, glossary
        self.dependent = is_dependent(self.draft)
        self.amends = bool(_AMENDMENT.search(self.draft.lower, 0, 400))
        self.own = [c for c in citations if path_of(c.number) and self._is_own(c)]
        self.foreign = {c.number for c in citations if not self._is_own(c)}

    def _is_own(self, citation: Citation) -> bool:
        if citation.owner in (None, "this"):
            return True
        other = self.dependent and citation.owner == "Agreement"
        return not other and self.glossary.names_contract(citation.owner or "")

    def check(self) -> Iterator[Candidate]:
        broken: dict[str, list[Citation]] = defaultdict(list)
        sound: list[Citation] = []
        for citation in self.own:
            exists = self._target(citation) in self.outline.paths
            (sound if exists else broken[citation.number]).append(citation)
        resolved = Counter(self._shape(citation) for citation in sound)
        words = Counter(citation.word for citation in sound if not self._near_instrument(citation))
        failed = Counter(self._shape(group[0]) for group in broken.values())
        leaves = self.outline.paths - {path[:-1] for path in self.outline.paths}
        undivided = {number for number in broken if path_of(number)[:-1] in leaves}
        for number, group in broken.items():
            shape = self._shape(group[0])
            others = support(len(sound), 3 * (len(broken) - 1))
            alike = support(resolved[shape], 3 * (failed[shape] - 1))
            usual = resolved[shape] > 0 and 3 * words[shape[0]] >= max(words.values(), default=1)
            found = self._missing(group, min(others, alike), usual)
            unread = failed[shape] > max(_MOST_SLIPS, resolved[shape]) or (
                number in undivided and len(undivided) >= _MOST_SLIPS
            )
            yield replace(found, confidence=0.3) if unread else found
        astray: dict[str, list[_Astray]] = defaultdict(list)
        for citation in sound:
            if wrong := self._astray(citation):
                astray[wrong.summary].append(wrong)
        consistency = support(len(sound), 3 * (len(broken) + len(astray) - 1))
        for wrongs in astray.values():
            rule, _, summary, confidence, meant = wrongs[0]
            unread = len(astray) > _MOST_SLIPS and confidence < 0.95
            group = [wrong.citation for wrong in wrongs]
            yield self._candidate(
                rule, group, summary, 0.4 if unread else confidence, consistency, meant
            )

    def _near_instrument(self, citation: Citation) -> bool:
        start, end = citation.where
        return bisect_left(self._instruments, start - 400) < bisect_left(
            self._instruments, end + 200
        )

    @cached_property
    def _instruments(self) -> list[int]:
        return [match.start() for match in _OTHER_INSTRUMENT.finditer(self.draft.text)]

    def _shape(self, citation: Citation) -> tuple[str, bool]:
        return citation.word, "." in citation.number

    def _target(self, citation: Citation) -> Path:
        """Some contracts cite 4.2 for a clause that is printed as "2." under "4."."""
        path = path_of(citation.number)
        flat = len(path) == 2 and path not in self.outline.paths and path[0] in self._restarting
        return path[1:] if flat else path

    @cached_property
    def _restarting(self) -> set[int]:
        labels = self.outline.labels
        pairs = zip(labels, labels[1:], strict=False)
        return {a.path[0] for a, b in pairs if len(a.path) == 1 and b.path == (1,)}

    def _missing(self, group: list[Citation], consistency: float, usual: bool) -> Candidate:
        first = group[0]
        sentence = self.draft[self.draft.sentence_at(first.where.start)]
        confidence = 0.9
        if not any(citation.owner for citation in group):
            statute_like = path_of(first.number)[0] >= 100 or first.word == "§"
            if first.number in self.foreign or (statute_like and "." in first.number and not usual):
                confidence = 0.3
            elif statute_like or not usual:
                confidence = 0.3 if self._near_instrument(first) else 0.75
        if _AMENDS.search(sentence) or (
            first.owner != "this" and (self.amends or (self.dependent and not usual))
        ):
            confidence = 0.3
        summary, meant = f"{first.name} does not exist", self._headed(first.caption)
        return self._candidate("no-such-clause", group, summary, confidence, consistency, meant)

    def _astray(self, citation: Citation) -> _Astray | None:
        """Why a reference to a clause that exists is wrong all the same."""
        path, name = path_of(citation.number), citation.name
        texts = [self.draft[extent] for extent in self.outline.extents(path)]
        if not texts or _AMENDS.search(self.draft[self.draft.sentence_at(citation.where.start)]):
            return None
        lead, doubt = self.draft.before(citation.where.start, 140), 0.5 * self.amends
        names_term = (
            citation.caption and len(self.glossary.uses.get(key_of(citation.caption), [])) > 2
        )
        if names_term and self.draft[citation.where].endswith('")'):
            return None
        if citation.caption and not self._fits(citation.caption, path, texts):
            meant = self._headed(citation.caption)
            heading = next(iter(self.outline.headings(path)), None)
            summary = f'{name} is not "{citation.caption}"' + f' but "{heading}"' * bool(heading)
            return _Astray(
                "wrong-clause", citation, summary, (0.95 if meant else 0.4) - doubt, meant
            )
        if (defined := _DEFINED_IN.search(lead)) and not self._mentions(defined["term"], texts):
            meant = self.outline.label_at(self.glossary.defined_at(defined["term"], citation.where))
            summary = f'{name} does not define "{defined["term"]}"'
            return _Astray(
                "wrong-clause", citation, summary, (0.9 if meant else 0.5) - doubt, meant
            )
        if lead.lower().endswith("this ") and (here := self._elsewhere(citation, path)):
            summary = f'"this {name}" stands in clause {self.draft[here.where]}'
            meant = here._replace(path=here.path[: len(path)])
            return _Astray("wrong-clause", citation, summary, 0.85 - doubt, meant)
        subject = _SUBJECT.search(lead.lower())
        if subject and (stem := vocabulary().topics.get(subject["topic"])):
            meant = self._headed(subject["topic"])
            if meant and not any(stem in text.lower() for text in texts):
                summary = f"{name} says nothing of {subject['topic']}"
                return _Astray("wrong-clause", citation, summary, 0.85 - doubt, meant)
        if citation.items and not self._has_item(citation, path, citation.items[0]):
            first = "1" if citation.items[0].isdecimal() else "a"
            confidence = 0.8 - doubt if self._has_item(citation, path, first) else 0.45
            return _Astray("no-such-clause", citation, f"{name} does not exist", confidence, None)
        return None

    def _fits(self, caption: str, path: Path, texts: list[str]) -> bool:
        wanted = stems(caption)
        above = [h for depth in range(1, len(path)) for h in self.outline.headings(path[:depth])]
        own = self.outline.headings(path) or [text[:200] for text in texts]
        if wanted & stems(" ".join(own)) or wanted <= stems(" ".join(above)):
            return True
        return any(re.search(rf"[.)] {re.escape(caption)}[.:]", text) for text in texts)

    def _mentions(self, term: str, texts: list[str]) -> bool:
        return any(term.lower().removesuffix("s")[:-1] in text.lower() for text in texts)

    def _elsewhere(self, citation: Citation, path: Path) -> Label | None:
        """The clause that a reference stands in, if that is no part of the one that it cites."""
        at = citation.where.start
        here = self.outline.label_at(at)
        inside = any(start <= at < end for start, end in self.outline.extents(path))
        loosely = here and any(here.opening < p < at for p in self.outline.loose.get(path, []))
        if inside or loosely or not here or here.path[: len(path)] == path:
            return None
        return (
            here if len(here.path) >= len(path) and (here.heading or len(here.path) > 1) else None
        )

    def _has_item(self, citation: Citation, path: Path, item: str) -> bool:
        item = item.lower()
        mark = re.compile(rf"(?<![\d)])\( ?{item} ?\)|\s{item}[.)]\s|\d\.{item}\b")
        own_label = f"{citation.number}({item}) "
        return (item.isdecimal() and (*path, int(item)) in self.outline.paths) or any(
            mark.search(self.draft.lower, *extent)
            or re.search(rf"(?<![a-z] ){re.escape(own_label)}", self.draft[extent])
            for extent in self.outline.extents(path)
        )

    def _headed(self, caption: str | None) -> Label | None:
        return self._by_heading.get(stems(caption)) if caption and stems(caption) else None

    @cached_property
    def _by_heading(self) -> dict[frozenset[str], Label]:
        labels = sorted(self.outline.labels, key=lambda label: (label.part, len(label.path)))
        return {stems(label.heading): label for label in reversed(labels)}

    def _candidate(
        self,
        rule: str,
        group: list[Citation],
        summary: str,
        confidence: float,
        consistency: float,
        meant: Label | None,
    ) -> Candidate:
        where: tuple[Stretch, ...] = tuple(citation.where for citation in group)
        if not meant:
            return Candidate(rule, summary, where, max(confidence, 0), consistency)
        number = spell(meant.path, self.draft[meant.where])
        fix, detail = Fix(group[0].digits, number), f"Clause {number} seems to be meant."
        return Candidate(rule, summary, where, max(confidence, 0), consistency, detail, fix)
