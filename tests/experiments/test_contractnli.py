import json

import numpy as np
import pytest

from clauselab.errors import ClauselabError
from clauselab.experiments.scoring.contractnli import (
    POINTS,
    evaluate,
    label_scores,
    read_ndas,
)
from tests.support.command import clauselab

SENTENCES = [
    "The parties met in Leeds.",
    "The Recipient shall not reverse engineer, decompile or disassemble any software.",
]


def write(path, annotations):
    text = " ".join(SENTENCES)
    spans = [[0, len(SENTENCES[0])], [len(SENTENCES[0]) + 1, len(text)]]
    documents = [
        {"id": 7, "text": text, "spans": spans, "annotation_sets": [{"annotations": annotations}]},
        {"id": 8, "text": "", "spans": []},
    ]
    path.write_text(json.dumps({"documents": documents}), encoding="utf-16")
    return path


def test_the_command_scores_what_is_labelled_and_predicts_everything(tmp_path):
    labels = {
        "nda-11": {"choice": "Entailment", "spans": [1]},
        "nda-18": {"choice": "Contradiction", "spans": []},
    }
    done = clauselab("eval", "contractnli", write(tmp_path / "a.json", labels), "--format", "json")
    results = json.loads(done.stdout)
    assert (results["accuracy"], results["contradiction_f1"], results["evidence_map"]) == (
        0.5,
        0,
        1,
    )
    assert results["predictions"]["7"]["nda-11"] == "Entailment"
    assert results["predictions"]["8"] == dict.fromkeys(POINTS, "NotMentioned")


def test_f1_is_a_mean_over_the_points_that_have_the_label():
    gold, given = np.array([[1, 0], [1, 0], [2, 2]]), np.array([[1, 1], [2, 0], [1, 2]])
    assert label_scores(gold, given) == {
        "accuracy": 0.5,
        "contradiction_f1": 0.5,
        "entailment_f1": 0.6667,
    }


@pytest.mark.parametrize("content", ["[]", "{", '{"documents": [{"id": 1}]}', '{"documents": []}'])
def test_another_format_is_refused(tmp_path, content):
    (tmp_path / "a.json").write_text(content)
    with pytest.raises(ClauselabError, match=r"a\.json"):
        read_ndas(tmp_path / "a.json")


def test_the_shipped_model_meets_its_target_on_unseen_ndas(shared):
    assert evaluate(read_ndas(shared / "contractnli/dev.json.xz"))["accuracy"] >= 0.83
