"""The same question, with an encoder that rereads the likeliest provisions.

Who may do what to whom is a matter of word order, which a bag of words sees only in part. A
fine-tuned transformer should mend that, and it need read only a few provisions.
"""

from clauselab.cli.question_phase import main
from clauselab.experiments.questions.readers import ModelReader, QuestionRecipe

RECIPE = QuestionRecipe(
    statements=("v-term-any",),
    reader=ModelReader(encoder=True),
    wordings={"v-term-any": "May the vendor terminate without cause?"},
)

if __name__ == "__main__":
    main(RECIPE, __file__, __doc__)
