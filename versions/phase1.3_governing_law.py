"""Rank the sections, and forbid paraphrase.

Early sections use up the three places with a passing "governed" or "revenue". A heading that names
the clause should come first, then its operative wording, then a bare keyword. A contract with no
sections gets a window around each hit.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.keywords import Cue, RankedSections
from clauselab.extraction.prompted import FreeTextReader
from clauselab.extraction.recipe import Recipe

PROMPT = """\
Find the governing-law clause in these excerpts from a contract, and reply with its text.
Copy the one sentence that chooses the law, character for character. Do not paraphrase, shorten or
correct it, and add no heading, quotation marks or commentary.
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
          governing \s+ law | choice \s+ of \s+ law
        | governed | construed \s+ (?: in | under )   # "construed under Ohio law"
        | venue
        """,
    ),
)

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Governing Law"],),
    selector=RankedSections(CUES, limit=3, window_words=100),
    reader=FreeTextReader(PROMPT),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
