"""A small model that answers ContractNLI's 17 questions about an NDA, with its evidence."""

import tomllib
from pathlib import Path

CUES: dict[str, list[str]] = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
"""By ContractNLI's name for each point, searches for wording that bears on it."""
