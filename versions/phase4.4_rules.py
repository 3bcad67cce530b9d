"""All 41 categories, exactly as `clauselab extract` finds them: the model, and then the rules.

CUAD has few cover pages, letters and NDAs, so rules add what the model would miss in those, and
each typed answer adds the words that it was read from. Neither should cost accuracy on CUAD.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.recipe import Stage
from clauselab.extraction.settings import Settings

RECIPE = Settings(clauses=tuple(cuad_catalogue()), stage=Stage.ENCODER).recipe
"""The command's own: the whole contract, the built-in reader, and the answers."""

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
