"""The same question, answered by a linear model.

Labels should cover wordings that nobody thought to write a pattern for. The model sees words, pairs
of words, and which words follow a side's name or a negation.
"""

from clauselab.cli.question_phase import main
from clauselab.experiments.questions.readers import ModelReader, QuestionRecipe

RECIPE = QuestionRecipe(
    statements=("v-term-any",),
    reader=ModelReader(encoder=False),
    wordings={"v-term-any": "May the vendor terminate without cause?"},
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
