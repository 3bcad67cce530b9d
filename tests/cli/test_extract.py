import os
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import clauselab as library
from clauselab.clauses.answer import ANSWERED
from clauselab.clauses.catalogue import full_catalogue
from clauselab.documents.readers.contents import LOGO
from tests.support.command import CLAUSELAB, CONTRACT, clauselab, records, write_contract
from tests.support.docx import docx, paragraph
from tests.support.llm_server import Answer, LLMServer
from tests.support.pdf import lines, pdf, picture
from tests.support.tasks import local_cluster

EXAMPLES = Path(__file__).parents[2] / "examples" / "contracts"
LAW = ("--clause", "governing law", "--fast")
OHIO = "This Agreement shall be governed by the laws of the State of Ohio."


def laws(output):
    found = {Path(r["source"]).name: r["clauses"].get("Governing Law") for r in records(output)}
    return {name: verdict and verdict["answer"] for name, verdict in found.items()}


@pytest.fixture
def room(tmp_path):
    """A data room with every kind of file, and the litter that gathers in one."""
    room = tmp_path / "room"
    write_contract(room / "a.TXT")
    write_contract(room / "old" / "deep" / "d.md", "Maine")
    (room / "b.Pdf").write_bytes(pdf(lines("SUPPLY AGREEMENT"), lines(f"2. Governing Law. {OHIO}")))
    (room / "c.docx").write_bytes(docx(paragraph(f"2. Governing Law. {OHIO}")))
    (room / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    (room / "~$c.docx").write_bytes(b"lock")
    (room / "logo.png").write_bytes(b"\x89PNG")
    (room / "old" / "loop").symlink_to(room)
    return room


def test_invisible_characters_change_nothing(tmp_path):
    clean = f"This Agreement is made on March 1, 2024 between Birch LLC and Tarn Ltd.\n\n{OHIO}\n"
    pasted = clean.replace("r", "r\xad").replace(" ", "\u200b ").replace("Ohio", "O\u200bhio")
    (tmp_path / "a.txt").write_text(pasted, encoding="utf-8")
    [result] = library.extract(tmp_path / "a.txt", fast=True)
    answers = [result.clauses[name].answer.text for name in ("Parties", "Agreement Date")]
    assert answers == ["Birch LLC; Tarn Ltd.", "2024-03-01"]
    law = result.clauses["Governing Law"]
    assert (result.text, law.answer.value) == (clean, "Ohio")
    assert law.spans[0].text == OHIO


def test_every_span_is_the_text_at_its_offsets(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(CONTRACT.format(law="Utah").replace("\n", "\r\n").encode("utf-16"))
    ran = clauselab("extract", path, "--format", "jsonl", "--candidates")
    [record], text = records(ran.stdout), clauselab("text", path).stdout
    assert (ran.returncode, ran.stderr) == (0, "")
    assert (record["source"], record["error"], record["warnings"]) == (str(path), None, [])
    assert list(record["clauses"]) == [clause.name for clause in full_catalogue()]
    law = record["clauses"]["Governing Law"]
    assert (law["status"], law["answer"], law["spans"][0]["section"]) == ("found", "Utah", "2")
    assert list(law["spans"][0]) == ["text", "start", "end", "confidence", "page", "section"]
    for verdict in record["clauses"].values():
        for span in verdict["spans"] + verdict["candidates"]:
            assert span["text"] == text[span["start"] : span["end"]]


def test_the_table_shows_the_answer_and_its_quote(tmp_path):
    table = clauselab("extract", write_contract(tmp_path / "a.txt"), *LAW, "--clause", "insurance")
    shown = " ".join(table.stdout.split())
    assert "Governing Law Utah § 2" in shown
    assert "governed by the laws of the State of Utah." in shown
    assert shown.endswith("Not found: Insurance")


def test_a_folder_goes_on_past_a_failure_and_lists_what_it_left_out(room):
    ran = clauselab("extract", "room", *LAW, "--format", "jsonl", "--jobs", 2, cwd=room.parent)
    expected = {"a.TXT": "Utah", "b.Pdf": "Ohio", "broken.pdf": None, "c.docx": "Ohio"}
    assert list(laws(ran.stdout).items()) == [*expected.items(), ("d.md", "Maine")]
    assert records(ran.stdout)[1]["clauses"]["Governing Law"]["spans"][0]["page"] == 2
    assert ran.returncode == 1
    assert ran.stderr.splitlines() == [
        f"skipped: room/logo.png: {LOGO}",
        "skipped: room/old/loop: the same as room",
        "error: room/broken.pdf: the file is damaged, or is not a PDF",
        "read 4 of 5 files",
    ]


def test_a_workbook_is_written_even_though_a_file_failed(room, tmp_path):
    output = tmp_path / "new" / "Answers.XLSX"
    assert clauselab("extract", room, *LAW, "--output", output, "--jobs", 1).returncode == 1
    rows = openpyxl.load_workbook(output)["Summary"].iter_rows(min_row=2, values_only=True)
    assert [row[1] for row in rows] == ["Utah", "Ohio", "unknown", "Ohio", "Maine"]
    assert os.listdir(output.parent) == [output.name]  # noqa: PTH208


def test_a_killed_run_resumes_and_gives_what_a_whole_run_would(tmp_path):
    room, saved = tmp_path / "room", tmp_path / "cache" / "checkpoints"
    for name in "ac":
        write_contract(room / f"{name}.txt")
    (room / "b.rtf").write_bytes(rb"{\rtf1 Hello}")
    # A stand-in for LibreOffice holds the run at the second file, and then fails.
    office = tmp_path / "soffice"
    office.write_text('#!/bin/sh\n[ -z "$HOLD" ] || exec sleep 60\nexit 1\n')
    office.chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    arguments = ["extract", room, "--fast", "--format", "jsonl", "--jobs", "1"]
    held = env | {"HOLD": "1"}
    with subprocess.Popen([CLAUSELAB, *arguments], stdout=subprocess.PIPE, env=held) as run:
        streamed = run.stdout.readline().decode()
        run.send_signal(signal.SIGKILL)
    [entry] = saved.iterdir()
    assert entry.stat().st_mode & 0o077 == 0
    entry.write_text(entry.read_text().replace("Utah", "Recalled"))
    resumed = clauselab(*arguments, env=env).stdout
    assert laws(resumed) == {"a.txt": "Recalled", "b.rtf": None, "c.txt": "Utah"}
    assert resumed.replace("Recalled", "Utah").startswith(streamed)
    assert not list(saved.iterdir())


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("extract gone.txt", 1, "gone.txt: no such file"),
        ("extract empty", 1, "found no PDF"),
        ("text empty.txt", 1, "empty.txt: the file is empty"),
        ("extract a.txt --clause Insurence", 2, "did you mean 'Insurance'"),
        ("extract . --output link.csv", 2, "is one of the inputs"),
        ("extract a.txt --output out.pdf", 2, "cannot tell a format"),
        ("extract a.txt --format csv --output out.xlsx", 2, "does not fit"),
        ("extract a.txt --output empty", 2, "is a folder"),
        ("extract a.txt --jobs 0", 2, "at least 1"),
        ("extract a.txt --weights empty", 1, "is not a model"),
        ("extract a.txt --agent", 2, "needs --model"),
    ],
)
def test_a_bad_call_gets_one_line_and_changes_nothing(tmp_path, arguments, status, message):
    contract = write_contract(tmp_path / "a.txt")
    (tmp_path / "link.csv").symlink_to(contract)
    (tmp_path / "empty").mkdir()
    (tmp_path / "empty.txt").touch()
    before = set(tmp_path.iterdir())
    ran = clauselab(*arguments.split(), cwd=tmp_path)
    [line] = ran.stderr.splitlines()
    assert (ran.returncode, ran.stdout) == (status, "")
    assert line.startswith("error: ") and message in line
    assert set(tmp_path.iterdir()) == before
    assert contract.read_text(encoding="utf-8") == CONTRACT.format(law="Utah")


def test_what_was_not_read_is_never_absent(tmp_path):
    (tmp_path / "french.txt").write_text("Le présent contrat est régi par le droit français. " * 40)
    (tmp_path / "scan.pdf").write_bytes(pdf(lines(OHIO), picture(lines("Insurance.\n" * 20))))
    env = os.environ | {"PATH": str(tmp_path), "LC_ALL": "C", "PYTHONUTF8": "0"}
    ran = clauselab("extract", tmp_path, "--fast", "--format", "jsonl", "--jobs", 1, env=env)
    french, scan = records(ran.stdout)
    assert {verdict["status"] for verdict in french["clauses"].values()} == {"unknown"}
    assert "not in English" in french["warnings"][0]
    assert "absent" not in {verdict["status"] for verdict in scan["clauses"].values()}
    assert scan["clauses"]["Governing Law"]["answer"] == "Ohio"
    assert scan["warnings"][0].startswith("page 2 could not be read: install Tesseract")


def test_text_goes_to_a_model_only_when_one_is_named_and_its_failure_is_unknown(monkeypatch):
    arguments = ("extract", EXAMPLES, "--fast", "--format", "jsonl", "--jobs", 1)
    with LLMServer(lambda call: Answer("no such model", status=400)) as server:
        server.use(monkeypatch)
        alone = clauselab(*arguments)
        assert (alone.returncode, server.calls) == (0, [])
        ran = clauselab(*arguments, "--model", "openai:local")
    assert ran.returncode == 1 and server.calls
    assert ran.stderr.startswith("sending contract text to openai:local at 127.0.0.1")
    failed = [record for record in records(ran.stdout) if record["error"]]
    assert "no such model" in failed[0]["error"]
    assert "unknown" in {verdict["status"] for verdict in failed[0]["clauses"].values()}


def test_one_contract_imports_nothing_that_it_does_not_need(tmp_path):
    command = [sys.executable, "-X", "importtime", CLAUSELAB, "extract"]
    ran = subprocess.run([*command, write_contract(tmp_path / "a.txt")], capture_output=True)
    imported = {line.split("|")[-1].strip() for line in ran.stderr.decode().splitlines()}
    assert "numpy" in imported
    heavy = "anthropic openai pandas sklearn lightgbm torch jinja2 xlsxwriter distributed fastapi"
    assert not imported & set(heavy.split())


def test_python_gives_results_and_a_frame(room):
    results = library.extract(room, "Governing Law", fast=True, jobs=1)
    span = results[0].clauses["Governing Law"].spans[0]
    assert results[0].text[span.start : span.end] == span.text
    assert str(room / "logo.png") in results.skipped
    frame = results.to_frame()
    assert list(frame["answer"].dropna()) == ["Utah", "Ohio", "Ohio", "Maine"]
    assert list(frame["error"].dropna()) == ["the file is damaged, or is not a PDF"]
    with pytest.raises(library.UsageError, match="did you mean"):
        library.extract(room, "Governing Lore")


def test_a_clause_asked_for_alone_gets_the_same_verdict():
    path = EXAMPLES / "software-licence.txt"
    [whole] = library.extract(path, fast=True)
    for name in [*ANSWERED, "Confidentiality"]:
        assert library.extract(path, name, fast=True)[0].clauses == {name: whole.clauses[name]}


def test_a_cluster_gives_the_same_records(room):
    arguments = ("extract", room, *LAW, "--format", "jsonl")
    with local_cluster(workers=1) as cluster:
        there = clauselab(*arguments, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks == 5
    here = clauselab(*arguments, "--jobs", 1)
    assert (there.returncode, there.stdout) == (1, here.stdout)
