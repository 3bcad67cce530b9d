"""Learned retrieval for Effective Date.

Five phases of patterns went into finding this clause. A model that learned where it stands should
need none of them. The prompt is phase 3.6's.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.prompted import ToolReader
from clauselab.extraction.recipe import Recipe, Stage
from clauselab.extraction.selectors import LearnedRetrieval

PROMPT = """\
Find when the contract takes effect in these excerpts from it, and call report_effective_date.
Where the opening paragraph gives the date, copy the date alone; where a clause does, copy that one
sentence. Copy character for character. Do not paraphrase, shorten or correct it, and add no
heading, quotation marks or commentary.
A clause that says when the contract becomes effective, or when its term begins, outranks the date
on which the opening paragraph says it was made. Use that date only where there is no such clause.
The date of a notice, a price change, a termination or another contract is not the effective date.
If the excerpts hold only those, or nothing, report found as false.
"""

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Effective Date"],),
    selector=LearnedRetrieval(passages=7, context=1, stage=Stage.BOUNDARIES),
    reader=ToolReader(PROMPT, tool="report_effective_date"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
