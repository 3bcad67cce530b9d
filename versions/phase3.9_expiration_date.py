"""Learned retrieval for Expiration Date.

Few contracts write the date out, so the target is the term clause. With retrieval learned, a new
clause should need only a new prompt.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.prompted import ToolReader
from clauselab.extraction.recipe import Recipe, Stage
from clauselab.extraction.selectors import LearnedRetrieval

PROMPT = """\
Find the term clause in these excerpts from a contract, and call report_expiration_date.
Copy the one sentence that ends the first term, character for character. Do not paraphrase, shorten
or correct it, and add no heading, quotation marks or commentary.
It may give a date, a length of time or an event, or say that the contract runs until terminated.
These are not it: a renewal, a right to terminate early, the life of a warranty or of a duty that
survives. If the excerpts hold only those, or nothing, report found as false.
"""

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Expiration Date"],),
    selector=LearnedRetrieval(passages=5, context=1, stage=Stage.BOUNDARIES),
    reader=ToolReader(PROMPT, tool="report_expiration_date"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
