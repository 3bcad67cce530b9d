"""Why a file is refused, and the sizes past which it is."""

from dataclasses import dataclass

from clauselab.errors import UnreadableError


@dataclass(frozen=True)
class Limit:
    most: int
    name: str

    def enforce(self, amount: int) -> None:
        if amount > self.most:
            raise self.refusal

    @property
    def refusal(self) -> UnreadableError:
        return UnreadableError(f"the file is past the limit of {self.name}")


BYTES = Limit(200_000_000, "200 MB")
PAGES = Limit(3_000, "3,000 pages")
CHARACTERS = Limit(10_000_000, "10 million characters")
UNZIPPED_BYTES = Limit(500_000_000, "500 MB when unzipped")
MEMBERS = Limit(5_000, "5,000 files inside it")
NESTING = Limit(5, "5 ZIP files or e-mails inside one another")
PIXELS = Limit(120_000_000, "120 million pixels a page")
PICTURE_PAGES = Limit(500, "500 pages for a TIFF")
ALL_PIXELS = Limit(5_000_000_000, "5 billion pixels in all")
