"""A build that is killed, raced or out of disk loses nothing."""

import errno
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import LocalCluster

from ingest.compute import cache
from termspace.store.builds.listing import list_builds
from termspace.store.database import Database
from tests.support import GOLD, eventually, locked, sql, toy_text


def builds(site):
    with Database(site.dsn) as database:
        return [(build.id, build.active) for build in list_builds(database)]


def test_a_build_killed_at_each_stage_leaves_the_active_one_and_resumes(site):
    first = site.build()
    models = {"narrow": {"kind": "bow"}, "dense": {"kind": "word2vec", "dimensions": 8}}
    config = site.configure(toy_text(seed=1, sentences=3000), models=models)
    stages = [
        "Reading files",
        "Tokenising",
        "Encoding",
        "Counting documents",
        "Finding patterns",
        "Counting co-occurrences",
        "Training",
        "Ranking",
    ]
    with locked(site, "lists") as waiting:  # one of the last tables that a build writes
        for stage in [*stages, None]:
            with site.start("ingest", "build", "--config", config) as build:
                watchdog = threading.Timer(120, build.kill)  # a stage that never comes would wait on the lock for ever
                watchdog.start()
                try:
                    assert any(line.startswith(stage) for line in build.stderr) if stage else eventually(waiting)
                finally:
                    watchdog.cancel()
                    build.kill()
            assert builds(site) == [(first, True)]
            if stage in stages[:-1]:  # so that the next run has this stage's work to do
                for later in ("vocabulary", "documents", "pairs", "offset", "word2vec", "block"):
                    for slot in (site.folder / "cache").glob(f"{later}-*"):
                        slot.unlink()
    with site.start("ingest", "build", "--config", config) as build:
        progress = build.communicate()[1]
    assert [active for _, active in builds(site)] == [True, False]
    assert not any(stage in progress for stage in stages[:-1])
    assert sql(site.dsn, "SELECT count(DISTINCT part) FROM terms") == [(2,)]


def test_two_builds_of_one_space_at_once(site):
    config = site.configure()
    for build in [site.start("ingest", "build", "--config", config) for _ in range(2)]:
        assert " is active" in build.communicate()[0]
    assert builds(site) in ([(2, True), (1, False)], [(2, False), (1, True)])  # whichever ended last
    assert len(set(sql(site.dsn, "SELECT count(*) FROM lists JOIN build_parts USING (part) GROUP BY build"))) == 1


def test_a_full_disk_under_the_cache_or_the_database_loses_nothing(site, monkeypatch):
    first = site.build()
    config = site.configure(toy_text(seed=1))
    with monkeypatch.context() as patch, open("/dev/full", "wb", buffering=0) as full:  # noqa: PTH123
        patch.setattr(cache.pickle, "dump", lambda value, file, protocol: (file.write(b"half"), full.write(b"rest")))
        with pytest.raises(OSError, check=lambda error: error.errno == errno.ENOSPC):
            site.build()
    sql(site.dsn, "CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql")
    sql(site.dsn, "CREATE TRIGGER no_room BEFORE INSERT ON corpus_passages EXECUTE FUNCTION no_room()")
    assert "disk is full" in site.run("ingest", "build", "--config", config, status=1)
    assert builds(site) == [(first, True)]
    sql(site.dsn, "DROP TRIGGER no_room ON corpus_passages")
    assert site.build() > first


def test_a_pool_of_processes_gives_the_same_results(site):
    for seed in range(3):
        site.write(f"corpus/{seed}.txt", toy_text(seed))
    alone, pooled = (site.make(compute={"processes": count, "cache": f"cache-{count}"}) for count in (1, 2))
    assert alone.terms == pooled.terms
    assert (alone.models[0].vectors.rows != pooled.models[0].vectors.rows).nnz == 0


def test_dask_gives_the_same_results_even_when_a_worker_is_killed(new_site):
    local, remote = new_site(), new_site()
    sweep = {"gold": "gold.csv", "bow": {"window": [1, 2, 3, 4], "weighting": ["mi", "log"]}}
    for site in (local, remote):
        site.write("gold.csv", GOLD)
        for seed in range(6):
            site.write(f"corpus/{seed}.txt", toy_text(seed, scrambled=seed > 0))
    local.run("ingest", "sweep", "--config", local.configure(sweep=sweep), "--out", "out")
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0", host="127.0.0.1") as cluster,
        ThreadPoolExecutor() as pool,
    ):
        compute, killed = {"scheduler": cluster.scheduler_address, "cache": "cache"}, []

        def kill_a_busy_worker():
            busy = eventually(lambda: [w for w in list(cluster.scheduler.workers.values()) if w.processing], 120)[0]
            killed.append(busy.address)
            os.kill(cluster.workers[busy.name].pid, signal.SIGKILL)

        killing = pool.submit(kill_a_busy_worker)
        built = remote.make(compute=compute)
        killing.result()
        eventually(lambda: len(set(cluster.scheduler.workers) - set(killed)) == 2)
        killing = pool.submit(kill_a_busy_worker)
        remote.run("ingest", "sweep", "--config", remote.configure(sweep=sweep, compute=compute), "--out", "out")
        killing.result()
    assert (built.models[0].vectors.rows != local.make().models[0].vectors.rows).nnz == 0
    assert (remote.folder / "out/results.csv").read_text() == (local.folder / "out/results.csv").read_text()
