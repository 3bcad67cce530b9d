"""A contract gives the same answers as Word, PDF, HTML and a scan, or says that it is in doubt.

For a longer search: `CLAUSELAB_SEEDS=50 pytest tests/documents/test_round_trip.py`.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest

import clauselab
from tests.support.generated import FEATURES, generate

SEEDS = range(int(os.environ.get("CLAUSELAB_SEEDS", "10")))
FORMATS = ("docx", "pdf", "html", "scan.pdf")
FEWEST_RIGHT = {"docx": 0.95, "pdf": 0.9, "html": 0.9, "scan.pdf": 0.7}
SCAN_DPI = 200

pytestmark = pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("tesseract")),
    reason="needs LibreOffice and Tesseract",
)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """By file name, such as "3.scan.pdf"."""
    folder, profile = map(tmp_path_factory.mktemp, ("contracts", "profile"))
    office = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    originals = [folder / f"{seed}.docx" for seed in SEEDS]
    # LibreOffice writes deleted words into HTML as ordinary text, so that is made without them.
    for format, without in (("html", "tracked changes"), ("pdf", None)):
        for seed, path in zip(SEEDS, originals, strict=True):
            path.write_bytes(generate(seed, without).word)
        command = [*office, "--convert-to", format, "--outdir", folder, *originals]
        subprocess.run(command, check=True, capture_output=True, timeout=60 + 5 * len(SEEDS))
    for seed in SEEDS:
        scan(folder / f"{seed}.pdf", folder / f"{seed}.scan.pdf")
    names = [f"{seed}.{format}" for seed in SEEDS for format in FORMATS]
    found = clauselab.extract([folder / name for name in names], fast=True)
    return {Path(result.source).name: result for result in found}


def scan(source, target):
    with pypdfium2.PdfDocument(source) as pdf:
        first, *rest = (page.render(SCAN_DPI / 72, grayscale=True).to_pil() for page in pdf)
        first.save(target, save_all=True, append_images=rest, resolution=SCAN_DPI, quality=90)


def is_right(verdict, expected):
    value = verdict.answer and verdict.answer.value
    return (set(value) if isinstance(value, tuple) else value) == expected


def is_flagged(verdict):
    return bool(verdict.answer.flags) if verdict.answer else verdict.status == "unknown"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_answer_differs_without_a_flag(results, seed, format):
    contract, result = generate(seed), results[f"{seed}.{format}"]
    assert result.error is None
    silent = {
        name: (verdict.answer.text if verdict.answer else verdict.status.value, expected)
        for name, expected in contract.answers.items()
        if not is_right(verdict := result.clauses[name], expected) and not is_flagged(verdict)
    }
    assert not silent, f"{silent} with {contract.features}"


@pytest.mark.parametrize("format", FORMATS)
def test_most_answers_are_right(results, format):
    right = [
        is_right(results[f"{seed}.{format}"].clauses[name], expected)
        for seed in SEEDS
        for name, expected in generate(seed).answers.items()
    ]
    assert sum(right) / len(right) >= FEWEST_RIGHT[format]


@pytest.mark.parametrize("feature", FEATURES)
def test_the_seeds_switch_each_feature_on_and_off(feature):
    assert {feature in generate(seed).features for seed in SEEDS} == {True, False}
