"""Whether an element's text is seen, and whether it is raised as a note's mark is."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from clauselab.documents.readers.paragraphs import HIDDEN, STRUCK
from clauselab.documents.readers.symbols import as_drawn

UNSEEN = frozenset({"script", "style", "title", "template", "noscript", "svg", "nav", "datalist"})
NOTE_LINK = re.compile(r"#(?:user-content-|sd|_)?(?:ftnt?|edn|fn|footnote|endnote)[\d:_-]")
WORD_COMMENT_LINK = "#_msocom"
LENGTH = re.compile(r"(-?\d*\.?\d+)(pt|px|em)")
POINTS = {"pt": 1, "px": 0.75, "em": 12}
LEAST_RAISE = 2.5
"""In points. Text that was converted from a PDF is often shifted by less."""


class Look(NamedTuple):
    removed: str | None = None
    """Why the text of the element and of all that is in it is left out."""
    invisible: bool = False
    """Unlike removal, an element inside may undo this."""
    raised: bool = False
    font: str = ""
    is_bullet: bool = False
    """Word writes out a list's bullets, and an empty box among them is only an ornament."""

    @property
    def omission(self) -> str | None:
        """The warning to give if the text is left out; empty where none is due."""
        return HIDDEN if self.invisible and self.removed is None else self.removed

    def of_child(self, tag: str, attributes: Mapping[str, str], style: Mapping[str, str]) -> "Look":
        if tag in ("html", "body"):  # A page that hides itself does so until its script has run.
            return self
        visibility = style.get("visibility")
        return Look(
            _removal(tag, attributes, style) if self.removed is None else self.removed,
            visibility == "hidden" or (self.invisible and visibility != "visible"),
            self.raised or _is_raised(tag, attributes, style),
            style.get("font-family", attributes.get("face", self.font)).partition(",")[0].strip(),
            self.is_bullet or style.get("mso-list") == "ignore",
        )

    def drawn(self, text: str) -> str:
        drawn = as_drawn(text, self.font)
        return drawn.replace("☐", "•") if self.is_bullet else drawn


def _removal(tag: str, attributes: Mapping[str, str], style: Mapping[str, str]) -> str | None:
    if tag in UNSEEN or style.get("mso-element") == "comment-list":
        return ""
    if attributes.get("href", "").startswith(WORD_COMMENT_LINK):
        return ""
    decoration = style.get("text-decoration", "line-through" if tag in ("s", "strike") else "")
    if tag == "del" or "line-through" in decoration:
        return STRUCK
    display = style.get("display", "none" if attributes.get("hidden") in ("", "hidden") else "")
    return HIDDEN if display == "none" else None


def _is_raised(tag: str, attributes: Mapping[str, str], style: Mapping[str, str]) -> bool:
    if NOTE_LINK.match(attributes.get("href", "")) or attributes.get("role") == "doc-noteref":
        return True
    if tag == "sup" or style.get("vertical-align") == "super":
        return True
    if style.get("position") != "relative" or tag not in ("span", "font", "a"):
        return False
    return max(-_points(style.get("top", "")), _points(style.get("bottom", ""))) >= LEAST_RAISE


def _points(length: str) -> float:
    return float(match[1]) * POINTS[match[2]] if (match := LENGTH.fullmatch(length[:20])) else 0
