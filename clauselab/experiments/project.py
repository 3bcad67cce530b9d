"""Where experiments keep their files, and which commit they ran at."""

import subprocess
from pathlib import Path

_PARENT = Path(__file__).resolve().parents[2]
_IS_CHECKOUT = (_PARENT / "versions").is_dir()

ROOT = _PARENT if _IS_CHECKOUT else Path()
"""The checkout, or the current folder where clauselab was installed from a wheel."""


def commit() -> str | None:
    """The checkout's commit, followed by "+changes" where its code has been edited since."""
    if not _IS_CHECKOUT:
        return None
    try:
        head = _git("rev-parse", "--short=12", "HEAD")
        edited = _git("--no-optional-locks", "status", "--porcelain", "clauselab", "versions")
    except (OSError, subprocess.CalledProcessError):
        return None
    return f"{head}+changes" if edited else head


def _git(*arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout.strip()
