"""Why a file is refused, and the sizes past which it is."""

from dataclasses import dataclass

from clauselab.errors import UnreadableError


@dataclass(frozen=True)
class Limit:
    most: int
    name: str

    def enforce(self, amount: int) -> None:
        if amount > self.most:
            raise UnreadableError(f"the file is past the limit of {self.name}")


BYTES = Limit(200_000_000, "200 MB")
PAGES = Limit(3_000, "3,000 pages")
CHARACTERS = Limit(10_000_000, "10 million characters")
UNZIPPED_BYTES = Limit(500_000_000, "500 MB when unzipped")
