"""Send the whole contract.

The baseline: a model that sees everything should find the clause nearly every time, at the highest
price that any phase pays.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.prompted import FreeTextReader
from clauselab.extraction.recipe import Recipe
from clauselab.extraction.selectors import WholeContract

PROMPT = """\
Find the governing-law clause in this contract, and reply with its text.
"""

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Governing Law"],),
    selector=WholeContract(),
    reader=FreeTextReader(PROMPT),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
