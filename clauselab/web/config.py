"""How one workbench is set up, and the limits that it keeps."""

from dataclasses import dataclass, field
from pathlib import Path

MOST_FILES = 5_000
"""In one job."""
MOST_UPLOAD_BYTES = 2_000_000_000
MOST_JSON_BYTES = 1_000_000


@dataclass(frozen=True)
class Config:
    home: Path
    """The folder that holds the database, every job's files and the user's own playbooks."""
    workers: int = 1
    playbooks: tuple[Path, ...] = ()
    weights: Path | None = None
    fast: bool = False
    timeout: float = 120
    """Seconds that one file may go without progress."""
    job_timeout: float = 4 * 3600
    """Seconds of work that one job may take, summed over its files."""
    most_waiting_jobs: int = 100
    token: str | None = field(default=None, repr=False)
    hosts: tuple[str, ...] = ()
    """Names, besides loopback's, by which a browser may call the workbench."""
