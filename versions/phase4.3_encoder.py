"""All 41 categories, with a small transformer that rereads the doubtful sentences.

Most remaining misses are ranked low or taken for a neighbouring category: the right words are
there, but only their order says what they do. An encoder that reads just the sentences in doubt
should sort them at a small share of a full pass's cost.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.readers import BuiltinReader
from clauselab.extraction.recipe import Recipe, Stage
from clauselab.extraction.selectors import WholeContract

RECIPE = Recipe(
    clauses=tuple(cuad_catalogue()),
    selector=WholeContract(),
    reader=BuiltinReader(Stage.ENCODER),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
