"""Find CUAD on this machine, or download it once."""

import hashlib
import os
import sys
from pathlib import Path

from clauselab.errors import ClauselabError
from clauselab.experiments.datasets import CUAD_SHA256, Dataset, load_dataset
from clauselab.experiments.project import ROOT

DATA = ROOT / "data"
FILE_NAMES = ("CUAD_v1.json", "CUADv1.json", "CUAD_v1.json.xz", "CUADv1.json.xz")
HUB = "https://huggingface.co"
HUB_PATH = "datasets/theatticusproject/cuad/resolve/main/CUAD_v1/CUAD_v1.json"
MOST_BYTES = 100_000_000


def open_dataset(path: Path | None = None) -> Dataset:
    """Load the labelled file given; else CUAD from `CUAD_PATH`, from `data/` or from the hub."""
    return load_dataset(path or find_cuad() or _download(DATA / FILE_NAMES[0]))


def find_cuad() -> Path | None:
    """The file that `CUAD_PATH` names, or else the copy in `data/`. Nothing is downloaded."""
    if named := os.environ.get("CUAD_PATH"):
        path = Path(named).expanduser()
        if not path.is_file():
            raise ClauselabError(f"CUAD_PATH is {named}, which is not a file")
        return path
    return next((DATA / name for name in FILE_NAMES if (DATA / name).is_file()), None)


def _download(target: Path) -> Path:
    from http.client import HTTPException

    url = f"{(os.environ.get('HF_ENDPOINT') or HUB).rstrip('/')}/{HUB_PATH}"
    partial = target.with_suffix(f".{os.getpid()}.part")
    try:
        content = _fetch(url)
        if hashlib.sha256(content).hexdigest() != CUAD_SHA256:
            raise ValueError("what arrived has the wrong SHA-256")
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        return partial.replace(target)
    except (OSError, HTTPException, ValueError) as error:
        partial.unlink(missing_ok=True)
        raise ClauselabError(
            f"could not download CUAD ({error}). Save CUAD_v1/CUAD_v1.json from the Hugging Face "
            f"data set theatticusproject/cuad as {target.resolve()}, or set CUAD_PATH to a copy"
        ) from error


def _fetch(url: str) -> bytes:
    from urllib.request import urlopen

    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    content = bytearray()
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with (
        urlopen(url, timeout=30) as response,
        Progress(*columns, console=Console(file=sys.stderr)) as progress,
    ):
        task = progress.add_task("Downloading CUAD", total=response.length)
        while len(content) < MOST_BYTES and (block := response.read(1 << 16)):
            content += block
            progress.advance(task, len(block))
    return bytes(content)
