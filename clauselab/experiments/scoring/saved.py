"""The saved result of measuring typed answers: counts and marks, and no contract text."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from clauselab.experiments.project import commit

FORMAT_VERSION = 1


def save_marks(folder: Path, kind: str, about: Mapping[str, object], marks: Iterable[Any]) -> Path:
    """Write dataclasses as the rows of one dated JSON file."""
    now, rows = datetime.now(UTC), [asdict(mark) for mark in marks]
    saved = {"format": FORMAT_VERSION, "kind": kind, "date": f"{now:%Y-%m-%d}", "commit": commit()}
    saved |= {
        **about,
        "columns": list(rows[0]) if rows else [],
        "rows": [[*r.values()] for r in rows],
    }
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{kind}_{now:%Y-%m-%d_%H%M%S}.json"
    path.write_text(json.dumps(saved) + "\n", encoding="utf-8")
    return path
