"""References to clauses that do not exist, or that are about something else."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from clauselab.contract.contract import Contract
from clauselab.contract.references import Citation
from clauselab.documents.outline import ATTACHMENTS, Path, path_of, spell
from clauselab.reviews.checks.candidate import Candidate, Fix, support
from clauselab.reviews.checks.structure.targets import Mismatch, Targets

_OTHER_INSTRUMENT = re.compile(
    r"""\ (?: Act | Code | U\.?S\.?C | C\.?F\.?R | GDPR | SCCs? | Regulations? | Directive | Module
            | Standard\ Contractual | [Ss]tatutes? | ERISA | Treasury | Convention )\b""",
    re.VERBOSE,
)
_AMENDS = re.compile(  # Section 4 "is hereby deleted"
    r"""\b(?:is|are|be)\ (?:hereby\ )? (?:amended|deleted|replaced|added|inserted|renumbered)\b
    | \bnew\ (?:section|article) | \bdelete\ section""",
    re.VERBOSE,
)
_FEWEST_LABELS = 2
_MOST_SLIPS = 3
"""With more references than this wrong in one way, the outline has likelier been misread."""
_DOUBTFUL = 0.3


def check(contract: Contract) -> Iterator[Candidate]:
    if len(contract.outline.labels) >= _FEWEST_LABELS:
        references = _References(contract)
        yield from references.dangling()
        yield from references.misdirected()


class _References:
    def __init__(self, contract: Contract) -> None:
        outline, self.contract, self.clean = contract.outline, contract, contract.clean
        self.outline, self.targets = outline, Targets(outline, contract.glossary)
        self.instruments = [match.start() for match in _OTHER_INSTRUMENT.finditer(self.clean.text)]
        self.sound: list[Citation] = []
        self.broken: dict[str, list[Citation]] = defaultdict(list)
        self.foreign: set[str] = set()
        # Some contracts cite 4.2 for a clause that is printed as "2." under "4.".
        restarting = {a.path for a, b in pairwise(outline.labels) if b.path == (1,)}
        has_sccs = "standard contractual clauses" in self.clean.lower
        for citation in contract.references:
            if citation.word in ATTACHMENTS or not (path := path_of(citation.number)):
                continue
            to_sccs = has_sccs and not citation.owner and _is_scc_number(citation)
            if to_sccs or not citation.is_own:
                self.foreign.add(citation.number)
            elif path in outline.paths or (path[:1] in restarting and path[1:] in outline.paths):
                self.sound.append(citation)
            else:
                self.broken[citation.number].append(citation)

    def dangling(self) -> Iterator[Candidate]:
        resolved = Counter(map(_shape, self.sound))
        failed = Counter(_shape(group[0]) for group in self.broken.values())
        words = Counter(c.word for c in self.sound if not self._is_near_instrument(c))
        leaves = self.outline.paths - {path[:-1] for path in self.outline.paths}
        undivided = {number for number in self.broken if path_of(number)[:-1] in leaves}
        last = max(label.path[0] for label in self.outline.labels)
        misread = not self.outline.is_regular and len(self.sound) < 7 * (len(self.broken) - 1)
        for number, group in self.broken.items():
            first, shape = group[0], _shape(group[0])
            usual = resolved[shape] > 0 and 3 * words[first.word] >= max(words.values(), default=1)
            beyond = first.owner == "this" and path_of(number)[0] > last + _MOST_SLIPS
            unread = (
                (failed[shape] > max(_MOST_SLIPS, resolved[shape]) and not beyond)
                or (number in undivided and len(undivided) > 1)
                or misread
                or self._is_redacted(path_of(number))
            )
            confidence = _DOUBTFUL if unread else self._surely_own(group, usual)
            clue = self.targets.mismatch(first)
            fault = Mismatch(
                f"{first.name} does not exist", confidence, clue and clue.meant, "no-such-clause"
            )
            overall = support(len(self.sound), 3 * (len(self.broken) - 1))
            alike = support(resolved[shape], 3 * (failed[shape] - 1))
            yield self._candidate(fault, group, min(overall, alike))

    def _is_redacted(self, path: Path) -> bool:
        """Whether the clause may have gone with a passage cut from just before its place."""
        return any(self.outline.is_redacted((*path[:-1], path[-1] - back)) for back in (1, 2))

    def _surely_own(self, group: list[Citation], usual: bool) -> float:
        """How likely it is to be to this contract, given whether it looks like those that are."""
        first = group[0]
        elsewhere = self.contract.is_amendment or (self.contract.is_dependent and not usual)
        if self._is_amending(first) or (elsewhere and first.owner != "this"):
            return _DOUBTFUL
        if any(citation.owner for citation in group):
            return 0.9
        statute_like = path_of(first.number)[0] >= 100 or first.word == "§"
        if first.number in self.foreign or (statute_like and "." in first.number and not usual):
            return _DOUBTFUL
        if usual and not statute_like:
            return 0.9
        plain = not statute_like and (first.word != "article" or first.number.isalpha())
        return (
            _DOUBTFUL
            if self._is_near_instrument(first, 60 if plain and self.outline.is_regular else 400)
            else 0.75
        )

    def misdirected(self) -> Iterator[Candidate]:
        faults: dict[Mismatch, list[Citation]] = defaultdict(list)
        for citation in self.sound:
            fault = path_of(citation.number) in self.outline.numbered and self.targets.mismatch(
                citation
            )
            if fault and not self._is_amending(citation):
                faults[fault].append(citation)
        consistency = support(len(self.sound), 3 * (len(self.broken) + len(faults) - 1))
        for fault, group in faults.items():
            unread = len(faults) > _MOST_SLIPS and not (group[0].caption and fault.meant)
            confidence = _DOUBTFUL if unread or self.contract.is_amendment else fault.confidence
            yield self._candidate(fault._replace(confidence=confidence), group, consistency)

    def _is_amending(self, citation: Citation) -> bool:
        return bool(_AMENDS.search(self.clean.lower, *self.clean.sentence_at(citation.where.start)))

    def _is_near_instrument(self, citation: Citation, reach: int = 400) -> bool:
        start, end = citation.where.start - reach, citation.where.end + reach // 2
        return bisect_left(self.instruments, start) < bisect_left(self.instruments, end)

    def _candidate(self, fault: Mismatch, group: list[Citation], consistency: float) -> Candidate:
        number = fault.meant and spell(fault.meant.path, self.clean[fault.meant.where])
        return Candidate(
            fault.rule,
            fault.summary,
            tuple(citation.where for citation in group),
            fault.confidence,
            consistency,
            f"Clause {number} seems to be meant." if number else "",
            Fix(group[0].digits, number) if number else None,
        )


def _is_scc_number(citation: Citation) -> bool:
    """A DPA cites the EU's standard clauses as plain "Clause 17", often far from their name."""
    return citation.word == "clause" and citation.number.isdecimal() and int(citation.number) <= 18


def _shape(citation: Citation) -> tuple[str, bool]:
    return citation.word, "." in citation.number
