"""Every statement of the catalogue, asked in new words and reread by the encoder.

The gain on one question should hold for all, and most where a statement has an opposite or a twin
for the other side. This is what `ask` does.
"""

from clauselab.clauses.statements import statements
from clauselab.cli.question_phase import main
from clauselab.experiments.questions.readers import ModelReader, QuestionRecipe

RECIPE = QuestionRecipe(
    statements=tuple(statements()),
    reader=ModelReader(encoder=True),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
