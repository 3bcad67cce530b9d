"""All 41 categories, with parts of sentences and runs of them, each weighed against its rivals.

`clauselab eval misses` shows gold spans that are an item of a list, a proviso or a lead-in with its
items, and confident candidates that only repeat a stronger one. Proposing those other boundaries,
and asking of each candidate whether it adds a gold span, should raise recall and strict AUPR.
This is what `clauselab extract --fast` runs.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.readers import BuiltinReader
from clauselab.extraction.recipe import Recipe, Stage
from clauselab.extraction.selectors import WholeContract

RECIPE = Recipe(
    clauses=tuple(cuad_catalogue()),
    selector=WholeContract(),
    reader=BuiltinReader(Stage.BOUNDARIES),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
