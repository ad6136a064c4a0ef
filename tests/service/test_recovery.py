"""The service under restarts, overload, signals and errors."""

import json
import os
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import grpc
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from termspace import InvalidInputError, OverloadedError, TermspaceError, UnavailableError, pb
from termspace.store.builds.listing import activate
from termspace.store.builds.pruning import prune
from termspace.store.builds.publishing import publish
from termspace.store.database import Database
from tests.support import Site, eventually, locked, sql, terms

ACCEPT = pb.DecideRequest(term="rain", related="snow", relation="RELATION_SYNONYM", verdict="VERDICT_ACCEPTED")


def reusable(build):
    """So that it can be published more than once."""
    corpus = replace(build.corpus, blocks=list(build.corpus.blocks), documents=list(build.corpus.documents))
    return replace(build, words=list(build.words), corpus=corpus)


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


def test_a_request_over_16_mb_is_invalid_and_no_overload(site):
    term = "x" * 17 * 2**20
    with site.serve() as service:
        with pytest.raises(InvalidInputError, match="a request may have 16 MB"):
            service.client.neighbours(term)
        with pytest.raises(InvalidInputError, match="a request may have 16 MB"):
            list(service.client.batch([term]))
        assert service.connect("Resolve", {"term": term})[1]["code"] == "invalid_argument"
