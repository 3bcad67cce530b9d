"""A tiny BERT with random weights, made here: nothing is downloaded."""

import json
import random
from itertools import pairwise
from pathlib import Path

import pandas as pd
import pytest

from clauselab.documents.document import Document
from clauselab.errors import ClauselabError
from clauselab.experiments.benchmark.model_card import read_card
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.benchmark.testset import choose_test_set, training_set
from clauselab.experiments.benchmark.windows import cut, examples
from clauselab.experiments.datasets import load_dataset

FILLER = ["the", "party", "shall", "goods", "notice", "pay"]
CLAUSES = {"Insurance": "insure insure", "Audit Rights": "audit audit"}
TINY = (
    *("--data", "own.json", "--train-data", "own.json", "--base-model", "tiny"),
    *("--window-tokens", "16", "--window-overlap", "4", "--learning-rate", "1e-3"),
    *("--epochs", "15", "--dropout", "0.05", "--arm", "transformer"),
)


@pytest.fixture
def dataset():
    draw, entries = random.Random(0), []
    for number in range(60):
        present = {name: words for name, words in CLAUSES.items() if draw.random() < 0.5}
        parts = [*draw.choices(FILLER, k=60), *present.values()]
        text = " ".join(draw.sample(parts, len(parts)))
        questions = [
            {
                "question": name,
                "answers": [{"text": words, "answer_start": text.find(words)}] * (name in present),
            }
            for name, words in CLAUSES.items()
        ]
        entries.append({"title": str(number), "paragraphs": [{"context": text, "qas": questions}]})
    Path("own.json").write_text(json.dumps({"data": entries}))
    return load_dataset(Path("own.json"))


@pytest.fixture
def tokenizer():
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "insure", "audit", *FILLER]
    return transformers.BertTokenizer(vocab={word: n for n, word in enumerate(words)})


def test_one_file_is_split_so_that_no_test_contract_is_trained_on(dataset):
    settings = BenchmarkSettings(data="own.json", train_data="own.json", max_samples=2)
    test_set = choose_test_set(dataset, settings)
    *_, training = training_set(test_set, settings)
    assert (len(test_set.contracts), len(test_set.held_out), len(training)) == (2, 12, 48)
    assert {c.number for c in training}.isdisjoint(c.number for c in test_set.held_out)


@pytest.mark.slow
def test_windows_cover_the_text_and_overlap(tokenizer):
    document = Document(" ".join(FILLER * 500))
    windows = cut(document, tokenizer, 512, 128)
    assert (windows[0].span.start, windows[-1].span.end) == (0, len(document.text))
    assert all(len(a.ids) == 512 and a.ids[-129:-1] == b.ids[1:129] for a, b in pairwise(windows))


@pytest.mark.slow
def test_a_tokenizer_that_drops_windows_is_caught(tokenizer):
    class Forgetful:
        tokenize = staticmethod(tokenizer.tokenize)

        def __call__(self, text, **options):
            return {key: rows[:2] for key, rows in tokenizer(text, **options).items()}

    with pytest.raises(ClauselabError, match="out of its windows"):
        cut(Document(" ".join(FILLER * 500)), Forgetful(), 512, 128)


@pytest.mark.slow
def test_every_positive_is_kept_with_as_many_seeded_negatives(dataset, tokenizer):
    rows, again, other = (
        examples(dataset.contracts, list(CLAUSES), tokenizer, 16, 4, seed) for seed in (0, 0, 1)
    )
    assert all(row["labels"] == [word in row["input_ids"] for word in (5, 6)] for row in rows)
    assert 2 * sum(any(row["labels"]) for row in rows) == len(rows)
    assert rows == again != other


@pytest.mark.slow
def test_it_trains_resumes_saves_reloads_and_predicts(benchmark, dataset, tokenizer, monkeypatch):
    from transformers import BertConfig, BertModel, set_seed

    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 4}
    set_seed(0)
    config = BertConfig(vocab_size=len(tokenizer), intermediate_size=64, **sizes)
    BertModel(config).save_pretrained("tiny")
    tokenizer.save_pretrained("tiny")

    def interrupt(line):
        if line.startswith("step 100 "):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("clauselab.experiments.benchmark.run.say", interrupt)
        assert benchmark("--train-only", *TINY).status == 130
    assert "its training is unfinished" in benchmark("--evaluate-only", *TINY).err
    kept = {path.suffix for path in Path("model").rglob("*") if path.is_file()}
    assert kept == {".json", ".safetensors"}

    resumed = benchmark("--train-only", *TINY)
    assert resumed.status == 0
    assert "Resuming at step 50" in resumed.err
    assert "to go" in resumed.err
    benchmark("--train-only", *TINY, "--model-dir", "unbroken")
    weights = {Path(folder, "model.safetensors").read_bytes() for folder in ("model", "unbroken")}
    assert len(weights) == 1
    assert read_card(Path("model")).validation["window_f1"] > 0.9
    assert {path.suffix for path in Path("model").iterdir()} == {".json", ".safetensors"}

    assert "already trained" in benchmark(*TINY).err
    assert pd.read_csv("out/comparison_metrics.csv")["f1"].min() > 0.9
    assert "other settings (epochs)" in benchmark(*TINY, "--epochs", "1").err
    assert "trained on 48 of the test" in benchmark("--evaluate-only", *TINY[:2], *TINY[-2:]).err


@pytest.mark.slow
def test_a_folder_of_other_files_is_left_alone(benchmark, dataset, tokenizer):
    Path("model").mkdir()
    Path("model/config.json").write_text("mine")
    assert "holds other files" in benchmark("--train-only", *TINY).err
    assert Path("model/config.json").read_text() == "mine"
