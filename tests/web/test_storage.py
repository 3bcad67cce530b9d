"""The schema's history, and the folder that a workbench owns."""

import pytest

from clauselab.errors import ClauselabError
from clauselab.web.jobs.database import MIGRATIONS, Database
from clauselab.web.jobs.job import File, Options, State
from clauselab.web.jobs.saved import ANALYSES
from clauselab.web.jobs.schedule import Schedule
from clauselab.web.jobs.store import DATABASE, LOCK, Store


def add_job(store, *names, **options):
    with store.new_folder() as job:
        files = [
            File(job, n, name, ".txt", State.QUEUED, None, None) for n, name in enumerate(names, 1)
        ]
        store.add(Options(**options), files, {})
    return job


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_every_earlier_schema_is_brought_up_to_date_with_its_jobs(tmp_path, version):
    (tmp_path / LOCK).touch()
    old = Store(tmp_path)
    old.database.migrate(MIGRATIONS[:version])
    job = add_job(old, "lease.txt")
    with (store := Store(tmp_path)).owned():
        assert store.job(job).title == "lease.txt"
        assert store.database.execute("PRAGMA user_version")[0][0] == len(MIGRATIONS)
        store.delete(job)
        assert store.jobs() == []


def test_a_migration_that_fails_changes_nothing(tmp_path):
    database = Database(tmp_path / DATABASE)
    database.migrate()
    with pytest.raises(ClauselabError, match="cannot be opened"):
        database.migrate([*MIGRATIONS, "DROP TABLE corrections; nonsense"])
    assert database.execute("SELECT * FROM corrections") == []
    assert database.execute("PRAGMA user_version")[0][0] == len(MIGRATIONS)


def test_what_a_newer_version_saved_is_refused(tmp_path):
    Database(tmp_path / DATABASE).migrate([*MIGRATIONS, "CREATE TABLE later (x)"])
    with pytest.raises(ClauselabError, match="newer clauselab"):
        Database(tmp_path / DATABASE).migrate()
    ANALYSES.path(upload := tmp_path / "1.txt").write_text('{"format": 99, "value": {}}')
    with pytest.raises(ClauselabError, match="another version"):
        ANALYSES.load(upload)


def test_a_folder_is_not_taken_from_its_user_or_another_server(tmp_path):
    (tmp_path / "jobs" / "mine").mkdir(parents=True)
    with pytest.raises(ClauselabError, match="holds other files"), Store(tmp_path).owned():
        pass
    home = tmp_path / "new"
    with Store(home).owned(), pytest.raises(ClauselabError, match="already"), Store(home).owned():
        pass


def test_after_a_crash_local_jobs_resume_and_hosted_ones_wait_to_be_asked(tmp_path):
    with (store := Store(tmp_path)).owned():
        jobs = add_job(store, "a.txt"), add_job(store, "a.txt", model="openai:any")
        for job in jobs:
            Schedule(store).claim(store.job(job))
        store.folder("half-uploaded").mkdir()
    with store.owned():
        Schedule(store).recover()
        assert not store.folder("half-uploaded").exists()
        assert [store.job(job).state for job in jobs] == [State.RUNNING, State.FAILED]
        assert [store.file(job, 1).state for job in jobs] == [State.QUEUED, State.CANCELLED]


def test_jobs_are_found_by_any_words_of_their_files_names(tmp_path):
    with (store := Store(tmp_path)).owned():
        room = add_job(store, "Room/Müller lease.txt", "Room/100% nda.txt")
        other = add_job(store, "nda.txt")
        assert store.job(room).title == "Room"
        for words, found in {
            "MÜLLER nda": [room],
            "%": [room],
            "nda": [other, room],
            "'": [],
        }.items():
            assert [job.id for job in store.jobs(words)] == found
