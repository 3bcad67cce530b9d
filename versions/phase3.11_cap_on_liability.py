"""Learned retrieval for Cap On Liability.

This clause comes in several kinds, and a contract often has more than one of them, so it tests
whether a few passages are still enough.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.prompted import ToolReader
from clauselab.extraction.recipe import Recipe, Stage
from clauselab.extraction.selectors import LearnedRetrieval

PROMPT = """\
Find a limit on liability in these excerpts from a contract, and call report_cap_on_liability.
Copy the one sentence that sets the limit, character for character. Do not paraphrase, shorten or
correct it, and add no heading, quotation marks or commentary.
A maximum sum is the best answer; failing that, an exclusion of kinds of loss or a deadline for
claims. These are not it: a disclaimer of warranties, an indemnity, an amount of insurance, force
majeure. If the excerpts hold only those, or nothing, report found as false.
"""

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Cap On Liability"],),
    selector=LearnedRetrieval(passages=5, context=1, stage=Stage.BOUNDARIES),
    reader=ToolReader(PROMPT, tool="report_cap_on_liability"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
