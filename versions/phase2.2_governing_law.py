"""Answer through a tool, and tell governing law from forum and venue.

A boolean cannot be misread as a sentinel can, and a prompt that names the near misses should stop
a venue clause from passing for a choice of law.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.keywords import Cue, RankedSections
from clauselab.extraction.prompted import ToolReader
from clauselab.extraction.recipe import Recipe

PROMPT = """\
Find the governing-law clause in these excerpts from a contract, and call report_governing_law.
Copy the one sentence that chooses the law, character for character. Do not paraphrase, shorten or
correct it, and add no heading, quotation marks or commentary.
A governing-law clause says whose law applies to the contract itself. These are not one: a choice of
court, forum, venue or seat of arbitration; the law under which a party is organized; a promise to
comply with the law. If the excerpts hold only those, or nothing, report found as false.
"""

CUES = (
    Cue("heading", r"(?: governing | applicable | choice \s+ of ) \s+ law", where="heading"),
    Cue(
        "this Agreement … governed by",
        r"""
        this \s+ (?: agreement | contract | amendment ) [^.]{0,300}?
        (?: governed | construed | interpreted ) \s+ (?: by | in | under | and )
        """,
    ),
    Cue(
        "keyword",
        r"""
        \b (?: governing \s+ laws? | choice \s+ of \s+ laws?
             | governed | construed \s+ (?: in | under )   # "construed under Ohio law"
             | venue ) \b                                 # but not "Avenue" or "revenue"
        """,
    ),
)

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Governing Law"],),
    selector=RankedSections(CUES, limit=3, window_words=100),
    reader=ToolReader(PROMPT, tool="report_governing_law"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
