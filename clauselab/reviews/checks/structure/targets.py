"""Whether the clause that a reference leads to is the one that its words describe."""

import re
from functools import cached_property
from typing import NamedTuple

from clauselab.contract.glossary import Glossary
from clauselab.contract.references import Citation
from clauselab.documents.outline import Label, Outline, path_of
from clauselab.documents.words import key_of, stems
from clauselab.reviews.checks.checklist import vocabulary

_DEFINED_IN = re.compile(  # "Fees" has the meaning given in
    r"""" (?P<term> [A-Z][^"]{1,50}? ) ,?" \ (?:shall\ have|has|have|will\ have|is\ defined)
    [a-z\ ]{0,60} \ in\ \Z""",
    re.VERBOSE,
)
_SUBJECT = re.compile(  # indemnification obligations under
    r"""\b(?P<topic>[a-z]+)\ (?:obligations?|provisions?|rights?|duties|procedures?|requirements)
    \ (?:(?:as\ )?(?:set\ (?:forth|out)|contained|described|provided)\ )? (?:under|in|of)\ \Z""",
    re.VERBOSE,
)
_REACH = 140


class Mismatch(NamedTuple):
    summary: str
    confidence: float
    meant: Label | None
    rule: str = "wrong-clause"


class Targets:
    def __init__(self, outline: Outline, glossary: Glossary) -> None:
        self.outline, self.clean, self.glossary = outline, outline.clean, glossary

    def mismatch(self, citation: Citation) -> Mismatch | None:
        """Why a reference is wrong, if its words say enough to tell."""
        tests = (self._caption, self._definition, self._this, self._topic, self._item)
        return next(filter(None, (test(citation) for test in tests)), None)

    def _lead(self, citation: Citation) -> str:
        return self.clean.before(citation.where.start, _REACH)

    def _holds(self, citation: Citation, pattern: str) -> bool:
        extents = self.outline.extents(path_of(citation.number))
        return any(re.compile(pattern).search(self.clean.lower, *extent) for extent in extents)

    def _caption(self, citation: Citation) -> Mismatch | None:
        """Section 12 (Confidentiality), where that is Section 10's heading."""
        caption, path = citation.caption, path_of(citation.number)
        if not caption:
            return None
        quoted = self.clean[citation.where].endswith('")')
        if quoted and len(self.glossary.uses.get(key_of(caption), [])) > 2:
            return None  # It defines a term.
        headings = self.outline.headings(path)
        own = headings or [self.clean[extent][:200] for extent in self.outline.extents(path)]
        above = [h for depth in range(1, len(path)) for h in self.outline.headings(path[:depth])]
        if stems(caption) & stems(" ".join(own)) or stems(caption) <= stems(" ".join(above)):
            return None
        if self._holds(citation, rf"[.)] {re.escape(caption.lower())}[.:]"):
            return None  # It heads an item.
        meant, instead = self._headed(caption), f' but "{headings[0]}"' if headings else ""
        summary = f'{citation.name} is not "{caption}"{instead}'
        return Mismatch(summary, 0.95 if meant else 0.3, meant)

    def _definition(self, citation: Citation) -> Mismatch | None:
        defined = _DEFINED_IN.search(self._lead(citation))
        if not defined or self._holds(citation, re.escape(defined["term"].lower()[:-2])):
            return None
        meant = self.outline.label_at(self.glossary.defined_at(defined["term"], citation.where))
        summary = f'{citation.name} does not define "{defined["term"]}"'
        return Mismatch(summary, 0.9 if meant else 0.3, meant)

    def _this(self, citation: Citation) -> Mismatch | None:
        """Such as "this Section 4.3" in the middle of 4.4."""
        at, path = citation.where.start, path_of(citation.number)
        here = self._lead(citation).lower().endswith("this ") and self.outline.label_at(at)
        if not here or len(here.path) < len(path) or not (here.heading or here.path[1:]):
            return None
        if not self.outline.is_in_order(here) or self.clean.text.startswith(
            " above", citation.where.end
        ):
            return None
        inside = here.path[: len(path)] == path or self.outline.opens(path, here.opening, at)
        if inside or any(start <= at < end for start, end in self.outline.extents(path)):
            return None
        summary = f'"this {citation.name}" stands in clause {self.clean[here.where]}'
        return Mismatch(summary, 0.85, here._replace(path=here.path[: len(path)]))

    def _topic(self, citation: Citation) -> Mismatch | None:
        subject = _SUBJECT.search(self._lead(citation).lower())
        stem = subject and vocabulary().topics.get(subject["topic"])
        if not subject or not stem or self._holds(citation, stem):
            return None
        meant = self._headed(subject["topic"])
        return meant and Mismatch(
            f"{citation.name} says nothing of {subject['topic']}", 0.85, meant
        )

    def _item(self, citation: Citation) -> Mismatch | None:
        """Section 4(f), where the items stop at (e). Where there is no (a), they may be unread."""
        if not citation.items or self._has_item(citation, citation.items[0].lower()):
            return None
        has_items = self._has_item(citation, "1" if citation.items[0].isdecimal() else "a")
        path = path_of(citation.number)
        namesakes = [self.outline.labels[at] for at in self.outline.numbered.get(path, [])[:2]]
        read = len(namesakes) == 1 and self.outline.is_in_order(namesakes[0])
        confidence = (
            0.3 if not read or self.outline.is_redacted(path) else 0.8 if has_items else 0.45
        )
        return Mismatch(f"{citation.name} does not exist", confidence, None, "no-such-clause")

    def _has_item(self, citation: Citation, item: str) -> bool:
        if item.isdecimal() and (*path_of(citation.number), int(item)) in self.outline.paths:
            return True
        marks = rf"(?<![\d)])\( ?{item} ?\)|\s{item}[.)]\s|\d\.{item}\b"
        return self._holds(citation, rf"{marks}|(?<![a-z] )\b[\d.]{{1,9}}+\({item}\) ")

    def _headed(self, caption: str) -> Label | None:
        return self._by_heading.get(stems(caption)) if stems(caption) else None

    @cached_property
    def _by_heading(self) -> dict[frozenset[str], Label]:
        labels = sorted(self.outline.labels, key=lambda label: (label.part, len(label.path)))
        return {stems(label.heading): label for label in reversed(labels)}
