import numpy as np
import pytest

from clauselab.extraction.model.encoder import Encoder


@pytest.mark.slow
def test_the_encoder_learns_resumes_and_runs_in_onnx(tmp_path):
    pytest.importorskip("torch")
    from clauselab.experiments.training import encoder, tuning

    passages = ["Seller shall carry insurance.", "Buyer may inspect the books."] * 64
    labels = np.array([[True], [False]] * 64)
    sentences = encoder.Sentences(passages, labels, np.zeros(128, np.float32))
    tokenizer, reports = encoder.load_tokenizer(), []
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    for _ in range(2):
        network, rows = encoder.Network(1), np.ones(128, bool)
        encoder.fine_tune(network, tokenizer, sentences, rows, 3, tmp_path / "all", reports.append)
    assert len(reports) == 3

    tuning.export(network, tmp_path / "encoder.onnx")
    yes, no = Encoder(tmp_path / "encoder.onnx", tmp_path / "tokenizer.json").score(passages[:2])
    assert yes > 0 > no
