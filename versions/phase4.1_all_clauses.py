"""All 41 categories in one pass, from whole sentences.

A sparse model that scores each sentence, with a second stage that weighs it against the rest of
its contract, should rank clauses better than a transformer that reads the contract 41 times.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.readers import BuiltinReader
from clauselab.extraction.recipe import Recipe, Stage
from clauselab.extraction.selectors import WholeContract

RECIPE = Recipe(
    clauses=tuple(cuad_catalogue()),
    selector=WholeContract(),
    reader=BuiltinReader(Stage.SENTENCES),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
