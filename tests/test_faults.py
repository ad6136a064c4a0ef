import errno
import json
import os
import signal
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import grpc
import psutil
import psycopg
import pytest
import yaml
from distributed import LocalCluster
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ingest.compute import cache
from termspace import InvalidInputError, OverloadedError, TermspaceError, UnavailableError, pb
from termspace.store.builds import activate, list_builds
from termspace.store.database import Database
from termspace.store.programs import programs
from termspace.store.pruning import prune
from termspace.store.publishing import publish
from tests.support import GOLD, Site, eventually, sql, terms, toy_text

ACCEPT = pb.DecideRequest(term="rain", related="snow", relation="RELATION_SYNONYM", verdict="VERDICT_ACCEPTED")


def builds(site):
    with Database(site.dsn) as database:
        return [(build.id, build.active) for build in list_builds(database)]


def reusable(build):
    """So that it can be published more than once."""
    corpus = replace(build.corpus, blocks=list(build.corpus.blocks), documents=list(build.corpus.documents))
    return replace(build, words=list(build.words), corpus=corpus)


@contextmanager
def locked(site, table):
    """Holds up whatever reads or writes the table."""
    with psycopg.connect(site.dsn) as connection:
        connection.execute(f"LOCK {table}")
        yield lambda: sql(
            site.dsn, "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        )


@contextmanager
def under_load(service, check):
    """Counts the outcomes of `check`, which runs all the while."""
    outcomes, stop = Counter(), threading.Event()

    def keep_asking():
        while not stop.is_set():
            try:
                outcomes[check(service.client)] += 1
            except TermspaceError as error:
                outcomes[type(error)] += 1
                stop.wait(0.01)

    with ThreadPoolExecutor() as pool:
        running = [pool.submit(keep_asking) for _ in range(3)]
        try:
            yield outcomes
        finally:
            stop.set()
    for thread in running:
        thread.result()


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
    assert builds(site) == [(2, True), (1, False)]
    assert len(set(sql(site.dsn, "SELECT count(*) FROM lists JOIN build_parts USING (part) GROUP BY build"))) == 1


def test_no_answer_mixes_builds_while_they_are_activated_and_pruned(site):
    made = [site.make(f"Rain {word} here.\n\nSnow {word} there.") for word in ("falls", "drops")]
    made = [reusable(build) for build in made]

    def check(client):
        answer = client.call(client.stub.Concordance, pb.ConcordanceRequest(term="rain"))
        assert [sentence.text for sentence in answer.sentences] == [
            f"Rain {'falls' if answer.build % 2 else 'drops'} here."
        ]
        return answer.build

    with Database(site.dsn) as database:
        activate(database, "toy", publish(database, made[0]))
        with site.serve() as service, under_load(service, check) as outcomes:
            for number in range(1, 9):
                id_ = publish(database, made[number % 2])
                activate(database, "toy", id_)
                prune(database, "toy", keep=0)
                eventually(lambda id_=id_: outcomes[id_])
    assert all(isinstance(outcome, int) for outcome in outcomes), outcomes


def test_postgres_restarts_under_load(own_server, tmp_path):
    site = Site(tmp_path, own_server.dsn)
    site.build()
    with (
        site.serve() as service,
        grpc.insecure_channel(service.address) as channel,
        under_load(service, lambda c: len(terms(c.neighbours("rain")))) as outcomes,
    ):

        def health():
            return health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status, service.http(
                "healthz"
            )[0]

        service.client.call(service.client.stub.Decide, ACCEPT)
        own_server.stop()
        eventually(lambda: outcomes[UnavailableError] and health() == (health_pb2.HealthCheckResponse.NOT_SERVING, 503))
        own_server.start()
        eventually(lambda: health() == (health_pb2.HealthCheckResponse.SERVING, 200))
        assert service.client.call(service.client.stub.Concordance, pb.ConcordanceRequest(term="rain")).sentences
        assert service.client.related("rain", "synonym").decisions[0].related == "snow"
    assert set(outcomes) == {20, UnavailableError}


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


def test_a_dump_restores_into_a_new_server(site, own_server):
    site.build(
        models={"narrow": {"kind": "bow"}, "svd": {"kind": "bow", "reduce": "svd", "dimensions": 8, "index": "hnsw"}}
    )
    site.write("gold.csv", GOLD)

    def answers(client):
        history = client.call(client.stub.ListEvaluations, pb.ListEvaluationsRequest())
        return client.related("rain", "synonym"), client.neighbours("rain", model="svd", limit=60), history

    with site.serve() as service:
        service.client.call(service.client.stub.Decide, ACCEPT)
        site.run(
            "termspace-eval",
            "nightly",
            "--config",
            site.write("nightly.toml", f'gold = "gold.csv"\naddress = "{service.address}"'),
        )
        before = answers(service.client)
    dump = subprocess.run([programs() / "pg_dump", "--format=custom", site.dsn], capture_output=True, check=True).stdout
    subprocess.run([programs() / "pg_restore", "--no-owner", "--dbname", own_server.dsn], input=dump, check=True)
    with Site(site.folder, own_server.dsn).serve() as restored:
        assert answers(restored.client) == before
        assert restored.client.call(restored.client.stub.Decide, ACCEPT).decision.id == 2
    assert (len(before[0].decisions), len(before[2].runs)) == (1, 1)


def test_an_unexpected_error_is_logged_and_not_shown(site):
    site.build()
    with site.serve() as service:
        sql(site.dsn, "ALTER TABLE passages RENAME TO secret_name")
        with pytest.raises(grpc.RpcError) as failure:
            service.client.stub.Concordance(pb.ConcordanceRequest(term="rain"))
    assert (failure.value.code(), failure.value.details()) == (
        grpc.StatusCode.INTERNAL,
        "internal error; the service's log has the cause",
    )
    [entry] = (entry for entry in map(json.loads, service.log.read_text().splitlines()) if entry["level"] == "ERROR")
    assert "UndefinedTable" in entry["exc_info"]


def test_deadline_overload_and_graceful_stop(site):
    site.build()
    request = pb.ConcordanceRequest(term="rain")
    with site.serve("--max-calls", 1) as service:
        with locked(site, "passages") as waiting:
            with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED"):
                service.client.stub.Concordance(request, timeout=0.3)
            eventually(lambda: not waiting() and b'status="DEADLINE_EXCEEDED"' in service.http("metrics")[2])
            in_hand = service.client.stub.Concordance.future(request)
            eventually(waiting)
            with pytest.raises(OverloadedError):
                service.client.neighbours("rain")
            service.process.send_signal(signal.SIGTERM)
        assert in_hand.result().sentences
        assert service.process.wait() == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_service_whichever_thread_gets_it(site, number):
    site.build()
    with site.serve() as service:
        assert service.client.neighbours("rain").candidates
        threads = {thread.id for thread in psutil.Process(service.process.pid).threads()}
        os.kill(min(threads - {service.process.pid}), number)  # Linux offers it to that thread first
        assert service.process.wait(30) == 0


def test_workers_stop_when_their_supervisor_is_killed(site):
    site.build()
    with site.serve("--workers", 2) as service:
        assert service.client.neighbours("rain").candidates
        service.process.kill()
        assert service.process.communicate(timeout=30)[0] == ""  # a living worker would hold the pipe open


def test_workers_share_the_ports_the_decisions_and_the_metrics(site):
    site.build()
    with site.serve("--workers", 2) as service:
        service.client.call(service.client.stub.Decide, ACCEPT)
        for _ in range(12):
            with grpc.insecure_channel(service.address, [("grpc.use_local_subchannel_pool", 1)]) as channel:
                ask = channel.unary_unary(
                    "/termspace.v1.TermspaceService/Related",
                    pb.RelatedRequest.SerializeToString,
                    pb.RelatedResponse.FromString,
                )
                eventually(lambda ask=ask: ask(pb.RelatedRequest(term="rain", relation="RELATION_SYNONYM")).decisions)
            assert service.connect("Resolve", {"term": "rain"})[0] == 200
        assert b'termspace_call_seconds_count{method="Resolve",status="OK"} 12.0' in service.http("metrics")[2]
    assert service.process.returncode == 0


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


def test_a_request_over_16_mb_is_invalid_and_no_overload(site):
    term = "x" * 17 * 2**20
    with site.serve() as service:
        with pytest.raises(InvalidInputError, match="a request may have 16 MB"):
            service.client.neighbours(term)
        with pytest.raises(InvalidInputError, match="a request may have 16 MB"):
            list(service.client.batch([term]))
        assert service.connect("Resolve", {"term": term})[1]["code"] == "invalid_argument"


def test_compose_keeps_build_output_out_of_a_captured_token_and_names_its_database_user():
    services = yaml.safe_load((Path(__file__).parents[1] / "docker/compose.yaml").read_text())["services"]
    assert services["ingest"]["pull_policy"] == "never"
    assert services["postgres"]["healthcheck"]["test"][-2:] == ["-U", "postgres"]
