"""A small contract, and a stand-in for the built-in model with the confidences a test needs."""

import json
import re
from pathlib import Path

from clauselab.clauses.clause import Quote
from clauselab.documents.document import Document
from clauselab.extraction.model.verdicts import verdict

LAW = "This Agreement is governed by the laws of Ohio."
CAP = "Neither party's liability shall exceed the Limit, except under Section 4.1."
AUDIT = "The Buyer may inspect the Seller's books once a year."
COVER = "The Seller shall keep a policy against fire."
LIMIT = '"Limit" means the fees paid in the last twelve months.'
BREAD = "The Seller shall deliver bread each morning before the shop opens."
CONTRACT = Document(f"""BREAD SUPPLY AGREEMENT

Fern Bakery LLC and Oak Street Cafe Inc. agree as follows on May 1, 2030.

1. Definitions. {LIMIT}

2. Supply. {BREAD}

3. Liability. {CAP}

4. Safeguards.

4.1 Records. {AUDIT}

4.2 Fire. {COVER}

5. Governing Law. {LAW}
""")


class Believes:
    """Built from {clause type: (probability of presence, {text: confidence})}."""

    digest, folder, learned = "0" * 64, Path(), ()

    def __init__(self, beliefs):
        self.beliefs, self.names = beliefs, tuple(beliefs)

    def find(self, document, stage=None):
        def quote(text, confidence):
            start = document.text.index(text)
            return Quote(document, start, start + len(text), confidence)

        return {
            name: verdict(name, [quote(*item) for item in texts.items()], presence)
            for name, (presence, texts) in self.beliefs.items()
        }


def passages(call):
    """The numbered passages of a cascade's request, by their text."""
    return {text: int(n) for n, text in re.findall(r"^\[(\d+)\] (.*)", call.prompt, re.MULTILINE)}


def asked(call):
    return re.findall(r"^## (.*)", call.prompt, re.MULTILINE)


def write_labels(path, name, accepted=(), rejected=()):
    text = " ".join(["An unlabelled secret.", *accepted, *rejected])
    question = {"id": f"other__{name}", "question": name}
    for key, texts in (("answers", accepted), ("plausible_answers", rejected)):
        question[key] = [{"text": t, "answer_start": text.index(t)} for t in texts]
    paragraph = {"context": text, "qas": [question]}
    path.write_text(json.dumps({"data": [{"title": "other", "paragraphs": [paragraph]}]}))
    return path
