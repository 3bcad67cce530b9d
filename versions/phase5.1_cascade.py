"""The cascade: the built-in model settles what it is sure of, and a language model sees the rest.

The built-in model's confidences say where it is likely to be wrong. So a fifth of the text, sent
once for all 41 categories, should hold nearly every clause that it does not settle alone.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.cascade import CascadeReader
from clauselab.extraction.recipe import Recipe

CASCADE = CascadeReader()
"""The reader that `clauselab extract --model` adds to phase 4.4. It chooses its own excerpts."""

RECIPE = Recipe(clauses=tuple(cuad_catalogue()), selector=CASCADE, reader=CASCADE)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
