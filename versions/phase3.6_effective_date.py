"""Prefer an effectiveness clause to the preamble's date.

With the preamble among the excerpts, a model is tempted by the day of signing even where a clause
names another day. Only the prompt changes.
"""

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.cli.phase import main
from clauselab.extraction.keywords import Contents, Cue, RankedSections
from clauselab.extraction.prompted import ToolReader
from clauselab.extraction.recipe import Recipe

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

CUES = (
    Cue("heading", r"effective \s+ date | effectiveness | commencement", where="heading"),
    Cue(
        "“Effective Date”",
        r"""
        ["“] \s* effective \s+ date [.,]? \s* ["”]   # (the "Effective Date")
        """,
    ),
    Cue(
        "dated",
        r"""
        \b (?: dated | made | entered \s+ into | effective ) \b [^.]{0,40}?
        (?: \b (?: jan | feb | mar | apr | may | jun | jul | aug | sep | oct | nov | dec )
            [a-z]{0,6} \.? [\s,]{1,9} [\d_]   # "made as of March 3", "dated 3 March, 2025"
          | \b day \s+ of \b                 # "made this ___ day of"
          | \b \d\d? [-/] \d\d? [-/] \d\d )  # "effective 12-23-2019"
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
    selector=RankedSections(CUES, limit=3, window_words=100, preamble=True, contents=Contents.LAST),
    reader=ToolReader(PROMPT, tool="report_effective_date"),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
