"""All the questions, with a language model reading the retrieved passages of the unsure ones.

Few answers are unsure, and their passages are a small part of a contract, so this should settle
most of them at little cost. It is what `ask --model` does.
"""

from clauselab.clauses.statements import statements
from clauselab.cli.question_phase import main
from clauselab.experiments.labelled import held_out_statements
from clauselab.experiments.questions.readers import QuestionRecipe, RetrievalReader
from clauselab.extraction.questions.second_reader import PROMPT

RECIPE = QuestionRecipe(
    statements=(*statements(), *held_out_statements()),
    reader=RetrievalReader(PROMPT),
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
