"""Send the first three sections that have a keyword.

The clause uses a few stock words, so the sections that hold them should be enough, at a fraction
of the cost.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.keywords import Cue, FirstSections
from clauselab.extraction.prompted import FreeTextReader
from clauselab.extraction.recipe import Recipe

PROMPT = """\
Find the governing-law clause in this contract, and reply with its text.
"""

KEYWORDS = Cue(
    "keyword",
    r"""
      governing \s+ law | choice \s+ of \s+ law
    | governed | construed \s+ (?: in | under )   # "construed under Ohio law"
    | venue
    """,
)

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Governing Law"],),
    selector=FirstSections(KEYWORDS, limit=3),
    reader=FreeTextReader(PROMPT),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
