"""The playbooks that a job may name. A request gives a name, and never a path."""

import threading
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from clauselab.errors import UsageError
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks import SHIPPED, copy_shipped, load_playbook, save_precedent
from clauselab.reviews.playbooks.playbook import OTHER
from clauselab.web.config import Config
from clauselab.web.jobs.job import STANDARD, Options

_saving = threading.Lock()


def playbooks(config: Config) -> dict[str, Path]:
    """Those given to `--playbook`, then the standard one or its copy, then the user's others."""
    own = (path.parent for path in sorted(config.home.glob("playbooks/*/playbook.toml")))
    given = {folder.name: folder for folder in config.playbooks}
    rest = {STANDARD: SHIPPED} | {folder.name: folder for folder in own}
    return given | {name: folder for name, folder in rest.items() if name not in given}


def playbook_folder(config: Config, name: str) -> Path:
    if name not in (known := playbooks(config)):
        raise UsageError(f"there is no playbook {name!r}; choose from {', '.join(known)}")
    return known[name]


def review_options(config: Config, options: Options) -> ReviewOptions:
    folder = playbook_folder(config, options.playbook)
    return ReviewOptions.choose(folder, options.document_type or None, options.party or None)


def choices(config: Config) -> dict[str, Collection[str]]:
    """What a form offers. A playbook that is faulty is still listed, and says why when chosen."""
    known, types, roles = playbooks(config), dict[str, str](), dict[str, object]()
    for folder in known.values():
        with suppress(UsageError):
            for name, chapter in load_playbook(folder).chapters.items():
                types.setdefault(name, chapter.about.name)
                roles |= chapter.about.roles
    return {"playbooks": known, "types": types | {OTHER: "Other"}, "roles": roles}


def add_precedent(
    config: Config, playbook: str, document_type: str, rule: str, text: str, note: str
) -> Path:
    """The shipped playbook is never changed: the first precedent makes a copy of it."""
    with _saving:
        if (folder := playbook_folder(config, playbook)) == SHIPPED:
            folder = config.home / "playbooks" / STANDARD
            folder.parent.mkdir(exist_ok=True)
            with TemporaryDirectory(dir=config.home) as scratch:
                copy_shipped(draft := Path(scratch, STANDARD))
                save_precedent(draft, document_type, rule, text, note)
                draft.rename(folder)
        else:
            save_precedent(folder, document_type, rule, text, note)
    return folder
