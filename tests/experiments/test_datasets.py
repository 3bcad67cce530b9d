import json
import lzma

import pytest

from clauselab.errors import ClauselabError, UsageError
from clauselab.experiments.datasets import CUAD_TEST_NUMBERS, load_dataset
from tests.support.phases import EXAMPLES, LABELS

TEXT = "Café 𝔄 pays. Ohio law governs."
LAW = {"text": "Ohio law governs.", "answer_start": 13}


def paragraph(*answers, context=TEXT, **question):
    question = question or {"question": "Governing Law"}
    return {"context": context, "qas": [{**question, "answers": list(answers)}]}


def labels(*paragraphs):
    return {"data": [{"title": "acme", "paragraphs": list(paragraphs)}]}


@pytest.fixture
def load(tmp_path):
    def load(content, name="labels.json"):
        encoded = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / name).write_bytes(encoded)
        return load_dataset(tmp_path / name)

    return load


def gold(dataset):
    [contract] = dataset.contracts
    return {name: [(s.start, s.text) for s in spans] for name, spans in contract.gold.items()}


@pytest.mark.parametrize(
    "question",
    [
        {"id": "acme__v2__Governing Law", "question": "Highlight the parts…"},
        {"id": "acme__Governing Law_0", "question": "Highlight the parts…"},
        {"id": 7, "question": " governing  LAW "},
    ],
)
def test_the_clause_is_named_by_the_id_or_else_the_question(load, question):
    assert gold(load(labels(paragraph(LAW, **question)))) == {"Governing Law": [(13, LAW["text"])]}


def test_no_answer_is_absent_and_no_question_is_unlabelled(load):
    assert gold(load(labels(paragraph(question="Pets")))) == {"Pets": []}


def test_a_plausible_answer_is_a_rejected_passage(load):
    asked = paragraph(question="Insurance", plausible_answers=[LAW | {"answer_start": 13.0}])
    [contract] = load(labels(asked)).contracts
    assert contract.gold == {"Insurance": ()}
    assert [span.text for span in contract.rejected["Insurance"]] == [LAW["text"]]


def test_paragraphs_become_one_text(load):
    starts = gold(load(labels(paragraph(LAW), paragraph(LAW))))["Governing Law"]
    assert starts == [(13, LAW["text"]), (len(TEXT) + 2 + 13, LAW["text"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(load, encoding):
    text = json.dumps(labels(paragraph(LAW)), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert gold(load(text.encode(encoding))) == {"Governing Law": [(13, LAW["text"])]}


def test_the_hash_is_of_the_unpacked_file(load):
    assert load(lzma.compress(LABELS.read_bytes()), "labels.json.xz").digest == EXAMPLES.digest


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        ([], "not in SQuAD format"),
        ({"data": []}, "not in SQuAD format"),
        ({"data": [{"title": "acme"}]}, "contract 1: 'paragraphs' is missing"),
        ({"data": ["acme"]}, "contract 1: it is not laid out as SQuAD"),
        (labels(paragraph(context=None)), "contract 1: it is not laid out as SQuAD"),
        (labels(paragraph(context=" ")), "its text is empty"),
        (labels(paragraph(question=" ")), "names no clause"),
        (labels(paragraph(LAW | {"answer_start": 14})), "not the text at answer_start 14"),
        (labels(paragraph(LAW | {"answer_start": -17})), "-17, which is not an offset"),
        (labels(paragraph(LAW | {"answer_start": 10**30})), "not the text at answer_start"),
        (labels(paragraph(LAW | {"answer_start": "n/a"})), "'n/a', which is not an offset"),
        (labels(paragraph(LAW | {"text": ""})), "not the text at answer_start 13"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_names_its_fault(load, content, cause):
    with pytest.raises(ClauselabError, match=cause):
        load(content)


def test_a_file_that_is_missing_or_cut_short(load, tmp_path):
    with pytest.raises(ClauselabError, match="No such file"):
        load_dataset(tmp_path / "nothing.json")
    with pytest.raises(ClauselabError, match="not a whole xz file"):
        load(lzma.compress(LABELS.read_bytes())[:-50], "labels.json.xz")


def test_contracts_are_numbered_from_one():
    assert EXAMPLES.numbered(1) is EXAMPLES.contracts[0]
    for number in (0, -1, 4):
        with pytest.raises(UsageError, match="from 1 to 3"):
            EXAMPLES.numbered(number)


def test_cuad_is_what_its_paper_says(cuad_path):
    cuad = load_dataset(cuad_path)
    assert cuad.is_cuad
    assert [len(cuad.split(split)) for split in ("train", "test", "all")] == [408, 102, 510]
    assert cuad.names == EXAMPLES.names
    assert sum(len(spans) for c in cuad.contracts for spans in c.gold.values()) == 13_823
    assert set(json.loads(cuad_path.with_name("test_positions.json").read_text())) == (
        CUAD_TEST_NUMBERS
    )
