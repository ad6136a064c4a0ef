"""A rebuild repeats no work and no storage, a first build answers early, and a service is ready before it switches."""

import subprocess
import sys

import psutil
import pytest

from ingest import building, pipeline
from termspace import pb
from termspace.store.builds.listing import activate, list_builds
from termspace.store.builds.presence import presence
from termspace.store.builds.pruning import prune
from termspace.store.database import Database
from tests.support import eventually, sql, terms, toy_text

MODELS = {"narrow": {"kind": "bow"}, "dense": {"kind": "word2vec", "dimensions": 8, "epochs": 1}}
STORED = ("terms", "lists", "sparse_vectors", "dense_vectors", "profiles", "corpus_blocks")


def rows(site):
    return {table: sql(site.dsn, f"SELECT count(*) FROM {table}")[0][0] for table in STORED}


@pytest.fixture
def pipeline_runs(monkeypatch):
    runs, train_models = [], pipeline.train_models

    def counted(prepared, settings, *arguments):
        runs.append(list(settings))
        return train_models(prepared, settings, *arguments)

    monkeypatch.setattr(pipeline, "train_models", counted)
    return runs


def test_an_unchanged_rebuild_is_a_new_build_that_outlives_the_one_it_repeats(site, pipeline_runs):
    first = site.build(models=MODELS)
    stored = rows(site)
    assert site.build(models=MODELS) == first + 1
    assert len(pipeline_runs) == 1
    with Database(site.dsn) as database:
        assert prune(database, "toy", keep=0) == [first]
    assert rows(site) == stored
    with site.serve() as service:
        assert terms(service.client.neighbours("rain", model="dense", limit=60))


def test_whatever_settles_a_build_makes_it_run_again(site, pipeline_runs):
    site.write("stop.txt", "the\n")
    site.write("glossary.csv", "term,related,relation\nrain,snow,synonym\n")
    tables = {"vocabulary": {"stop_words": "stop.txt"}, "termbase": {"paths": ["glossary.csv"]}}
    site.build(**tables)
    changes = {"stop.txt": "the\nin\n", "glossary.csv": "term,related,relation\noak,pine,synonym\n"}
    for name, text in (changes | {"corpus/text.txt": toy_text(seed=1), "corpus/empty.txt": ""}).items():
        site.write(name, text)
        site.build(**tables)
    site.build(**tables, models={"narrow": {"kind": "bow", "role": "wide"}})
    with site.serve() as service:
        decision = pb.DecideRequest(term="oil", related="gas", relation=pb.RELATION_FRAME, verdict=pb.VERDICT_REJECTED)
        service.client.call(service.client.stub.Decide, decision)
    site.build(**tables)
    assert len(pipeline_runs) == 7


def test_a_further_model_adds_only_its_own_vectors_and_pruning_takes_only_those(site):
    first = site.build()
    alone = rows(site)
    site.build(models=MODELS)
    both = rows(site)
    assert both["dense_vectors"] > alone["dense_vectors"]
    assert [both[table] for table in ("terms", "sparse_vectors")] == [alone["terms"], alone["sparse_vectors"]]
    with Database(site.dsn) as database:
        activate(database, "toy", first)
        prune(database, "toy", keep=0)
    assert rows(site) == alone


def test_a_long_first_build_is_preceded_by_one_of_the_count_models(site, monkeypatch, pipeline_runs):
    monkeypatch.setattr(building, "LONG_TRAINING", 1000)
    full = site.build(models=MODELS)
    site.build(toy_text(seed=1), models=MODELS)
    assert pipeline_runs == [["narrow"], ["narrow", "dense"], ["narrow", "dense"]]
    with site.serve() as service, Database(site.dsn) as database:
        assert [build.preliminary for build in list_builds(database)] == [False, False, True]
        activate(database, "toy", full - 1)
        eventually(lambda: service.client.neighbours("rain").build == full - 1)
        assert "preliminary" in site.run("termspace", "spaces", "--address", service.address)
        answer = service.client.related("rain", "synonym", limit=4)
        assert "preliminary" in answer.ranker
        assert set(terms(answer)) == {"snow", "hail", "sleet", "drizzle"}


def test_an_activation_waits_until_each_service_has_loaded_the_build(site):
    first, second = site.build(), site.build(toy_text(seed=1))

    def state():
        return [(build.id, build.active, build.coming) for build in list_builds(database)]

    with Database(site.dsn) as database, presence(database) as hold:
        hold({second})
        rollback = site.start("ingest", "activate", first)
        eventually(lambda: state() == [(second, True, False), (first, False, True)], seconds=120)
        assert prune(database, "toy", keep=0) == []
        assert rollback.poll() is None
        hold({first, second})
        assert " is active" in rollback.communicate()[0]
        assert state() == [(second, False, False), (first, True, False)]


def test_workers_map_the_same_vectors_before_any_call(speeches):
    with speeches.serve("--workers", 2) as service:
        maps = [child.memory_maps() for child in psutil.Process(service.process.pid).children()]
    models = [{one.path for one in mapped if "/model-" in one.path} for mapped in maps]
    one, other = filter(None, models)
    assert one == other


@pytest.mark.parametrize("command", ["related", "concordance", "terms", "equivalents", "decide"])
def test_a_query_from_the_command_line_imports_no_heavy_library(command):
    script = f"import sys, service.cli; service.cli.app_for({command!r}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "grpc" in modules
    assert {"numpy", "psycopg", "pydantic"}.isdisjoint(modules)
