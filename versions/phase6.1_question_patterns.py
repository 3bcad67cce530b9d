"""One question that turns on who is bound, answered by patterns.

May the vendor terminate without cause? Most contracts let someone terminate, so the words alone say
little. With the sides' names masked, a pattern can look for the vendor, the verb and the absence of
a reason. This is the baseline for the learned readers.
"""

from clauselab.cli.question_phase import main
from clauselab.experiments.questions.readers import PatternReader, QuestionRecipe

YES = r"""
    \b (?: vendor | (?:either|each)\ party ) \b (?: (?!\bcustomer\b|\bnot\b) [^.;] ){0,80}
    \b (?: terminate | cancel | end ) \b .{0,200}
    \b (?: for\ any\ (?:or\ no\ )?reason | without\ cause | for\ convenience | sole\ discretion
         | at\ any\ time (?!.{0,60}\bif\b) )
"""
NO = r"\b (?: vendor\ (?:may|shall|will)\ not | neither\ party\ may ) \ terminate \b"

RECIPE = QuestionRecipe(
    statements=("v-term-any",),
    reader=PatternReader(YES, NO),
    wordings={"v-term-any": "May the vendor terminate without cause?"},
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
