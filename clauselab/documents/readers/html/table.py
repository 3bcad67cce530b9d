"""Where the cells of an HTML table lie, in its grid."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from clauselab.documents.readers.html.lists import integer
from clauselab.documents.readers.tables import GridCell, join_rows

NEW_PAGE = "\f"
WIDEST = 100
"""Beyond this column, cells that span rows are not followed."""


@dataclass
class HtmlTable:
    before: list[str]
    """The paragraphs that it follows."""
    rows: list[list[GridCell]] = field(default_factory=lambda: [[]])
    loose: list[list[str]] = field(default_factory=lambda: [[]])
    """After each row, the paragraphs in no cell: a caption, or all that follows if left open."""
    _column: int = 0
    _taken: dict[int, int] = field(default_factory=dict)
    """For each column, the last row that a cell reaches down to."""

    def add_row(self) -> None:
        self.rows.append([])
        self.loose.append([])
        self._column = 0

    def add_cell(self, attributes: Mapping[str, str]) -> list[str]:
        """The list for its paragraphs."""
        while self._taken.get(self._column, 0) >= len(self.rows):
            self._column += 1
        start = self._column
        self._column += integer(attributes.get("colspan"), 1) or 1
        if (height := integer(attributes.get("rowspan"), 1)) > 1:
            columns = range(start, min(self._column, WIDEST))
            self._taken |= dict.fromkeys(columns, len(self.rows) + height - 1)
        self.rows[-1].append(GridCell(start, self._column, []))
        return self.rows[-1][-1].paragraphs

    def paragraphs(self) -> list[str]:
        """A page break inside a row comes after it."""
        rows = [
            [c._replace(paragraphs=[p for p in c.paragraphs if p != NEW_PAGE]) for c in row]
            for row in self.rows
        ]
        paragraphs = []
        for row, joined, loose in zip(self.rows, join_rows(rows), self.loose, strict=True):
            paragraphs += joined
            if any(NEW_PAGE in cell.paragraphs for cell in row):
                paragraphs.append(NEW_PAGE)
            paragraphs += loose
        return paragraphs
