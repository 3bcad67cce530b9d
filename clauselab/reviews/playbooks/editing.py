"""Start a playbook of one's own, and add to its approved wording."""

import shutil
from pathlib import Path

from clauselab.errors import UsageError
from clauselab.files import as_toml, decode, write_atomically
from clauselab.reviews.playbooks.loading import SHIPPED, load_playbook
from clauselab.reviews.playbooks.playbook import WORDING
from clauselab.reviews.rewrites import SLOT


def copy_shipped(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} already exists; name a new or empty folder")
    for source in SHIPPED.rglob("*.*"):
        target = folder / source.relative_to(SHIPPED)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def save_precedent(folder: Path, document_type: str, rule: str, text: str, note: str = "") -> None:
    """Add wording as a fallback for a clause. What the playbook prefers stays as it is."""
    if folder.resolve() == SHIPPED.resolve():
        raise UsageError("the shipped playbook cannot be changed; copy it with `playbook init`")
    playbook, text = load_playbook(folder), " ".join(text.split())
    known = playbook.precedents(document_type, rule)
    if not known:
        raise UsageError(f"{folder} has no clause {rule!r} for the type {document_type!r}")
    if not text:
        raise UsageError("a precedent needs some wording")
    slots = ("us", "them", *playbook.chapters[document_type].about.roles)
    text = SLOT.sub(lambda slot: slot[0] if slot[1] in slots else f"[{slot[1]}]", text)
    if any(wording.text == text for wording in known):
        return
    fields = {"clause": rule, "text": text, "fallback": True, "note": note}
    entry = "".join(f"{key} = {as_toml(value)}\n" for key, value in fields.items())
    path = folder / document_type / WORDING
    with write_atomically(path) as file:
        file.write(f"{decode(path.read_bytes())}\n[[wording]]\n{entry}".encode(errors="replace"))
