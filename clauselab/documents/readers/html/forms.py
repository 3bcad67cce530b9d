"""What the controls of a form show."""

from collections.abc import Mapping
from dataclasses import dataclass, field

BOXES = ("checkbox", "radio")
NOT_TEXT = ("hidden", "password", "submit", "reset", "button", "image", "file", "range", "color")
BLANK = "____"


def box(attributes: Mapping[str, str]) -> str | None:
    """The mark for a tick box or a radio button."""
    if attributes.get("type", "").lower() in BOXES:
        return "☒" if "checked" in attributes else "☐"
    return None


def entry(attributes: Mapping[str, str]) -> str:
    """What is typed in an `input`."""
    if attributes.get("type", "").lower() in NOT_TEXT:
        return ""
    return attributes.get("value", "").strip() or BLANK


@dataclass
class Select:
    attributes: Mapping[str, str]
    options: list[tuple[Mapping[str, str], list[str]]] = field(default_factory=list)
    """The attributes of each, and the pieces of its text."""

    @property
    def shown(self) -> str:
        chosen = [option for option in self.options if "selected" in option[0]]
        if "multiple" not in self.attributes:
            chosen = chosen[-1:]
            if not chosen and self.attributes.get("size", "1") in ("0", "1"):
                chosen = [option for option in self.options if "disabled" not in option[0]][:1]
        return ", ".join(own.get("label") or "".join(text).strip() for own, text in chosen) or BLANK
