"""Jobs on a real server: their results, and what happens when they are stopped or killed."""

import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import openpyxl
import pytest

import clauselab
from clauselab.reviews.playbooks import copy_shipped, load_playbook
from tests.support.command import clauselab as command
from tests.support.llm_server import Answer, LLMServer
from tests.web.support import EXAMPLES, FLAWED, VERSIONS, contract, serving


def test_results_are_those_of_the_command_line(web):
    # Other tests add precedents to the standard one.
    copy_shipped(web.home / "playbooks" / "fresh")
    extracted = web.get(f"{web.run([FLAWED])}/files/1").json()
    expected = clauselab.extract(FLAWED, fast=True)[0].to_record()
    assert json.dumps(extracted["clauses"]) == json.dumps(expected["clauses"])
    job = web.run([FLAWED], kind="review", party="vendor", playbook="fresh")
    reviewed = web.get(f"{job}/files/1").json()
    expected = clauselab.review(FLAWED, party="vendor")[0].to_record()
    assert reviewed["findings"] == expected["findings"] != []
    job = web.run(VERSIONS, kind="compare", playbook="fresh")
    compared = web.get(f"{job}/downloads/json").json()
    expected = clauselab.compare(*VERSIONS, fast=True).to_record()
    assert (compared["rows"], compared["effects"]) == (expected["rows"], expected["effects"])


def test_a_bad_file_costs_only_itself_and_is_in_every_export(web):
    files = {"=good.txt": contract(), "empty.txt": b"", "bad.pdf": b"%PDF-1.7", "photo.png": b"x"}
    job = web.run(files, kind="review")
    assert [file["error"] for file in web.get(f"{job}/files").json()] == [
        *(None, "the file is empty", "the file is damaged, or is not a PDF")
    ]
    book = openpyxl.load_workbook(io.BytesIO(web.get(f"{job}/downloads/xlsx").content))
    assert [row[:2] for row in book["Failures"].values][1:] == [
        *(("empty.txt", "failed"), ("bad.pdf", "failed"), ("photo.png", "skipped"))
    ]
    findings = openpyxl.load_workbook(io.BytesIO(web.get(f"{job}/downloads/findings").content))
    assert (findings["Findings"]["A2"].value, findings["Findings"]["A2"].data_type) == (
        "=good.txt",
        "s",
    )
    for format in ("markdown", "json"):
        assert "the file is empty" in web.get(f"{job}/downloads/{format}").text
    assert "The file is empty." in web.http.get(f"/jobs/{job}").text


def test_several_redlines_come_in_one_archive_without_our_folders_names(web):
    job = web.run({f"secret/{n}/a.txt": FLAWED.read_bytes() for n in (1, 2)}, kind="review")
    archive = ZipFile(io.BytesIO(web.get(f"{job}/downloads/redline").content))
    assert archive.namelist() == ["1 a.redline.docx", "2 a.redline.docx"]
    issues = ZipFile(archive.open("1 a.redline.docx")).read("word/document.xml")
    assert b"a.txt" in issues and b"secret" not in issues


def test_a_comparison_names_the_version_that_could_not_be_read(web):
    ended = web.wait(web.start({"old.txt": contract(), "new.txt": b""}, kind="compare"))
    assert (ended["state"], ended["error"]) == ("failed", "new.txt: the file is empty")


def test_fifty_uploads_at_once_lose_nothing(web):
    texts = [contract(more=f"Lot {number}.") for number in range(50)]
    with ThreadPoolExecutor(50) as threads:
        jobs = list(threads.map(lambda text: web.run({"a.txt": text}), texts))
    assert [web.get(f"{job}/files/1/text").content for job in jobs] == texts


def test_a_small_job_does_not_wait_for_a_large_one_which_can_be_cancelled(web):
    large = web.start({f"{number}.txt": FLAWED.read_bytes() for number in range(200)})
    web.run({"a.txt": contract()})
    cancelled = web.post(f"{large}/cancel")
    assert cancelled["state"] == "cancelled" and 0 < cancelled["done"] < 200
    assert {file["state"] for file in web.get(f"{large}/files").json()} == {"done", "cancelled"}
    assert web.get(f"{large}/files/1").json()["clauses"]
    assert web.post(f"{large}/resume")["state"] == "running"
    assert web.http.delete(f"/api/jobs/{large}").status_code == 204
    assert not (web.home / "jobs" / large).exists()


def test_after_a_kill_finished_work_is_intact_and_the_rest_is_done(tmp_path):
    with serving(tmp_path) as web:
        job = web.start({f"{number}.txt": contract(more=str(number)) for number in range(40)})
        next(event for event in web.events(job) if event["done"])
        web.post(f"{job}/files/1/clauses", action="reject", clause="Governing Law")
        web.process.kill()
        finished = web.home / "jobs" / job / "1.results.json"
        written = finished.stat().st_mtime_ns
    with serving(tmp_path) as web:
        events = list(web.events(job))
        assert events[0]["done"] < 40 == events[-1]["done"]
        assert finished.stat().st_mtime_ns == written
        assert web.get(f"{job}/files/1").json()["corrections"] == {"Governing Law": "rejected"}


def test_a_job_ends_at_its_time_limit(tmp_path):
    with serving(tmp_path, "--job-timeout", "0.001") as web:
        ended = web.wait(web.start([FLAWED], kind="review"))
    assert ended["state"] == "failed" and "time limit" in ended["error"]


def scripted(call):
    """Finds one clause missing and is unsure of the rest; as the verifier, it agrees."""
    if "finalise" in call.tools:
        rules = list(load_playbook().chapters["dpa"].rules)
        if call.turn >= len(rules):
            return Answer(tool="finalise", arguments={})
        outcome = "missing" if rules[call.turn] == "audit" else "needs_review"
        said = {"clause": rules[call.turn], "outcome": outcome, "reason": "Read."}
        return Answer(tool="record_finding", arguments=said | {"quotes": [], "confidence": 0.9})
    if '"verdict"' in json.dumps(call.body):
        return Answer(data={"reason": "It is <not> there.", "verdict": "confirmed"})
    return Answer(status=400)


def test_a_hosted_model_is_used_only_when_named_and_forgotten_with_its_job(tmp_path):
    files = {"zanzibar.txt": (EXAMPLES / "contracts/dpa-flawed.txt").read_bytes() + b"\nZanzibar."}
    asked, hold = threading.Event(), threading.Event()

    def stall(call):
        asked.set()
        hold.wait(60)
        return scripted(call)

    with LLMServer(stall) as model, serving(tmp_path, **model.environment) as web:
        local = web.run(files)
        assert not model.calls
        hosted = web.start(files, kind="review", model="openai:gpt-5.2")
        assert asked.wait(60)
        assert web.post(f"{hosted}/cancel")["state"] == "cancelled"
        hold.set()
        web.post(f"{hosted}/resume")
        ended = web.wait(hosted)
        assert ended["state"] == "done" and ended["cost"] > 0
        page = web.http.get(f"/jobs/{hosted}/files/1").text
        assert "<b>Confirmed</b> by openai:gpt-5.2. It is &lt;not&gt; there." in page
        assert list((web.home / "jobs" / hosted / "replies").rglob("*.json"))
        assert not (tmp_path / "cache").exists()

        again = web.post(f"{hosted}/rerun")
        assert again["options"]["model"] == "builtin"
        web.post(f"{local}/files/1/clauses", action="add", clause="Place", quote="Zanzibar")
        for job in (local, hosted, again["id"]):
            web.http.delete(f"/api/jobs/{job}").raise_for_status()
        assert b"zanzibar" not in web.stored().lower()


@pytest.mark.parametrize("taken", ["port", "folder"])
def test_a_second_server_says_what_is_in_use(web, tmp_path, taken):
    port, home = (web.http.base_url.port, tmp_path / "new") if taken == "port" else (0, web.home)
    refused = command("serve", "--port", port, "--data", home)
    assert refused.returncode == 2 and refused.stderr.count("\n") == 1
    assert "already" in refused.stderr
