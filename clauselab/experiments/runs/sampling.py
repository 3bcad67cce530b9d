"""Which contracts a phase runs on."""

from collections.abc import Sequence
from dataclasses import dataclass

from clauselab.errors import UsageError
from clauselab.experiments.datasets import Dataset, Split
from clauselab.extraction.labels import LabelledContract

DEFAULT_COUNT = 20


@dataclass(frozen=True)
class Sampling:
    """By default the first 20 contracts with the clause or, for many clauses, the test split."""

    indices: tuple[int, ...] = ()
    n: int | None = None
    present: bool = True
    absent: bool = False
    n_absent: int | None = None
    split: Split | None = None

    def __post_init__(self) -> None:
        if self.indices and (self.n or self.absent or self.split):
            raise UsageError("--indices names the contracts: drop --n, --absent, --both, --split")
        if self.n_absent and not self.absent:
            raise UsageError("--n-absent needs --both or --absent")

    def choose(self, dataset: Dataset, names: Sequence[str]) -> tuple[list[LabelledContract], str]:
        """The contracts, and a phrase that says which they are."""
        subject = names[0] if len(names) == 1 else "this phase's clause types"
        if self.indices:
            contracts = [dataset.numbered(number) for number in dict.fromkeys(self.indices)]
            if unlabelled := [c.number for c in contracts if c.gold.keys().isdisjoint(names)]:
                raise UsageError(f"contract {unlabelled[0]} has no label for {subject}")
            return contracts, "numbers " + ", ".join(str(c.number) for c in contracts)
        split = self.split or ("test" if dataset.is_cuad and len(names) > 1 else "all")
        pool = [c for c in dataset.split(split) if not c.gold.keys().isdisjoint(names)]
        if not pool:
            raise UsageError(f"no contract in the file has a label for {subject}")
        source = "the file" if split == "all" else f"the {split} split"
        if len(names) == 1:
            return self._by_presence(pool, names[0], source)
        if self.absent:
            raise UsageError("--absent and --both are for phases with one clause")
        contracts = pool[: self.n]
        return contracts, f"{_portion(contracts, pool)} in {source}"

    def _by_presence(
        self, pool: Sequence[LabelledContract], name: str, source: str
    ) -> tuple[list[LabelledContract], str]:
        count = self.n or DEFAULT_COUNT
        groups = {}
        if self.present:
            groups["with"] = [c for c in pool if c.gold[name]], count
        if self.absent:
            groups["without"] = [c for c in pool if not c.gold[name]], self.n_absent or count
        contracts = [contract for group, n in groups.values() for contract in group[:n]]
        if not contracts:
            raise UsageError(f"{source} has no contract {' or '.join(groups)} {name}")
        parts = [f"{_portion(group[:n], group)} {word}" for word, (group, n) in groups.items()]
        return contracts, f"{' and '.join(parts)} {name} in {source}"


def _portion(taken: Sequence[LabelledContract], pool: Sequence[LabelledContract]) -> str:
    return f"all {len(pool)}" if len(taken) == len(pool) else f"the first {len(taken)}"
