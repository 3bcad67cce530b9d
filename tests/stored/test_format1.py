"""What users stored at format version 1 opens whole. The samples were written at commit aae3288.

Never write a sample again to make a test pass: add a migration.
"""

import json
import lzma
import shutil
import tarfile
from pathlib import Path

import pytest

import clauselab
from clauselab.clauses.catalogue import full_catalogue
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.runs.log import read_log, write_log
from clauselab.experiments.runs.report import results_data
from clauselab.extraction.model.weights import SHIPPED, read_manifest, write_manifest
from clauselab.reviews.playbooks import check_playbook
from tests.support.reviews import CONTRACTS, VENDOR, flags, judgement
from tests.web.support import serving

SAMPLES = Path(__file__).with_name("format1")


def unpack(name, folder):
    with tarfile.open(SAMPLES / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / name


def as_far_as(saved, record):
    """A record without the keys that later releases have added."""
    if isinstance(saved, dict):
        return {key: as_far_as(value, record[key]) for key, value in saved.items()}
    if isinstance(saved, list):
        return [as_far_as(*pair) for pair in zip(saved, record, strict=True)]
    return record


@pytest.mark.parametrize("kind", ["Review", "Comparison"])
def test_a_saved_record(kind):
    saved = json.loads((SAMPLES / f"{kind.lower()}.json").read_bytes())
    opened = getattr(clauselab, kind).from_record(saved)
    assert as_far_as(saved, opened.to_record()) == saved


@pytest.mark.parametrize("name", ["one-clause", "all-clauses"])
def test_a_run_log(name, tmp_path):
    log = read_log(SAMPLES / f"{name}.jsonl")
    assert read_log(write_log(log, tmp_path)) == log
    scores = results_data(log, open_dataset(SAMPLES / "labels.json"))
    assert scores["contracts"] == len(log.samples) > 0
    assert log.header.figures.items() <= scores["overall"].items()


def test_a_clause_type_file():
    own = [clause for clause in full_catalogue([SAMPLES / "clause-types.toml"]) if clause.examples]
    assert [(c.name, len(c.examples)) for c in own] == [("Publicity", 3), ("Entire Agreement", 3)]


def test_a_playbook(tmp_path):
    folder = unpack("playbook", tmp_path)
    assert check_playbook(folder) == []
    [review] = clauselab.review(VENDOR, playbook=folder)
    saved = clauselab.Review.from_record(json.loads((SAMPLES / "review.json").read_bytes()))
    assert flags(review) == flags(saved)
    assert "within 45 days of each invoice" in judgement(review, "payment-period").wording[-1]


def test_a_trained_model(tmp_path):
    """The sample leaves out the files that `train --labels` copies from the shipped model, and the
    words whose weights are zero. Its digest shows that those files are still the same."""
    folder = shutil.copytree(SAMPLES / "model", tmp_path / "model")
    for name in ("arrays.npz", "encoder.onnx", "tokenizer.json", "out_of_fold.npz"):
        shutil.copy(SHIPPED / name, folder)
    manifest = read_manifest(folder)
    write_manifest(folder, manifest.names, manifest.learned)
    assert read_manifest(folder) == manifest

    [result] = clauselab.extract(CONTRACTS / "catering-agreement.txt", weights=folder)
    saved = json.loads((SAMPLES / "model-result.jsonl").read_bytes())["clauses"]
    for name in manifest.learned:
        clause = result.clauses[name]
        assert clause.status == saved[name]["status"]
        assert {span.text for span in clause.spans} == {s["text"] for s in saved[name]["spans"]}


def test_a_workbench_with_its_corrections(tmp_path):
    unpack("workbench", tmp_path).rename(tmp_path / "home")
    saved = json.loads(lzma.decompress((SAMPLES / "workbench-downloads.json.xz").read_bytes()))
    with serving(tmp_path) as web:
        for job, download in saved.items():
            assert as_far_as(download, web.get(f"{job}/downloads/json").json()) == download
            assert web.http.get(f"/jobs/{job}", follow_redirects=True).status_code == 200
