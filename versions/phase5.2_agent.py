"""An agent for Cap On Liability: search, read, follow definitions and references, then report.

A cap often leans on a defined term or on another section, which no fixed excerpt foresees. A model
that fetches what it needs, and is told when a quote is not in the contract, should miss fewer.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.agent import AgentReader
from clauselab.extraction.recipe import Recipe
from clauselab.extraction.selectors import WholeContract
from clauselab.llm.loop import Bounds

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Cap On Liability"],),
    selector=WholeContract(),
    reader=AgentReader(bounds=Bounds(turns=12, retries=2)),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
