"""A data set of labelled contracts: CUAD with its splits, or a user's own."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from clauselab.errors import UsageError
from clauselab.extraction.labels import LabelledContract, read_labels

CUAD_SHA256 = "ed0b77d85bdf4014d7495800e8e4a70565b48ee6f8a2e5dca9cf8655dbf10eae"

# fmt: off
CUAD_TEST_NUMBERS = frozenset({
    3, 4, 9, 10, 16, 29, 33, 34, 41, 45, 57, 65, 80, 82, 91, 93, 95, 124, 129, 134, 137, 142, 143,
    145, 150, 162, 179, 182, 184, 187, 190, 195, 196, 205, 208, 219, 220, 229, 232, 237, 239, 247,
    249, 252, 253, 260, 269, 273, 279, 282, 284, 293, 298, 302, 304, 306, 313, 323, 325, 329, 334,
    336, 339, 344, 350, 355, 356, 357, 362, 371, 377, 378, 381, 387, 394, 400, 401, 406, 409, 412,
    416, 418, 434, 435, 439, 448, 449, 454, 464, 465, 468, 471, 475, 486, 487, 489, 493, 495, 500,
    502, 506, 507,
})
# fmt: on
"""The 102 contracts that the CUAD paper holds out."""

Split = Literal["train", "test", "all"]


@dataclass(frozen=True, eq=False)
class Dataset:
    contracts: tuple[LabelledContract, ...]
    digest: str
    """The SHA-256 of the unpacked file."""

    @property
    def is_cuad(self) -> bool:
        return self.digest == CUAD_SHA256

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for contract in self.contracts for name in contract.gold))

    def split(self, split: Split) -> tuple[LabelledContract, ...]:
        if split == "all":
            return self.contracts
        if not self.is_cuad:
            raise UsageError(f"only the official CUAD file has a {split} split")
        held_out = split == "test"
        return tuple(c for c in self.contracts if (c.number in CUAD_TEST_NUMBERS) == held_out)

    def numbered(self, number: int) -> LabelledContract:
        if not 1 <= number <= len(self.contracts):
            raise UsageError(f"no contract {number}: they run from 1 to {len(self.contracts)}")
        return self.contracts[number - 1]


def load_dataset(path: Path) -> Dataset:
    return Dataset(*read_labels(path))
