"""Full disks, on a real file system where this user may mount one."""

import os
import shutil
import subprocess
from contextlib import suppress

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from termspace import UnavailableError, pb
from termspace.store.builds.listing import list_builds
from termspace.store.builds.pruning import database_bytes, prune
from termspace.store.database import Database
from termspace.store.embedded.server import EmbeddedServer
from tests.support import Site, eventually, sql, toy_text

MB = 2**20


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=800m", "tmpfs", folder], capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this user may not mount a small disk")
    yield folder
    subprocess.run(["umount", "-l", folder], check=True)


def fill(folder):
    with suppress(OSError), (folder / "filler").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(MB))


def inflate(dsn, build, megabytes):
    """Makes a build as heavy as a real one."""
    row = "convert_to(repeat(md5(n::text), 56), 'UTF8')"  # too short to be compressed
    part = f"(SELECT min(part) FROM build_parts WHERE build = {build})"
    sql(dsn, f"INSERT INTO lists SELECT {part}, 'ballast', n, {row} FROM generate_series(1, {megabytes * 512}) n")


def health(service):
    with grpc.insecure_channel(service.address) as channel:
        status = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status
    return status == health_pb2.HealthCheckResponse.SERVING, service.http("healthz")[0]


def decide(client, editor="ana"):
    request = pb.DecideRequest(
        term="rain", related="snow", relation="RELATION_SYNONYM", verdict="VERDICT_ACCEPTED", editor=editor
    )
    return client.call(client.stub.Decide, request)


def test_pruning_gives_the_room_back(site):
    inflate(site.dsn, site.build(), 10)
    site.build(toy_text(seed=1))
    with Database(site.dsn) as database:
        before = database_bytes(database)
        assert prune(database, "toy", keep=0) == [1]
        assert before - database_bytes(database) > 10 * MB
    assert sql(site.dsn, "SELECT count(*) FROM corpora") == [(1,)]
    assert sql(site.dsn, "SELECT digest FROM passages EXCEPT SELECT digest FROM corpus_passages") == []


def test_a_full_disk_is_named_to_editors_fails_health_and_is_cured_by_pruning(disk, tmp_path, monkeypatch):
    monkeypatch.setenv("TERMSPACE_HOME", str(disk))
    with Database() as database:
        site = Site(tmp_path, database.dsn)
        inflate(site.dsn, site.build(), 220)
        site.build(toy_text(seed=1))
    # The worst case: no spare log files, a server that has to start, and a build that is larger than the reserve.
    for spare in sorted((disk / "postgres/data/pg_wal").glob("0*"), key=lambda path: path.stat().st_mtime)[:-1]:
        spare.unlink()
    for _ in range(2):  # what is released for one start may be gone by the next
        fill(disk)
        with Database() as database:
            assert len(list_builds(database)) == 2
    fill(disk)
    environment = site.environment | {"TERMSPACE_DSN": "", "TERMSPACE_HOME": str(disk)}
    with site.serve(env=environment) as service:
        fill(disk)
        eventually(lambda: health(service) == (False, 503))
        assert b"disk is full" in service.http("healthz")[2]
        assert service.client.neighbours("rain").candidates
        with pytest.raises(UnavailableError, match=r"disk is full.*ingest prune"):  # noqa: PT012
            for number in range(1000):  # until the pages that the tables have are full too
                decide(service.client, f"{number:200}".replace(" ", "x"))
        with Database() as database:
            assert prune(database, "toy", keep=0) == [1]
            assert [build.id for build in list_builds(database)] == [2]
        assert shutil.disk_usage(disk).free > 50 * MB
        assert (disk / "postgres/reserve").stat().st_size == 128 * MB
        eventually(lambda: health(service) == (True, 200))
        assert decide(service.client).decision.editor == "ana"


def test_another_servers_full_disk_is_noticed(disk):
    server = EmbeddedServer(disk)
    server.start()
    try:
        with Database(server.dsn) as database:
            assert database.has_room()
            fill(disk)
            assert not database.has_room()
            (disk / "filler").unlink()
            assert database.has_room()
    finally:
        server.leave()
