import socket
import time

import numpy as np
import pytest
from gensim.models import KeyedVectors
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from ingest.vectors.vector_files import VectorFile, read_vectors, write_vectors
from termspace import DeadlineError, InvalidInputError, NotFoundError, UnavailableError, pb
from termspace.base.deadline import deadline
from termspace.store.database import Database
from tests.support import eventually, sql, terms, toy_text


def test_activation_rollback_and_pruning_reach_a_running_service(site):
    first = site.build()
    with site.serve() as service:
        client = service.client
        token = client.neighbours("rain", limit=2).next_page_token
        passages = sql(site.dsn, "SELECT count(*) FROM passages")
        second = site.build(models={"other": {"kind": "bow", "window": 3}})
        assert sql(site.dsn, "SELECT count(*) FROM passages") == passages
        eventually(lambda: client.neighbours("rain").build == second)
        assert (
            client.call(client.stub.Neighbours, pb.NeighboursRequest(term="rain", page_token=token)).model == "narrow"
        )

        site.run("ingest", "activate", first)
        assert client.neighbours("rain").build == first
        assert f"Deleted builds: {second}." in site.run("ingest", "prune", "--keep", 0)
        with pytest.raises(NotFoundError, match="pruned"):
            client.call(client.stub.Neighbours, pb.NeighboursRequest(term="rain", build=second))
        assert client.call(client.stub.Examples, pb.ExamplesRequest(term="rain")).sentences
        with pytest.raises(InvalidInputError, match="no parts of speech; build it with"):
            client.call(client.stub.Neighbours, pb.NeighboursRequest(term="rain", filter=pb.Filter(pos=["NOUN"])))

        site.build(space="second")
        eventually(lambda: len(client.call(client.stub.ListSpaces, pb.ListSpacesRequest()).spaces) == 2)
        with pytest.raises(InvalidInputError, match="name a space, one of: second, toy"):
            client.neighbours("rain")


def test_pgvector_may_live_in_another_schema(site):
    sql(site.dsn, 'CREATE SCHEMA "Our Extensions"; CREATE EXTENSION vector SCHEMA "Our Extensions"')
    site.build(models={"svd": {"kind": "bow", "reduce": "svd", "dimensions": 8, "index": "hnsw"}})
    with site.serve() as service:
        assert len(service.client.neighbours("rain", limit=1000).candidates) > 40


def test_a_role_without_rights_is_told_what_to_ask_for(site):
    role = conninfo_to_dict(site.dsn)["dbname"]
    sql(site.dsn, f"CREATE ROLE {role} LOGIN")
    admin, site.dsn = site.dsn, make_conninfo(site.dsn, user=role)
    for statement in ("CREATE EXTENSION vector;", f'GRANT CREATE ON SCHEMA public TO "{role}";'):
        with pytest.raises(InvalidInputError, match=statement):
            Database(site.dsn)
        sql(admin, statement)
    assert site.build() == 1


def test_a_newer_database_is_refused(site):
    site.build()
    sql(site.dsn, "UPDATE termspace_version SET version_num = '9999'")
    assert "newer than this Termspace" in site.run("termspace", "serve", status=1)


def test_errors_keep_the_password_out():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for dsn in (f"postgresql://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/db", "postgres:/me:hunter2@x"):
            with pytest.raises((UnavailableError, InvalidInputError)) as refusal:
                Database(dsn)
            assert "hunter2" not in str(refusal.value)


def test_a_deadline_cancels_the_databases_work(site):
    with Database(site.dsn) as database:
        reset = deadline.set(time.monotonic() + 0.1)
        with pytest.raises(DeadlineError), database.connection() as connection:
            connection.execute("SELECT pg_sleep(60)")
        deadline.reset(reset)
    assert sql(site.dsn, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'") == []


def test_processes_share_the_embedded_server_and_the_last_stops_it(site):
    home = site.folder / ("a long and private folder " * 4).strip()
    home.mkdir(mode=0o700)
    environment = site.environment | {"TERMSPACE_DSN": "", "TERMSPACE_HOME": str(home)}
    with site.serve(env=environment, umask=0o077) as service:
        assert (
            site.start("ingest", "build", "--config", site.configure(), env=environment)
            .communicate()[0]
            .startswith("Build 1")
        )
        assert "snow" in terms(service.client.neighbours("rain", limit=4))
    assert not (home / "postgres/data/postmaster.pid").exists()
    assert home.stat().st_mode & 0o777 == 0o700


def test_an_index_fills_filtered_pages_and_finds_the_true_neighbours(site):
    rows = np.random.default_rng(0).normal(size=(3000, 12)).astype(np.float32)
    write_vectors(
        site.folder / "vectors.txt", VectorFile([f"w{n}" if n % 10 == 0 else f"w {n}" for n in range(3000)], rows)
    )
    site.build(
        corpus=None,
        models={index: {"kind": "imported", "path": "vectors.txt", "index": index} for index in ("exact", "hnsw")},
    )
    units = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    similar_words = np.count_nonzero(units[20::10] @ (units[0] + units[10]) > 0)
    with site.serve() as service:
        for single_words, limit in ((False, 100), (True, 20), (True, 299)):
            request = {
                "term": "w0",
                "positive": ["w10"],
                "limit": limit,
                "filter": pb.Filter(single_words=single_words),
            }
            exact, indexed = (
                terms(service.client.call(service.client.stub.Neighbours, pb.NeighboursRequest(model=m, **request)))
                for m in ("exact", "hnsw")
            )
            assert len(set(indexed)) == len(exact) == min(limit, similar_words)
            assert len(set(indexed) & set(exact)) >= 0.95 * len(exact)
    eventually(
        lambda: sql(site.dsn, "SELECT 1 FROM pg_stat_user_indexes WHERE indexrelname LIKE '%hnsw%' AND idx_scan > 0")
    )


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin", "vectors.tsv"])
def test_exported_vectors_load_again_with_the_same_terms(site, name):
    site.write("terms.txt", "climate change")
    site.build(toy_text() + "\n\nThe climate change brings rain.", termbase={"paths": ["terms.txt"]})
    site.run("ingest", "export", "--out", name)
    assert "climate change" in read_vectors(site.folder / name).words
    if not name.endswith("tsv"):
        loaded = KeyedVectors.load_word2vec_format(site.folder / name, binary=name.endswith("bin"))
        assert "climate_change" in loaded
        assert loaded.most_similar("coal")[0][0] in ("oil", "gas", "peat", "diesel")
    again = site.make(corpus=None, models={"again": {"kind": "imported", "path": name}})
    assert "climate change" in [term.key for term in again.terms]
