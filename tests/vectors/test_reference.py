"""Against the MAP values that the 2016 paper's own program gives."""

import csv

import pytest

from evaluation.datasets import read_gold
from evaluation.served import Served
from ingest.compute.workers import Workers
from ingest.config import load_config
from ingest.pipeline import prepare
from ingest.relations import lists
from ingest.sweep.running import score_grid
from ingest.vectors.settings import BowSettings

SETTINGS = ("weighting", "direction", "shape", "window")


@pytest.fixture(scope="module")
def reference(new_site, shared_data):
    folder = shared_data / "reference"
    with (folder / "expected-map.csv").open() as file:
        expected = {
            tuple(row.pop(key) for key in SETTINGS): {k: float(v) for k, v in row.items()}
            for row in csv.DictReader(file)
        }
    tables = {
        "corpus": {"paths": [str(folder / "tokens.txt.xz")], "format": "tokens"},
        "vocabulary": {"targets": str(folder / "targets.txt")},
    }
    return new_site(), tables, expected, shared_data / "gold/dicoenviro/ref_EN.csv"


def model(settings):
    return dict(zip(SETTINGS, settings, strict=True)) | {"window": int(settings[-1])}


def test_every_row_is_matched(reference):
    site, tables, expected, gold = reference
    prepared = prepare(load_config(site.configure(**tables)), workers := Workers(processes=1))
    outcomes = score_grid(
        prepared, [BowSettings(**model(settings)) for settings in expected], read_gold([gold], "en"), False, workers
    )
    assert len(outcomes) == 27
    for (settings, values), found in zip(expected.items(), outcomes, strict=True):
        assert {name: outcome.value for name, outcome in found.items()} == pytest.approx(values, abs=0.001), settings


def test_some_rows_are_matched_through_the_service(reference, monkeypatch):
    site, tables, expected, gold = reference
    # As in a very large vocabulary, the frequent terms get stored lists and the others are searched live.
    monkeypatch.setattr(lists, "_MOST_PAIRS", 10_000_000)
    chosen = {f"m{number}": settings for number, settings in enumerate(list(expected)[::13])}
    site.build(models={name: {"kind": "bow"} | model(settings) for name, settings in chosen.items()}, **tables)
    with site.serve() as service:
        for name, settings in chosen.items():
            served = Served(service.client, name)
            found = {dataset.name: next(dataset.score(served)) for dataset in read_gold([gold], "en")}
            assert {key: score.value for key, score in found.items()} == pytest.approx(expected[settings], abs=0.001)
            assert (found["QSYN"].covered, found["QSYN"].total, found["SETS"].covered) == (438, 517, 366)
