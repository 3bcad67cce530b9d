"""What to look for in each file, and with which model."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from clauselab.clauses.catalogue import Catalogue, ClauseType, full_catalogue
from clauselab.extraction.recipe import Stage


@dataclass(frozen=True)
class Settings:
    """Plain data, so that it can go to a worker process and name a checkpoint."""

    clauses: tuple[ClauseType, ...]
    stage: Stage
    weights: Path | None
    candidates: bool
    keep_text: bool

    @classmethod
    def choose(
        cls,
        names: Iterable[str] = (),
        type_files: Iterable[Path] = (),
        weights: Path | None = None,
        *,
        fast: bool = False,
        candidates: bool = False,
        keep_text: bool = False,
    ) -> Self:
        """The named types, or else all that the catalogue, the files and the weights know."""
        catalogue = full_catalogue(type_files)
        if weights:
            from clauselab.extraction.model.builtin import load_model

            weights = weights.absolute()
            learned = [name for name in load_model(weights).names if name not in catalogue]
            catalogue = Catalogue([*catalogue, *(ClauseType(name, name) for name in learned)])
        clauses = tuple(Catalogue(catalogue[name] for name in names) or catalogue)
        stage = Stage.BOUNDARIES if fast else Stage.ENCODER
        return cls(clauses, stage, weights, candidates, keep_text)
