"""What to look for in each file, and with which model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from clauselab.batch.task import Task
from clauselab.clauses.catalogue import Catalogue, ClauseType, full_catalogue
from clauselab.errors import UsageError
from clauselab.extraction.recipe import Reader, Stage
from clauselab.extraction.result import Result


@dataclass(frozen=True)
class Settings:
    """Plain data, so that it can go to a worker process and name a checkpoint."""

    clauses: tuple[ClauseType, ...]
    stage: Stage = Stage.ENCODER
    weights: Path | None = None
    candidates: bool = False
    keep_text: bool = False
    reader: Reader | None = None
    """One that asks a language model; by default the built-in model reads alone."""

    @property
    def task(self) -> Task[Result]:
        folders = (self.weights,) if self.weights else ()
        return Task("clauselab.extraction.pipeline:extract_document", self, Result, folders)

    @classmethod
    def choose(
        cls,
        names: Sequence[str] = (),
        type_files: Iterable[Path] = (),
        weights: Path | None = None,
        *,
        fast: bool = False,
        candidates: bool = False,
        keep_text: bool = False,
        hosted: bool = False,
        agent: bool = False,
        labels: Sequence[Path] = (),
    ) -> Self:
        """The named types, or else all that the catalogue, the files and the weights know."""
        if agent and not (hosted and names):
            raise UsageError("--agent needs --model and --clause")
        if labels and not hosted:
            raise UsageError("--labels needs --model; or use `clauselab train --labels`")
        catalogue = full_catalogue(type_files)
        if weights:
            from clauselab.extraction.model.builtin import load_model

            weights = weights.absolute()
            learned = [name for name in load_model(weights).names if name not in catalogue]
            catalogue = Catalogue([*catalogue, *(ClauseType(name, name) for name in learned)])
        stage = Stage.BOUNDARIES if fast else Stage.ENCODER
        reader = None
        if hosted:
            from clauselab.extraction.assisted import choose_reader
            from clauselab.extraction.examples.labelled import read_examples

            reader = choose_reader(stage, agent=agent, labels=labels)
            catalogue = Catalogue([*catalogue, *read_examples(labels).new_types(catalogue)])
        clauses = tuple(Catalogue(catalogue[name] for name in names) or catalogue)
        return cls(clauses, stage, weights, candidates, keep_text, reader)
