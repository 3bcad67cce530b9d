import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

import clauselab
from clauselab.batch import cluster
from clauselab.batch.inputs import REPORT_MARK, find_inputs
from clauselab.batch.run import Machines, process_files
from clauselab.errors import ClauselabError
from clauselab.reviews.comparison import api as comparison
from tests.support.containers import zipped
from tests.support.tasks import Obey, local_cluster

OBEY = Obey()


def write(folder, *texts):
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text)
    return [str(folder / f"{number}.txt") for number in range(len(texts))]


def run(files, task=OBEY, **machines):
    with process_files(files, task, Machines(**{"jobs": 1} | machines)) as outcomes:
        return list(outcomes)


def interrupt(files):
    """The outcomes of a run that was stopped before it could end well."""
    with suppress(KeyboardInterrupt), process_files(files, OBEY, Machines(1)) as outcomes:
        seen = list(outcomes)
        raise KeyboardInterrupt
    return seen


def test_a_crash_or_an_exception_costs_only_its_own_file(tmp_path):
    outcomes = run(write(tmp_path, "raise", "crash", "print", "fine"))
    assert outcomes[0].error == "reading it failed (KeyError: 'glyph')"
    assert outcomes[1].error.startswith("the process that was reading it died (Killed")
    assert [(o.text, o.error) for o in outcomes[2:]] == [("print", None), ("fine", None)]


def test_a_hang_is_stopped_but_slow_progress_is_not(tmp_path):
    files = write(tmp_path, "hang", "plod", "fine")
    outcomes = run(files, jobs=2, timeout=2)
    assert [o.error for o in outcomes] == ["gave up after 2 seconds without progress", None, None]
    assert [o.source for o in outcomes] == files


def test_a_lone_files_analysis_is_stopped_too_from_any_thread(tmp_path):
    backtracking, spinning = write(tmp_path, "backtrack", "spin")
    with ThreadPoolExecutor(1) as thread:
        outcomes = thread.submit(run, [spinning], timeout=3).result()
    outcomes += run([backtracking], timeout=3)
    assert [o.error for o in outcomes] == ["gave up after 3 seconds without progress"] * 2


def test_a_comparison_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(comparison, "compare_texts", lambda old, new: time.sleep(60))
    with pytest.raises(ClauselabError, match=r"comparing .* gave up after 3 seconds"):
        clauselab.compare(*write(tmp_path, "old", "new"), text_only=True, timeout=3)


def test_a_containers_members_resume_until_it_changes(tmp_path):
    (archive := tmp_path / "d.zip").write_bytes(zipped({"a.txt": "one", "b.txt": "two"}))
    files = find_inputs(archive).files
    assert interrupt(files) == interrupt(files)
    archive.write_bytes(zipped({"a.txt": "three", "b.txt": "two"}))
    assert [outcome.text for outcome in run(files)] == ["three", "two"]


def test_a_worker_that_is_killed_leaves_no_unpacked_copy(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert "died" in run(write(tmp_path, "crash unpacking", "fine"))[0].error
    assert not list(scratch.iterdir())


def test_a_worker_that_hangs_does_not_outlive_a_killed_run(tmp_path):
    note = tmp_path / "process"
    files = write(tmp_path, f"hang {note}", "fine")
    script = f"from tests.batch.test_folders import run; run({files!r})"
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stderr=subprocess.PIPE) as main:
        while main.poll() is None and not note.exists():
            time.sleep(0.05)
        main.kill()
        # The worker holds this pipe too, so it closes only when the worker has gone.
        main.communicate(timeout=20)
    assert note.exists()


def test_resuming_repeats_only_what_changed_or_failed(tmp_path):
    files = write(tmp_path, "same", "before", "raise")
    first = interrupt(files)
    Path(files[1]).write_text("after")
    same, changed, failed = run(files)
    assert same == first[0]
    assert (changed.text, failed.error) == ("after", first[2].error)
    assert changed.process != same.process


def test_other_settings_or_a_damaged_checkpoint_start_afresh(tmp_path):
    files = write(tmp_path, "one", "two")
    old = interrupt(files)[0].process
    assert run(files, Obey("other"))[0].process != old
    for entry in (tmp_path / "cache" / "checkpoints").iterdir():
        entry.write_text('{"format": 1, "value": "[7]"}')
    assert run(files)[0].process != old


def test_a_cache_that_cannot_be_written_does_not_stop_a_run(tmp_path):
    (tmp_path / "cache").touch()
    assert [outcome.text for outcome in run(write(tmp_path, "one", "two"))] == ["one", "two"]


def test_a_cluster_survives_a_crash(tmp_path):
    (tmp_path / "d.zip").write_bytes(zipped({"a.txt": "crash", "b.txt": "fine"}))
    with local_cluster(workers=1) as local:
        crashed, fine = run(
            find_inputs(tmp_path / "d.zip").files, scheduler=local.scheduler_address
        )
    assert ("died" in crashed.error, fine.text) == (True, "fine")


def test_a_cluster_that_goes_away_ends_the_run_with_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 2)
    with (
        local_cluster(workers=1) as local,
        pytest.raises(ClauselabError, match="run again to resume"),
        process_files(write(tmp_path, "plod"), OBEY, Machines(1, local.scheduler_address)) as run,
    ):
        local.close()
        list(run)


def test_a_scheduler_that_has_no_workers_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.5)
    with (
        local_cluster(workers=0) as local,
        pytest.raises(ClauselabError, match="no Dask workers answer at tcp://127"),
    ):
        run(write(tmp_path, "fine"), scheduler=local.scheduler_address)


def test_a_folder_gives_its_contracts_once_and_says_why_not_the_rest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.PDF", "a.txt", "._a.txt", "~$a.docx", "NOTES", os.fsdecode(b"caf\xe9.xls")):
        Path(name).write_text("text")
    Path("report.html").write_text(REPORT_MARK)
    inputs = find_inputs(["b.PDF", "."])
    assert inputs.files == ["b.PDF", "./a.txt"]
    assert inputs.skipped == {
        "./._a.txt": "hidden",
        "./NOTES": "no extension; name it to read it",
        "./b.PDF": "the same as b.PDF",
        "./caf\\xe9.xls": ".xls files are not read",
        "./report.html": "a report that clauselab wrote",
    }
    assert find_inputs(["NOTES"]).files == ["NOTES"]
