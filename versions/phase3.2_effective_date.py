"""Rank a literal "Effective Date" high by itself.

Many contracts define the term in a sentence that neither has a telling heading nor begins with
"this Agreement", and that sentence ranks no higher than any other use of "effective".
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.keywords import Cue, RankedSections
from clauselab.extraction.prompted import ToolReader
from clauselab.extraction.recipe import Recipe

PROMPT = """\
Find when the contract takes effect in these excerpts from it, and call report_effective_date.
Where the opening paragraph gives the date, copy the date alone; where a clause does, copy that one
sentence. Copy character for character. Do not paraphrase, shorten or correct it, and add no
heading, quotation marks or commentary.
The date of a notice, a price change, a termination or another contract is not the effective date.
If the excerpts hold only those, or nothing, report found as false.
"""

CUES = (
    Cue("heading", r"effective \s+ date | effectiveness | commencement", where="heading"),
    Cue(
        "“Effective Date”",
        r"""
        ["“] \s* effective \s+ date [.,]? \s* ["”]   # (the "Effective Date")
        """,
    ),
    Cue(
        "this Agreement … effective",
        r"""
        this \s+ (?: agreement | contract | amendment ) \b [^.]{0,200}?
        \b (?: effective | take \s+ effect | commence | begin ) \b   # "… shall commence on"
        """,
    ),
    Cue("keyword", r"\b (?: effective | commence | commencement ) \b"),
)

RECIPE = Recipe(
    clauses=(cuad_catalogue()["Effective Date"],),
    selector=RankedSections(CUES, limit=3, window_words=100),
    reader=ToolReader(PROMPT, tool="report_effective_date"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
