"""Run a phase's recipe on labelled contracts, and record what happened."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from clauselab.errors import UsageError
from clauselab.experiments import project
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.out_of_fold import HeldOutModel, held_out_model
from clauselab.experiments.runs.log import FORMAT, Header, LoggedClause, RunLog, Sample, describe
from clauselab.experiments.runs.sampling import Sampling
from clauselab.experiments.scoring.evaluation import mark_sample, score_log
from clauselab.experiments.scoring.scorecard import figures
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.prompted import PromptedReader
from clauselab.extraction.readers import BuiltinReader, join_spans
from clauselab.extraction.recipe import Excerpt, Models, Reading, Recipe
from clauselab.llm.client import Client
from clauselab.llm.connect import DEFAULT_MODEL, LLMOptions, connect
from clauselab.llm.endpoint import has_key
from clauselab.llm.interface import Usage

BUILTIN = "builtin"


@dataclass(frozen=True)
class Phase:
    name: str
    hypothesis: str
    recipe: Recipe

    @property
    def clauses(self) -> tuple[str, ...]:
        return tuple(clause.name for clause in self.recipe.clauses)

    @property
    def has_prompt(self) -> bool:
        return not isinstance(self.recipe.reader, BuiltinReader)


@dataclass(frozen=True)
class Trial:
    """One contract's run, text and all. A `Sample` is the part of it that may be kept."""

    contract: LabelledContract
    excerpts: Sequence[Excerpt]
    reading: Reading
    seconds: float


@dataclass(frozen=True)
class Experiment:
    """A phase, with its contracts and its models settled."""

    phase: Phase
    dataset: Dataset
    contracts: Sequence[LabelledContract]
    selection: str
    builtin: HeldOutModel
    llm: Client | None
    notes: tuple[str, ...]
    started: datetime

    @classmethod
    def prepare(
        cls,
        phase: Phase,
        dataset: Dataset,
        sampling: Sampling,
        model: str | None,
        options: LLMOptions,
        weights: Path | None = None,
    ) -> Experiment:
        contracts, selection = sampling.choose(dataset, phase.clauses)
        llm, notes = choose_reader(phase.name, phase.has_prompt, dataset.is_cuad, model, options)
        builtin = held_out_model(weights)
        if llm is None and (unknown := sorted(set(phase.clauses) - set(builtin.names))):
            raise UsageError(f"the built-in model does not know {unknown[0]}; name a --model")
        if llm is None and isinstance(phase.recipe.reader, PromptedReader):
            phase = replace(phase, recipe=replace(phase.recipe, reader=BuiltinReader()))
        if trained := sum(builtin.trained_on(contract.document) for contract in contracts):
            notes += (
                f"The built-in model trained on {trained} of these {len(contracts)} contracts. "
                "Wherever it is asked about one, it answers from its out-of-fold candidates.",
            )
        return cls(phase, dataset, contracts, selection, builtin, llm, notes, datetime.now(UTC))

    def run(self) -> Iterator[Trial]:
        """The trials, in the contracts' order."""
        return (self.llm.map if self.llm else map)(self._try, self.contracts)

    def _try(self, contract: LabelledContract) -> Trial:
        began = time.perf_counter()
        excerpts, reading = self.phase.recipe.run(contract.document, Models(self.builtin, self.llm))
        return Trial(contract, excerpts, reading, time.perf_counter() - began)

    def header(self) -> Header:
        stopped = (f"The run stopped: {self.llm.stopped}",) if self.llm and self.llm.stopped else ()
        return Header(
            format=FORMAT,
            phase=self.phase.name,
            hypothesis=self.phase.hypothesis,
            started=self.started.replace(microsecond=0),
            commit=project.commit(),
            data_sha256=self.dataset.digest,
            contracts=len(self.contracts),
            selection=self.selection,
            model=self.llm.name if self.llm else BUILTIN,
            weights_sha256=self.builtin.digest,
            clauses=self.phase.clauses,
            recipe=describe(self.phase.recipe),
            notes=self.notes + stopped,
            paid=self.llm.spent if self.llm else Usage(),
        )

    def log(self, trials: Sequence[Trial]) -> RunLog:
        """Scores come from the log's own offsets, so scoring it again gives the same figures."""
        log = RunLog(self.header(), tuple(map(self._sample, trials)))
        if len(self.phase.clauses) == 1:
            return log
        overall = figures(score_log(log, self.dataset).scores.metrics())
        return replace(log, header=replace(log.header, figures=overall))

    def _sample(self, trial: Trial) -> Sample:
        contract, reading = trial.contract, trial.reading
        sent = join_spans(excerpt.span for excerpt in trial.excerpts if excerpt.sent)
        sample = Sample(
            number=contract.number,
            title=contract.title,
            seconds=round(trial.seconds, 3),
            sent=tuple((span.start, len(span)) for span in sent),
            clauses={name: LoggedClause.of(reading.clauses[name]) for name in self.phase.clauses},
            usage=reading.usage,
            errors=reading.errors,
            unlocated=len(reading.unlocated),
            out_of_fold=self.builtin.trained_on(contract.document),
        )
        return mark_sample(sample, contract)


def choose_reader(
    name: str, has_prompt: bool, is_cuad: bool, model: str | None, options: LLMOptions
) -> tuple[Client | None, tuple[str, ...]]:
    """A key alone sends only the public CUAD file anywhere. Other files may be private."""
    hosted = model not in (None, BUILTIN)
    if options.dry_run and (model == BUILTIN or not has_prompt):
        raise UsageError("--dry-run has nothing to write: the built-in model makes no requests")
    if not has_prompt:
        if hosted:
            raise UsageError(f"{name} has no prompt, so only the built-in model can run it")
        return None, ()
    if model == BUILTIN:
        why = "As --model asked"
    elif hosted or options.dry_run or (is_cuad and has_key("anthropic")):
        return connect(model or DEFAULT_MODEL, options), ()
    elif is_cuad:
        why = "With no ANTHROPIC_API_KEY"
    else:
        why = "Since this file is not the public CUAD and no --model was named"
    return None, (f"{why}, the built-in model is the reader. The prompt goes unused.",)
