import lightgbm
import numpy as np
import pytest

from clauselab.experiments.datasets import load_dataset
from clauselab.experiments.out_of_fold import held_out_model, save_out_of_fold
from clauselab.experiments.training.folds import cross_fit
from clauselab.experiments.training.saved_logits import load_logits, save_logits
from clauselab.experiments.training.stages import Training
from clauselab.experiments.training.trees import to_onnx
from clauselab.extraction.model.rereading import UNREAD
from clauselab.extraction.model.weights import save_weights, write_manifest
from clauselab.extraction.recipe import Stage
from tests.support.phases import LICENCE


@pytest.fixture(scope="module")
def cuad(cuad_path):
    return load_dataset(cuad_path)


@pytest.fixture(scope="module")
def training(cuad):
    short = [contract for contract in cuad.split("train") if len(contract.document.text) < 20_000]
    return Training(short[:48], cuad.names[:8], lambda step: None)


def no_opinions(doubtful):
    return [np.full((len(sentences), 5), UNREAD) for sentences in doubtful]


def test_no_row_is_predicted_by_a_model_that_saw_its_fold():
    folds = np.array([2, 0, 1, 0, 2, 1])
    _, seen = cross_fit(
        folds, lambda rows: folds[rows], lambda saw, rows: np.isin(folds[rows], saw) + folds[rows]
    )
    assert seen.tolist() == folds.tolist()


def test_trees_give_the_same_answers_in_onnx():
    rows = np.random.default_rng(0).random((400, 3), np.float32)
    data = lightgbm.Dataset(rows, rows[:, 0] + rows[:, 2] > 1)
    booster = lightgbm.train({"objective": "binary", "verbosity": -1, "num_threads": 1}, data, 10)
    assert to_onnx(booster).run(rows)[:, 0] == pytest.approx(booster.predict(rows), abs=1e-5)


def test_a_small_model_trains_saves_loads_and_finds(training, tmp_path):
    documents = [contract.document for contract in training.contracts]
    save_weights(training.fit(no_opinions), tmp_path)
    save_out_of_fold(tmp_path, documents, training.out_of_fold)
    write_manifest(tmp_path, training.names)

    model = held_out_model(tmp_path)
    [gold] = LICENCE.gold["Governing Law"]
    assert model.find(LICENCE.document, Stage.BOUNDARIES)["Governing Law"].spans[0].overlaps(gold)
    saved = [clause.presence for clause in model.find(documents[5]).values()]
    assert saved == pytest.approx(training.out_of_fold[Stage.ENCODER][5].presence, abs=1e-3)


def test_saved_opinions_follow_their_sentences(training, tmp_path):
    scored_texts = training.scored_texts[:1]
    save_logits(tmp_path, scored_texts, [np.array([0, 2])], [np.float32([[1.5], [-3]])])
    [loaded] = load_logits(tmp_path, scored_texts, [np.array([1, 2])])
    assert loaded.tolist() == [[UNREAD], [-3]]


def test_the_shipped_model_trained_on_the_training_split_alone(cuad):
    model = held_out_model()
    seen = tuple(contract for contract in cuad.contracts if model.trained_on(contract.document))
    assert seen == cuad.split("train")
