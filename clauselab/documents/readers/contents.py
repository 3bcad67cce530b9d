"""Which of the files in a container are contracts, and why the others are not."""

import re
from collections.abc import Iterable
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple

from clauselab.documents.readers.containers import Member
from clauselab.documents.readers.kinds import FileKind, why_not_read

LOGO = "a picture with little or no text, such as a logo; name it to read it"
COVER_NOTE = "the e-mail's covering note; name it to read it"
TRIMMINGS = (".gif", ".svg", ".ics", ".vcf", ".p7s", ".asc")
"""What mail programs attach by themselves."""
OPERATIVE_WORDS = re.compile(
    r"""\b(?:
      (shall) | (hereby) | (whereas | in\s+witness) | (governed\s+by | governing\s+law:)
    | (agrees?\s+(?:to|that|as\s+follows)) | (is\s+(?:made|entered\s+into))
    | ((?:either|neither|each)\s+party) | (may\s+terminate)
    )(?!\w)""",
    re.VERBOSE | re.IGNORECASE,
)
FEWEST_OPERATIVE_WORDS = 3
"""Different ones, since a thread repeats its disclaimer."""


class Listing(NamedTuple):
    contracts: list[str]
    """A locked or damaged member is here too, to fail in its turn."""
    skipped: dict[str, str]


def sort_out(members: Iterable[Member]) -> Listing:
    """An e-mail's own text is a contract where it is worded as one, or nothing is attached."""
    judged = [(member, _reason_to_skip(member)) for member in members]
    with_attachments = {
        str(container)
        for member, reason in judged
        if not (_is_body(member) or reason == LOGO or member.name.lower().endswith(TRIMMINGS))
        for container in PurePosixPath(member.name).parents
    }
    contents = Listing([], {})
    for member, reason in judged:
        covers = _is_body(member) and (member.parent or ".") in with_attachments
        if covers and not _is_worded_as_contract(member):
            reason = COVER_NOTE
        if reason:
            contents.skipped[member.name] = reason
        else:
            contents.contracts.append(member.name)
    return contents


def _reason_to_skip(member: Member) -> str | None:
    if member.is_hidden:
        return "hidden"
    if member.kind is FileKind.PICTURE:
        from clauselab.documents.readers.picture import may_be_scan

        return None if may_be_scan(BytesIO(member.read())) else LOGO
    if member.kind or member.error:
        return None
    return why_not_read(PurePosixPath(member.name).suffix)


def _is_body(member: Member) -> bool:
    return bool(member.part and member.part.is_body)


def _is_worded_as_contract(body: Member) -> bool:
    text = "" if body.error else body.read().decode()
    used = {match.lastindex for match in OPERATIVE_WORDS.finditer(text)}
    return len(used) >= FEWEST_OPERATIVE_WORDS
