"""Questions on five topics that no model was trained on.

Word vectors retrieve a few provisions, and a cross-encoder reads each together with the question.
Having learned from thousands of other questions, it should carry over to new ones.
"""

from clauselab.cli.question_phase import main
from clauselab.experiments.labelled import held_out_statements
from clauselab.experiments.questions.readers import ModelReader, QuestionRecipe

RECIPE = QuestionRecipe(
    statements=tuple(held_out_statements()),
    reader=ModelReader(encoder=True),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
