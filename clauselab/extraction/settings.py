"""What to look for in each file, and with which model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from clauselab.clauses.catalogue import Catalogue, ClauseType, full_catalogue
from clauselab.contract.company import load_company
from clauselab.documents.document import Document
from clauselab.errors import UsageError
from clauselab.extraction.readers import BuiltinReader
from clauselab.extraction.recipe import Reader, Recipe, Stage
from clauselab.extraction.result import Result
from clauselab.extraction.selectors import WholeContract
from clauselab.llm.interface import LLM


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
    country: str | None = None
    """The user's, for a governing law that depends on where the customer is."""

    @property
    def recipe(self) -> Recipe:
        reader = self.reader or BuiltinReader(self.stage)
        return Recipe(self.clauses, WholeContract(), reader, answers=self.stage)

    @property
    def result_type(self) -> type[Result]:
        return Result

    @property
    def depends_on(self) -> tuple[Path, ...]:
        return (self.weights,) if self.weights else ()

    def load(self) -> Callable[[Document, LLM | None], Result]:
        from clauselab.extraction.pipeline import extract_document

        return lambda document, llm: extract_document(document, self, llm)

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
        reader: Reader | None = None
        if hosted:
            from clauselab.extraction.agent import AgentReader
            from clauselab.extraction.cascade import CascadeReader
            from clauselab.extraction.labelled_examples import read_examples

            examples = read_examples(labels)
            reader = AgentReader(stage, examples) if agent else CascadeReader(stage, examples)
            catalogue = Catalogue([*catalogue, *examples.new_types(catalogue)])
        clauses = tuple(Catalogue(catalogue[name] for name in names) or catalogue)
        return cls(clauses, stage, weights, candidates, keep_text, reader, load_company().country)
