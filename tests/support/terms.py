"""Short terms of service, written for the tests, whose clauses can be swapped."""

from clauselab.documents.document import Document
from clauselab.extraction.questions.api import contract_settings
from clauselab.extraction.questions.pipeline import answerer_of

TRAINS = "We may use your Content to train our machine-learning models, unless you opt out."
NEVER_TRAINS = "We will not use your Content to train machine-learning models."
CLAUSES = {
    "Service": "We grant you a non-exclusive right to use the Service during your subscription.",
    "Fees": "You must pay each invoice within 45 days of receiving it.",
    "Late Payment": "Overdue amounts bear interest at one and a half percent (1.5%) per month.",
    "Renewal": "Your subscription renews automatically for one year unless you give us notice "
    "at least 60 days before it ends.",
    "Termination": "We may terminate these Terms for any reason on 30 days' notice to you.",
    "Liability": "Our total liability is limited to the fees that you paid in the 6 months "
    "before the claim.",
    "Hosting": "We store your Content in data centres in Germany.",
    "Escrow": "We will deposit the source code of the Service with an escrow agent.",
    "Law": "These Terms are governed by the laws of the State of Oregon.",
}
OPENING = """Larkspur Terms of Service

These Terms are between Larkspur Systems, Inc. ("Larkspur", "we" or "us") and the customer ("you").
"""


def terms(**clauses):
    """A clause that is given as None is left out."""
    kept = [(heading, text) for heading, text in (CLAUSES | clauses).items() if text]
    return OPENING + "".join(f"\n{n}. {h}\n\n{text}\n" for n, (h, text) in enumerate(kept, 1))


def answer(question, text, party=None, **document):
    answerer = answerer_of(
        Document(text, **document), contract_settings(), [party] if party else []
    )
    return answerer.answer(answerer.understand(question))
