"""The questions that every arm is asked, and the contracts that a transformer may learn from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from clauselab.clauses.catalogue import Catalogue, ClauseType, full_catalogue
from clauselab.errors import UsageError
from clauselab.experiments.benchmark import labels
from clauselab.experiments.benchmark.settings import DEFAULT_CLAUSES, BenchmarkSettings
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.datasets import Dataset
from clauselab.extraction.labels import LabelledContract


@dataclass(frozen=True)
class TestSet:
    dataset: Dataset
    clauses: tuple[ClauseType, ...]
    held_out: tuple[LabelledContract, ...]
    """Every test contract, whether or not `--max-samples` lets it be scored."""
    contracts: tuple[LabelledContract, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(clause.name for clause in self.clauses)

    @property
    def selection(self) -> str:
        """A phrase such as "the first 5 of CUAD's 102 test contracts"."""
        whose = "CUAD's" if self.dataset.is_cuad else "your"
        part = "" if self.contracts == self.held_out else f"the first {len(self.contracts)} of "
        noun = "contracts" if len(self.held_out) > 1 else "contract"
        return f"{part}{whose} {len(self.held_out)} test {noun}"


def open_labels(settings: BenchmarkSettings) -> Dataset:
    if settings.data and settings.data.suffix.lower() in labels.SUFFIXES:
        return labels.load_table(settings.data, full_catalogue(settings.types))
    return open_dataset(settings.data)


def choose_clauses(dataset: Dataset, settings: BenchmarkSettings) -> tuple[ClauseType, ...]:
    known = full_catalogue(settings.types)
    labelled = Catalogue(
        ClauseType(name, known[name].description, known[name].examples)
        if name in known
        else ClauseType(name, "")
        for name in dataset.names
    )
    for name in settings.clause:
        if name not in labelled and (name in known or not len(labelled)):
            raise UsageError(f"the test contracts have no labels for {name}")
    names = settings.clause or (DEFAULT_CLAUSES if dataset.is_cuad else dataset.names)
    return tuple(Catalogue(labelled[name] for name in names))


def choose_test_set(dataset: Dataset, settings: BenchmarkSettings) -> TestSet:
    clauses = choose_clauses(dataset, settings)
    pool = dataset.split("test" if dataset.is_cuad else "all")
    own, training = settings.data, settings.train_data
    if own and training and not dataset.is_cuad and own.samefile(training):
        drawn = random.Random(settings.seed).sample(pool, ceil(settings.test_share * len(pool)))
        pool = tuple(sorted(drawn, key=lambda contract: contract.number))
    pool = tuple(c for c in pool if any(clause.name in c.gold for clause in clauses))
    if not pool:
        raise UsageError("no test contract has a label for these clause types")
    return TestSet(dataset, clauses, pool, pool[: settings.max_samples])


def training_set(
    test_set: TestSet, settings: BenchmarkSettings
) -> tuple[str, tuple[str, ...], Sequence[LabelledContract]]:
    """The training file's digest, the test set's types that it labels, and its contracts.

    A test contract is never among them, nor one that leaves any of those types unlabelled.
    """
    path = settings.train_data
    if path and path.suffix.lower() in labels.SUFFIXES:
        raise UsageError("--train-data needs SQuAD JSON: a table does not say where a clause is")
    dataset = test_set.dataset if test_set.dataset.is_cuad and not path else open_dataset(path)
    names = tuple(name for name in test_set.names if name in dataset.names)
    tested = {contract.document.digest for contract in test_set.held_out}
    contracts = [
        contract
        for contract in dataset.split("train" if dataset.is_cuad else "all")
        if contract.document.digest not in tested and contract.gold.keys() >= set(names)
    ]
    if not names or not contracts:
        raise UsageError("outside the test set, no training contract labels these clause types")
    return dataset.digest, names, contracts
