"""The accuracy of clause types, values and questions outside the phases, and of the labels.

    python benchmarks/question_accuracy.py [CORPUS_FOLDER]

It rewrites the tables of docs/clause-types.md, docs/ask.md and docs/statements.md.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from timing import publish

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.clauses.clause import Status
from clauselab.clauses.statements import statements
from clauselab.cli.shell import run
from clauselab.documents.document import Document
from clauselab.experiments import labelled
from clauselab.experiments.corpus import measuring_set
from clauselab.experiments.markdown import figure
from clauselab.experiments.questions.contracts import (
    TaggedContract,
    corpus_folder,
    tagged_contracts,
)
from clauselab.experiments.scoring import contractnli
from clauselab.experiments.scoring.clause_types import TypeScore, score_types
from clauselab.experiments.scoring.example_types import read_by_rules
from clauselab.extraction.questions.api import contract_settings
from clauselab.extraction.questions.pipeline import answerer_of
from clauselab.extraction.questions.question import Form
from clauselab.extraction.questions.result import QuestionAnswer, Says
from clauselab.extraction.questions.understanding import understand
from clauselab.extraction.settings import Settings
from clauselab.extraction.statements.clause_types import find_type
from clauselab.extraction.statements.model import statement_model

LEDGAR = {
    "Amendments": ("Amendments", "Modifications"),
    "Assignment": ("Assignments",),
    "Authority": ("Authority", "Authorizations", "Powers"),
    "Confidentiality": ("Confidentiality",),
    "Counterparts": ("Counterparts",),
    "Entire Agreement": ("Entire Agreements", "Integration"),
    "Equitable Relief": ("Specific Performance",),
    "Governing Law": ("Governing Laws", "Applicable Laws"),
    "Indemnification": ("Indemnifications", "Indemnity"),
    "Jurisdiction and Venue": ("Venues", "Submission To Jurisdiction", "Consent To Jurisdiction"),
    "Jury Trial Waiver": ("Waiver Of Jury Trials",),
    "Notices": ("Notices",),
    "Salary": ("Base Salary",),
    "Severability": ("Severability",),
    "Successors and Assigns": ("Successors", "Binding Effects"),
    "Survival": ("Survival",),
    "Waiver": ("Waivers", "No Waivers"),
}
"""Our types that LEDGAR has too, with its labels for each."""
GDPR = {
    "R10": "Must the processor get our consent to new sub-processors, or let us object?",
    "R12": "Does the processor act only on our instructions?",
    "R15": "Are the processor's staff bound to confidentiality?",
    "R16": "Must the processor keep security measures?",
    "R23": "Must the processor return or delete our data at the end?",
    "R26": "May we audit the processor?",
    "R27": "Must sub-processors be bound to the same terms?",
}


def ask(document: Document, texts: Sequence[str]) -> list[QuestionAnswer]:
    answerer = answerer_of(document, contract_settings())
    return [answerer.answer(answerer.understand(text)) for text in texts]


def share(outcomes: Sequence[bool]) -> tuple[int, str]:
    return len(outcomes), figure(sum(outcomes) / len(outcomes))


def cells(score: TypeScore) -> tuple[object, ...]:
    return score.present, *map(figure, (score.precision, score.recall, score.f1))


def publish_types(contracts: Sequence[TaggedContract], **about: object) -> None:
    online = [each for each in contracts if each.kind in ("saas_terms", "dpa")]
    scores, fast = (score_types(online, Settings.choose(fast=fast)) for fast in (False, True))
    own = [name for name in scores if name not in cuad_catalogue()]
    totals = {
        f"The {len(own)} types beyond CUAD's": [scores[name] for name in own],
        "… with `--fast`": [fast[name] for name in own],
        f"The {len(scores) - len(own)} of CUAD's that were labelled too": [
            score for name, score in scores.items() if name not in own
        ],
    }
    header = "Present", "Precision", "Recall", "F1"
    rows = [(name, *cells(TypeScore.total(each))) for name, each in totals.items()]
    publish("types_online", (f"{len(online)} online terms", *header), rows, **about)
    by_type = [(name, *cells(scores[name])) for name in sorted(own)]
    publish("types_each", ("Type", *header), by_type, **about)


def understanding() -> Iterator[tuple[object, ...]]:
    outcomes = Counter[tuple[bool, str]]()
    for wording in labelled.wordings("test"):
        question, is_known = (
            understand(wording.text, statement_model()),
            wording.statement in statements(),
        )
        form = Form.REVERSED if question.is_reversed else question.form
        if not question.statement:
            outcomes[is_known, "open"] += 1
        else:
            is_right = (question.statement.id, form) == (wording.statement, wording.form)
            outcomes[is_known, "right" if is_right else "wrong"] += 1
    for is_known, name in ((True, "In the catalogue"), (False, "On held-out topics")):
        yield name, *(outcomes[is_known, outcome] for outcome in ("right", "open", "wrong"))


def values(contracts: Sequence[TaggedContract]) -> Iterator[tuple[object, ...]]:
    """Where the labelled passages give one value, asked for it in words never trained on."""
    wordings = {w.statement: w.text for w in labelled.wordings("test") if w.form == Form.VALUE}
    outcomes = Counter[str]()
    for contract in contracts:
        gold = [each for each in labelled.records("values/test") if each["id"] == contract.title]
        answers = ask(contract.document, [wordings[each["statement"]] for each in gold])
        for each, given in zip(gold, answers, strict=True):
            if given.answer is not Says.YES or not given.value:
                outcomes["none"] += 1
            else:
                outcomes["right" if given.value in each["values"] else "wrong"] += 1
    yield outcomes.total(), *(outcomes[outcome] for outcome in ("right", "wrong", "none"))


def by_people(folder: Path) -> Iterator[tuple[object, ...]]:
    ours = {label: name for name, labels in LEDGAR.items() for label in labels}
    found, first = [], []
    for clause in (each for each in measuring_set(folder, "ledgar") if each["label"] in ours):
        reading = read_by_rules(Document(clause["text"]), statement_model())
        verdicts = {name: find_type(reading, name) for name in LEDGAR}
        found.append(verdicts[ours[clause["label"]]].status is Status.FOUND)
        best = max(verdicts, key=lambda name: verdicts[name].presence or 0)
        first.append(best == ours[clause["label"]])
    yield f"LEDGAR, {len(LEDGAR)} types: a clause's own type is found", *share(found)
    yield "… and is the likeliest of them", *share(first)

    right = []
    for each in measuring_set(folder, "contract-qa"):
        [given] = ask(Document(each["contract"]), [each["question"]])
        wanted = (Says.YES,) if each["answer"] == "True" else (Says.NO, Says.SILENT)
        right.append(given.answer in wanted)
    yield "LegalBench's contract questions: right", *share(right)

    agreed, quoted = [], []
    for dpa in measuring_set(folder, "dpa"):
        document = Document("\n\n".join(each["text"] for each in dpa["sentences"]))
        for label, given in zip(GDPR, ask(document, list(GDPR.values())), strict=True):
            gold = [each["text"] for each in dpa["sentences"] if label in each["labels"]]
            agreed.append(given.answer in ((Says.YES,) if gold else (Says.NO, Says.SILENT)))
            if gold and given.answer is Says.YES:
                quoted.append(any(q.text in text for q in given.spans for text in gold))
    yield f"DPAs, {len(GDPR)} GDPR requirements: right", *share(agreed)
    yield "… and a right yes quotes a labelled sentence", *share(quoted)


def publish_contractnli(folder: Path, **about: object) -> None:
    scores = contractnli.evaluate(contractnli.read_ndas(folder / "contractnli" / "dev.json.xz"))
    keys = ("accuracy", "contradiction_f1", "entailment_f1", "evidence_map")
    header = ("Accuracy", "Contradiction F1", "Entailment F1", "Evidence mAP")
    publish("contractnli", header, [[figure(scores[key]) for key in keys]], **about)


def agreement() -> Iterator[tuple[object, ...]]:
    def place(record: labelled.Record) -> tuple[object, ...]:
        return record["set"], record["id"], record["start"], record["end"]

    parts = {
        part: list(labelled.records(f"{part}/*")) for part in ("train", "dev", "test", "second")
    }
    first = {place(each): labelled.tags_of(each) for each in parts["train"] + parts["test"]}
    pairs = [(first[place(each)], labelled.tags_of(each)) for each in parts["second"]]
    f1 = 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)
    yield *(f"{len(records):,}" for records in parts.values()), figure(f1)


def main() -> None:
    folder = corpus_folder(Path(sys.argv[1]) if sys.argv[1:] else None)
    contracts, about = tagged_contracts(folder, "test"), {"weights": statement_model().digest}
    header = "Training passages", "Development", "Test", "Labelled twice", "F1 between the two"
    publish("label_agreement", header, agreement())
    publish_types(contracts, **about)
    header = "Test wordings", "Read rightly", "Taken as open", "Read wrongly"
    publish("ask_understanding", header, understanding(), **about)
    publish("ask_values", ("Values", "Right", "Wrong", "None given"), values(contracts), **about)
    publish("ask_by_people", ("Labelled by people", "Cases", "Share"), by_people(folder), **about)
    publish_contractnli(folder, **about)


if __name__ == "__main__":
    run(main)
