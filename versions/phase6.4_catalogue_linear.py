"""Every statement of the catalogue, asked in new words and read by the linear model.

Each question must first be matched to its statement, and a third of them are reversed or negated.
This is what `ask --fast` does.
"""

from clauselab.clauses.statements import statements
from clauselab.cli.question_phase import main
from clauselab.experiments.questions.readers import ModelReader, QuestionRecipe

RECIPE = QuestionRecipe(
    statements=tuple(statements()),
    reader=ModelReader(encoder=False),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
