import io
import json
import shutil

import pytest

from clauselab.exports.formats import ReviewFormat
from clauselab.exports.reviews import write_reviews
from clauselab.reviews.review import NOT_ADVICE
from tests.support.command import clauselab, records
from tests.support.reviews import DPA, NDA, VENDOR, reviewed, text_of

READABLE = [ReviewFormat.TABLE, ReviewFormat.MARKDOWN, ReviewFormat.HTML]


def report(text, format):
    write_reviews([reviewed(text, transcript=True)], format, file := io.BytesIO())
    return " ".join(file.getvalue().decode().split())


@pytest.mark.parametrize("format", READABLE)
def test_a_report_runs_worst_first_with_its_sources(format):
    text = report(text_of(VENDOR), format)
    order = [
        "Liability cap",
        "§ 9.1",
        "vendor/policy.md",
        "Termination for convenience",
        "Compliant",
        "candidates accepted",
    ]
    assert sorted(order, key=text.index) == order
    assert text.replace("&#39;", "'").count(NOT_ADVICE) == 1


@pytest.mark.parametrize("format", READABLE)
def test_a_contract_cannot_put_markup_or_commands_into_a_report(format):
    hostile = "<script>x</script> [a](http://b) [red]\x1b[2J Fees paid in"
    text = report(text_of(VENDOR).replace("claim arose.", f"claim arose {hostile}."), format)
    assert "\x1b" not in text and "red" in text
    assert format is ReviewFormat.TABLE or "<script>" not in text
    assert format is not ReviewFormat.MARKDOWN or "[a](" not in text


def test_a_folder_gets_a_report_for_each_contract_and_they_are_not_read_again(tmp_path):
    for path, name in ((NDA, "a/deal.txt"), (DPA, "b/deal.txt")):
        (tmp_path / name).parent.mkdir()
        shutil.copy(path, tmp_path / name)
    (tmp_path / "a" / "broken.pdf").write_bytes(b"%PDF-1.4 nothing")
    done = clauselab("review", ".", "--output", "out", "--jobs", 1, "--events", cwd=tmp_path)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "Type: dpa" in text_of(tmp_path / "out/b/deal.txt.review.md")
    assert "Failed" in text_of(tmp_path / "out/a/broken.pdf.review.md")
    events = [json.loads(line)["event"] for line in done.stderr.splitlines() if line[0] == "{"]
    assert (events.count("started"), events.count("finished"), events.count("failed")) == (3, 2, 1)
    again = clauselab("review", ".", "--format", "jsonl", "--jobs", 1, cwd=tmp_path)
    assert [record["document_type"] for record in records(again.stdout)] == [None, "nda", "dpa"]


def test_the_record_and_the_redline(tmp_path):
    done = clauselab("review", VENDOR, "--format", "jsonl", "--redline", tmp_path / "out.docx")
    (record,) = records(done.stdout)
    assert (record["source"], record["error"], record["document_type"]) == (
        str(VENDOR),
        None,
        "vendor",
    )
    accepted = {(f["kind"], f["rule"], f["risk"]) for f in record["findings"] if f["accepted"]}
    assert accepted >= {
        ("missing_provision", "indemnity", "high"),
        ("policy_violation", "liability-cap", "high"),
    }
    assert (tmp_path / "out.docx").read_bytes().startswith(b"PK")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--type", "lease"], "no type 'lease'"),
        (["--playbook", "nowhere"], "has no playbook.toml"),
        (["--output", NDA], "one of the inputs"),
        (["--verifier-model", "openai:x"], "need --model"),
        ([DPA, "--redline", "out.docx"], "one contract at a time"),
        ([DPA, "--format", "json"], "JSON holds one review"),
    ],
)
def test_a_wrong_call_gets_one_line(arguments, why, tmp_path):
    done = clauselab("review", NDA, *arguments, cwd=tmp_path)
    assert done.returncode == 2 and why in done.stderr and done.stderr.count("\n") == 1


def test_playbook_init_check_and_search(tmp_path):
    assert clauselab("playbook", "init", cwd=tmp_path).returncode == 0
    assert "Right to audit" in clauselab("playbook", "search", "dpa", "audit").stdout
    assert "is sound" in clauselab("playbook", "check", cwd=tmp_path).stdout
    (tmp_path / "playbook/nda/policy.md").write_text("# Nothing")
    done = clauselab("playbook", "check", cwd=tmp_path)
    assert done.returncode == 1 and "playbook/nda/policy.md: residuals: no section" in done.stderr
