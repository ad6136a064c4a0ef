"""Jobs whose workers sleep, stop or are overtaken, and whose documents are removed."""

import time
from contextlib import contextmanager

import pytest

from ingest.compute import progress
from ingest.jobs import building
from termspace import InvalidInputError
from termspace.store.builds.listing import list_builds
from termspace.store.database import Database
from termspace.store.projects import attempts, jobs
from termspace.store.projects.attempts import Attempt, AttemptDatabase, JobLostError
from termspace.store.projects.caches import cache_folder
from termspace.store.projects.listing import save_project
from termspace.store.projects.removal import remove_files
from termspace.store.projects.uploads import add_uploads
from tests.support import eventually, locked, sql, toy_text

SPACE = "toy-cs"
SECRET = b"The zeppelin carries the rain over the valleys."
STALE_HEARTBEATS = """
CREATE FUNCTION aged() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN NEW.last_heartbeat = now() - interval '12 seconds'; RETURN NEW; END $$;
CREATE TRIGGER aged BEFORE UPDATE ON procrastinate_workers FOR EACH ROW EXECUTE FUNCTION aged();
"""


@pytest.fixture
def database(site, monkeypatch):
    """With a queued job."""
    monkeypatch.setenv("TERMSPACE_HOME", site.environment["TERMSPACE_HOME"])
    monkeypatch.setattr(progress, "watchers", [])
    configure = building._config
    quick = {"models": {"narrow": {"kind": "bow"}}, "compute": {"processes": 1}}

    def configure_quickly(*arguments):
        config = configure(*arguments)
        return type(config).model_validate({key: getattr(config, key) for key in config.model_fields_set} | quick)

    monkeypatch.setattr(building, "_config", configure_quickly)
    with Database(site.dsn) as database:
        save_project(database, "", "Toy", ["cs"], None)
        add_uploads(database, SPACE, [("text.txt", toy_text(sentences=40).encode()), ("secret.txt", SECRET)])
        jobs.queue_build(database, SPACE)
        yield database


def state(database):
    job = jobs.current_jobs(database).get(SPACE)
    return job and job.state


@contextmanager
def attempt_at_next_job(database):
    """As a worker makes it, but in this process."""
    [(job, number)] = sql(
        database.dsn, "UPDATE procrastinate_jobs SET status = 'doing' WHERE status = 'todo' RETURNING id, attempts"
    )
    try:
        with AttemptDatabase(Attempt(job, number, SPACE), database.dsn) as seen_by_job:
            yield seen_by_job
    finally:
        progress.watchers.clear()
        sql(database.dsn, f"UPDATE procrastinate_jobs SET status = 'failed' WHERE id = {job} AND status = 'doing'")


def build(database):
    jobs.queue_build(database, SPACE)
    with attempt_at_next_job(database) as seen_by_job:
        building.build_uploads(seen_by_job)


@contextmanager
def worker(site):
    with (site.folder / "worker.log").open("a") as log, site.start("ingest", "worker", stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()


def queue_row(database):
    [row] = sql(database.dsn, "SELECT status::text, attempts FROM procrastinate_jobs")
    return row


def test_the_next_build_takes_along_those_that_read_a_removed_file_and_rewrites_no_table(database):
    files = "SELECT relname, relfilenode FROM pg_class WHERE relkind = 'r' ORDER BY 1"
    before = sql(database.dsn, files)
    for _ in range(8):
        build(database)
    assert [one.id for one in list_builds(database)] == [8, 7, 6, 5, 4, 3]

    remove_files(database, SPACE, ["secret.txt"])
    build(database)
    assert [(one.id, one.active) for one in list_builds(database)] == [(9, True)]
    assert sql(database.dsn, "SELECT 1 FROM corpora WHERE 'zeppelin' = ANY(forms)") == []
    assert not [path for path in cache_folder(SPACE).iterdir() if b"zeppelin" in path.read_bytes()]
    assert sql(database.dsn, files) == before


@pytest.mark.parametrize("interruption", ["cancelled", "overtaken", "file removed"])
def test_an_attempt_that_has_lost_its_job_publishes_nothing(database, interruption, monkeypatch, tmp_path):
    def interrupt(stage, _):
        if stage == "Publishing":
            if interruption == "cancelled":
                jobs.cancel_builds(database, SPACE)
            elif interruption == "overtaken":
                sql(database.dsn, "UPDATE procrastinate_jobs SET attempts = 1")
            else:
                monkeypatch.setenv("TERMSPACE_HOME", str(tmp_path))  # as on another machine, so the cache stays
                remove_files(database, SPACE, ["secret.txt"])

    with attempt_at_next_job(database) as seen_by_job:
        progress.watchers.append(interrupt)
        with pytest.raises(JobLostError):
            building.build_uploads(seen_by_job)
        attempts.fail(database, seen_by_job.attempt, "lost")
        expected = {"cancelled": "cancelled", "overtaken": "interrupted", "file removed": "queued"}
        assert (state(database), list_builds(database)) == (expected[interruption], [])


def test_a_failure_is_shown_until_its_file_is_removed(database):
    remove_files(database, SPACE, ["text.txt", "secret.txt"])
    add_uploads(database, SPACE, [("empty.txt", b"")])
    with pytest.raises(InvalidInputError):
        build(database)
    assert state(database) == "failed"
    remove_files(database, SPACE, ["empty.txt"])
    assert state(database) is None


def test_a_worker_that_slept_keeps_its_job_and_stops_use_up_no_tries(database, site):
    with locked(site, "builds"):  # which keeps the job from ending
        sql(site.dsn, "UPDATE procrastinate_jobs SET attempts = 7")
        with worker(site) as process:
            eventually(lambda: state(database) == "running", seconds=120)
            process.terminate()
            process.wait(60)
        assert (queue_row(database), state(database)) == (("todo", 8), "queued")

        with worker(site):
            eventually(lambda: state(database) == "running", seconds=120)
            sql(site.dsn, STALE_HEARTBEATS)
            eventually(lambda: state(database) != "running")
            time.sleep(5)  # it looks for dead workers every two seconds
            assert queue_row(database) == ("doing", 8)

            jobs.cancel_builds(database, SPACE)
            eventually(lambda: queue_row(database)[0] == "aborted")
    assert (state(database), list_builds(database)) == ("cancelled", [])


def test_a_job_whose_worker_died_three_times_fails_with_that_cause(database, site):
    sql(site.dsn, "UPDATE procrastinate_jobs SET status = 'doing', attempts = 2")
    sql(site.dsn, "UPDATE build_jobs SET lost_attempts = '{0, 1}'")
    with worker(site):
        eventually(lambda: queue_row(database)[0] == "failed", seconds=120)
    assert "died 3 times" in jobs.current_jobs(database)[SPACE].error
