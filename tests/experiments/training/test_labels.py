"""`clauselab train --labels`, as a user runs it."""

import json

import pytest

from clauselab.experiments.datasets import load_dataset
from clauselab.experiments.out_of_fold import held_out_model
from tests.support.command import clauselab, records
from tests.support.phases import CATERING

ALLERGENS = [
    "Caterer shall label every dish that contains nuts, gluten or another allergen.",
    "Supplier shall label each dish that contains an allergen, including nuts and gluten.",
    "Vendor must clearly label any dish which contains nuts or any other allergen.",
]
TEXT = CATERING.document.text
PERMITS = "Caterer shall hold every permit that the law requires for its work."


def with_clause(sentence):
    return TEXT.replace("7. Entire", f"7. Menus. {sentence}\n\n8. Entire")


def write_labels(path, *contracts):
    data = []
    for number, (text, labels) in enumerate(contracts):
        qas = [
            {
                "question": name,
                "answers": [{"text": a, "answer_start": text.index(a)} for a in said],
            }
            for name, said in labels.items()
        ]
        data.append({"title": str(number), "paragraphs": [{"context": text, "qas": qas}]})
    path.write_text(json.dumps({"data": data}))
    return path


def test_labels_add_a_type_and_correct_known_ones(tmp_path):
    corrections = {"anti-assignment": [], "confidentiality": [PERMITS]}
    labels = write_labels(
        tmp_path / "labels.json",
        (with_clause(ALLERGENS[0]), {"Allergens": ALLERGENS[:1], **corrections}),
        (with_clause(ALLERGENS[1]), {"Allergens": ALLERGENS[1:2]}),
    )
    trained = clauselab("train", "--labels", labels, "--output", tmp_path / "model")
    assert trained.returncode == 0, trained.stderr

    files = [tmp_path / "with.txt", tmp_path / "without.txt"]
    files[0].write_text(with_clause(ALLERGENS[2]))
    files[1].write_text(TEXT)
    ran = clauselab("extract", *files, "--weights", tmp_path / "model", "--format", "jsonl")
    unseen, plain = (record["clauses"] for record in records(ran.stdout))
    assert [span["text"] for span in unseen["Allergens"]["spans"]] == ALLERGENS[2:]
    assert plain["Allergens"]["status"] == plain["Anti-Assignment"]["status"] == "absent"
    assert plain["Confidentiality"]["spans"][0]["text"] == PERMITS
    assert plain["Insurance"]["status"] == "found"


@pytest.mark.parametrize(
    ("labels", "message"),
    [({"Allergens": []}, "no contract has an answer"), ({}, "no clause type")],
)
def test_labels_that_teach_nothing_are_refused(tmp_path, labels, message):
    path = write_labels(tmp_path / "labels.json", (TEXT, labels))
    ran = clauselab("train", "--labels", path, "--output", tmp_path / "model")
    assert ran.returncode and message in ran.stderr
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_of_other_files_is_never_replaced(tmp_path):
    path = write_labels(tmp_path / "labels.json", (TEXT, {"Insurance": []}))
    ran = clauselab("train", "--labels", path, "--output", tmp_path)
    assert (ran.returncode, path.exists()) == (2, True)
    assert "something other than a model" in ran.stderr


def test_a_users_model_answers_for_a_contract_that_its_base_trained_on(tmp_path, cuad_path):
    document = load_dataset(cuad_path).split("train")[0].document
    sentence = max(document.sentences, key=len)
    labels = write_labels(tmp_path / "labels.json", (document.text, {"Longest": [sentence.text]}))
    assert clauselab("train", "--labels", labels, "--output", tmp_path / "model").returncode == 0

    found = held_out_model(tmp_path / "model").find(document)
    assert found["Longest"].spans[0].contains(sentence)
    assert found["Insurance"] == held_out_model().find(document)["Insurance"]
