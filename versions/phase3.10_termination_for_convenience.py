"""Learned retrieval for Termination For Convenience.

Nearly every contract can be terminated, and only about a third at will. Retrieval should find the
termination clauses, and leave the reader to tell them apart.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.prompted import ToolReader
from clauselab.extraction.recipe import Recipe, Stage
from clauselab.extraction.selectors import LearnedRetrieval

PROMPT = """\
Find a right to end the contract at will in these excerpts from it, and call
report_termination_for_convenience.
Copy the one sentence that gives the right, character for character. Do not paraphrase, shorten or
correct it, and add no heading, quotation marks or commentary.
The right needs notice at most, and no reason. These are not it: termination for breach, insolvency
or another event; termination by mutual consent; notice that stops a renewal. If the excerpts hold
only those, or nothing, report found as false.
"""

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Termination For Convenience"],),
    selector=LearnedRetrieval(passages=5, context=1, stage=Stage.BOUNDARIES),
    reader=ToolReader(PROMPT, tool="report_termination_for_convenience"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
