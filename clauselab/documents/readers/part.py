"""What the readers of ZIP files and of e-mail give."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class PackedFile(NamedTuple):
    """A file inside another."""

    name: str
    """As its sender wrote it, and so never to be used as a path."""
    size: int
    read: Callable[[], bytes]
    """Its bytes, of which a false `size` never gives more. May raise an `UnreadableError`."""
    is_body: bool = False
    """Whether it is an e-mail's own text."""


class AttachedMessage(NamedTuple):
    """An e-mail inside another, which has no bytes of its own."""

    name: str
    parts: Callable[[], Sequence["PackedFile | AttachedMessage"]]


PackedFiles = Sequence[PackedFile | AttachedMessage]


def holding(name: str, data: bytes) -> PackedFile:
    return PackedFile(name, len(data), lambda: data)


def body(text: Callable[[], str], size: int, *, is_html: bool) -> PackedFile:
    """Decoded only when asked for, so that a fault in it does not cost the attachments."""
    name = "message.html" if is_html else "message.txt"
    return PackedFile(name, size, lambda: text().encode(errors="replace"), is_body=True)
