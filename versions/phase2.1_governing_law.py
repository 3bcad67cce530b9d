"""Let the model say NONE, and match whole words only.

So far the model has had no way to say that the clause is absent. Run this with --absent to see how
often it still invents one.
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
If there is no such clause, reply with the single word NONE.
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
    reader=FreeTextReader(PROMPT, sentinel="NONE"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
