"""Learned retrieval for Governing Law.

The built-in model ranks sentences better than patterns rank sections, so its best few should hold
the clause in a far smaller excerpt. The prompt is phase 2.2's.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.prompted import ToolReader
from clauselab.extraction.recipe import Recipe, Stage
from clauselab.extraction.selectors import LearnedRetrieval

PROMPT = """\
Find the governing-law clause in these excerpts from a contract, and call report_governing_law.
Copy the one sentence that chooses the law, character for character. Do not paraphrase, shorten or
correct it, and add no heading, quotation marks or commentary.
A governing-law clause says whose law applies to the contract itself. These are not one: a choice of
court, forum, venue or seat of arbitration; the law under which a party is organized; a promise to
comply with the law. If the excerpts hold only those, or nothing, report found as false.
"""

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Governing Law"],),
    selector=LearnedRetrieval(passages=3, context=1, stage=Stage.BOUNDARIES),
    reader=ToolReader(PROMPT, tool="report_governing_law"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
