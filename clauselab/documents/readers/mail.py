"""The text and the attachments of an e-mail, as `.eml` files hold it."""

import base64
import email
import html
import mimetypes
from collections.abc import Iterator
from email.message import EmailMessage, Message
from email.policy import default
from functools import partial
from itertools import count
from typing import cast

from clauselab.documents.readers.limits import MEMBERS
from clauselab.documents.readers.part import AttachedMessage, PackedFile, PackedFiles, body, holding
from clauselab.errors import UnreadableError
from clauselab.files import decode

DAMAGED = "the e-mail is damaged"
TEXTS = ("text/plain", "text/html")
LOOSE_CHARSETS = ("us-ascii", "iso-8859-1", "unknown-8bit")
"""Mail programs write these for text that is in any encoding."""


def parts(data: bytes) -> PackedFiles:
    made = count()

    def counted() -> Message:
        MEMBERS.enforce(next(made))
        return EmailMessage(default)

    try:
        data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
        return _parts(email.message_from_bytes(data, counted, policy=default))
    except ValueError:
        raise UnreadableError(DAMAGED) from None
    except RecursionError:
        raise UnreadableError("the e-mail's parts are nested too deeply") from None


def _parts(message: Message) -> PackedFiles:
    """Apple Mail cuts the text in pieces, with an attachment between each two."""
    leaves = list(_leaves(message))
    attachments = [_attachment(leaf) for leaf in leaves if not _is_text(leaf)]
    if not (pieces := list(filter(_has_words, leaves))):
        return attachments
    is_html = any(piece.get_content_subtype() == "html" for piece in pieces)

    def text() -> str:
        return "\n\n".join(_as_html(piece) if is_html else _text(piece) for piece in pieces)

    size = sum(len(_bytes(piece)) for piece in pieces)
    return [body(text, size, is_html=is_html), *attachments]


def _leaves(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() != "multipart":
        yield part
        return
    if not part.is_multipart():
        raise UnreadableError(DAMAGED)
    groups = [list(_leaves(inner)) for inner in cast(list[Message], part.get_payload())]
    if part.get_content_subtype() == "alternative":
        # Each says the same, and a mail program shows the last.
        shown = [group for group in groups if any(map(_has_words, group))][-1:]
        groups = [
            group if group in shown else [leaf for leaf in group if not _is_text(leaf)]
            for group in groups
        ]
    for group in groups:
        yield from group


def _is_text(part: Message) -> bool:
    attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in TEXTS and not attached


def _has_words(part: Message) -> bool:
    return _is_text(part) and bool(_bytes(part).strip())


def _bytes(part: Message) -> bytes:
    return cast(bytes | None, part.get_payload(decode=True)) or b""


def _text(part: Message) -> str:
    if (charset := part.get_content_charset("us-ascii")) in LOOSE_CHARSETS:
        return decode(_bytes(part))
    try:
        return _bytes(part).decode(charset, errors="replace")
    except LookupError:
        raise UnreadableError(f"the text is in an unknown encoding, {charset}") from None


def _as_html(part: Message) -> str:
    text = _text(part)
    return text if part.get_content_subtype() == "html" else f"<pre>{html.escape(text)}</pre>"


def _attachment(part: Message) -> PackedFile | AttachedMessage:
    name = part.get_filename()
    if part.get_content_type() == "message/rfc822":
        inner = cast(Message, part.get_payload(0))
        name = name or f"{inner.get('Subject', 'attached message')}.eml".replace("/", " ")
        if str(part.get("Content-Transfer-Encoding")).lower() == "base64":
            # The standard forbids this, so the parser has taken the encoded lines for a body.
            return holding(name, base64.b64decode(_bytes(inner) + b"=="))
        return AttachedMessage(name, partial(_parts, inner))
    suffix = mimetypes.guess_extension(part.get_content_type()) or ""
    return holding(name or f"attachment{suffix}", _bytes(part))
