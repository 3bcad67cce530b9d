import os
import resource
import subprocess
from zipfile import ZipFile

import pytest

from tests.support.command import CLAUSELAB, CONTRACT, clauselab, records, write_contract
from tests.support.containers import claiming, logo, mail, zipped
from tests.support.docx import docx, paragraph

UTAH, OHIO = (CONTRACT.format(law=law).encode() for law in ("Utah", "Ohio"))


def test_each_contract_in_a_container_is_a_row(tmp_path):
    (room := tmp_path / "room").mkdir()
    (scratch := tmp_path / "scratch").mkdir()
    (room / "d.zip").write_bytes(claiming(zipped({"x/a.txt": UTAH, "b.txt": "?"}), flags=1))
    (room / "logo.png").write_bytes(logo())
    (room / "m.eml").write_bytes(bytes(mail("Attached.", {"c.txt": OHIO})))
    options = "--fast", "--clause", "Governing Law", "--format", "jsonl"
    done = clauselab(
        "extract", "room", *options, cwd=tmp_path, env=os.environ | {"TMPDIR": scratch}
    )
    a, b, c = records(done.stdout)
    assert [(r["source"], r["clauses"]["Governing Law"]["answer"]) for r in (a, c)] == [
        ("room/d.zip/x/a.txt", "Utah"),
        ("room/m.eml/c.txt", "Ohio"),
    ]
    assert (done.returncode, "locked" in b["error"]) == (1, True)
    assert "skipped: room/logo.png: a picture with little or no text" in done.stderr
    assert not list(scratch.glob("clauselab*"))


def test_reports_get_names_of_our_own(tmp_path):
    (tmp_path / "d.zip").write_bytes(zipped({"../x/a.txt": UTAH, "x_a.txt": OHIO}))
    assert not clauselab("review", "d.zip", "--fast", "--output", ".", cwd=tmp_path).returncode
    names = {path.name for path in tmp_path.glob("*.md")}
    assert names == {"d.zip_x_a.txt.review.md", "d.zip_x_a (2).txt.review.md"}


def test_an_attached_word_file_is_marked_up(tmp_path):
    word = docx("".join(map(paragraph, UTAH.decode().split("\n\n"))))
    (tmp_path / "m.eml").write_bytes(bytes(mail("Attached.", {"a.docx": word})))
    done = clauselab("review", "m.eml", "--fast", "--redline", "out.docx", cwd=tmp_path)
    assert (done.returncode, "listed as issues" in done.stderr) == (0, False)
    assert b"deliver flour" in ZipFile(tmp_path / "out.docx").read("word/document.xml")


def test_members_are_compared_and_their_container_is_never_overwritten(tmp_path):
    (tmp_path / "d.zip").write_bytes(zipped({"a.txt": UTAH, "b.txt": OHIO}))
    versions = "d.zip/a.txt", "d.zip/b.txt"
    assert "Ohio" in clauselab("compare", *versions, "--text-only", cwd=tmp_path).stdout
    for command in ("compare", "extract", "review"):
        done = clauselab(command, *versions, "--format=html", "--output=d.zip", cwd=tmp_path)
        assert "is one of the inputs" in done.stderr


@pytest.mark.parametrize(
    "call", ["text {}", "compare {} {}", "extract {} --fast", "review {} --fast", "text a {}"]
)
def test_a_name_gives_the_terminal_no_orders(tmp_path, call):
    (tmp_path / (name := "\x1b]0;a\x07\x9b.zip")).write_bytes(
        zipped({"\x1b[2J": "", "\x1b.txt": ""})
    )
    done = clauselab(*(word.format(name) for word in call.split()), cwd=tmp_path)
    assert done.returncode
    assert not set("\x1b\x07\x9b") & set(done.stdout + done.stderr)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
@pytest.mark.parametrize(
    "call",
    [
        *(f"extract a.txt --fast --format {format}" for format in ("csv", "xlsx", "table")),
        "text a.txt",
        "settings",
    ],
)
def test_a_full_standard_output_is_one_line(tmp_path, monkeypatch, call):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    write_contract(tmp_path / "a.txt")
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        done = subprocess.run(
            [CLAUSELAB, *call.split()], stdout=full, stderr=subprocess.PIPE, text=True, cwd=tmp_path
        )
    assert done.stderr == "error: cannot write standard output: No space left on device\n"
    assert done.returncode == 1


@pytest.mark.parametrize(("name", "room"), [("o.html", 500), ("o.xlsx", 500), ("o.xlsx", 7_000)])
def test_a_full_disk_names_the_file_and_keeps_the_old_one(tmp_path, name, room):
    write_contract(tmp_path / "a.txt")
    (tmp_path / name).write_text("old")
    done = clauselab(
        *("extract", "a.txt", "--fast", "--output", name),
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    [line] = done.stderr.splitlines()
    assert line.startswith(f"error: cannot write {name}: File too large")
    assert (done.returncode, (tmp_path / name).read_text()) == (1, "old")
