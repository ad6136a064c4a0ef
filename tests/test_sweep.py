import csv
import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from ingest.config import load_config
from ingest.sweep import run_sweep, running
from ingest.sweep.analysis import _held_out
from ingest.sweep.grid import read_sweep
from tests.support import GOLD, toy_text


@pytest.mark.parametrize(
    ("name", "sizes"), [("sweep-2016", {"bow": 320, "word2vec": 360}), ("sweep-2014", {"bow": 36, "word2vec": 48})]
)
def test_the_examples_are_the_papers_grids(name, sizes):
    path = Path(__file__).parents[1] / f"examples/{name}.toml"
    assert Counter(model.kind for model in read_sweep(load_config(path), path)[1]) == sizes


def test_a_sweep_resumes_and_its_winner_builds_and_scores_the_same_when_served(site, monkeypatch):
    gold = [
        site.write("gold.csv", GOLD),
        site.write("ws.txt", "rain snow 9\nrain oak 1\noil gas 8\noil fox 2\npine rice 4\n"),
        site.write("an.txt", ": x\nrain snow coal oil\nrain falls coal burns\noak grows fox hunts\n"),
        site.write("ap.csv", "word,class\nrain,a\nsnow,a\noak,b\npine,b\noil,b\n"),
        site.write("up.txt", "burn_obj peat 7\nburn_obj fox 1\nburn_obj oak 3\n"),
    ]
    site.write("triples.tsv", "noun\trel\tverb\tf\ncoal\tobj\tburn\t9\noil\tobj\tburn\t9\n")
    sweep = {
        "gold": list(map(str, gold)),
        "triples": "triples.tsv",
        "bow": {"window": [1, 2, 6], "weighting": ["mi", "log"]},
        "word2vec": {"dimensions": 4, "window": [1, 2]},
    }
    config = site.configure(toy_text(sentences=70) + "\n\n" + toy_text(1, 70, scrambled=True), sweep=sweep)
    scored, judge = [], running.Judge.__call__

    def interrupted_once(self, vectors):
        scored.append(vectors)
        if len(scored) == 4:
            raise KeyboardInterrupt
        return judge(self, vectors)

    monkeypatch.setattr(running.Judge, "__call__", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run_sweep(config, site.folder / "out")
    table, report, best = run_sweep(config, site.folder / "out")
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert (len(rows), len(scored)) == (8, 9)
    assert list(rows[0]) == ["kind", "window", "weighting", "dimensions", "QSYN", "ws", "an", "ap", "up"]
    assert "held out" in best.read_text()
    assert "http" not in report.read_text().partition("base64,")[0]

    site.run("ingest", "build", "--config", best)
    with site.serve() as service:
        served = json.loads(
            site.run(
                "termspace-eval",
                "run",
                "--gold",
                *gold,
                "--triples",
                "triples.tsv",
                "--json",
                "--address",
                service.address,
            )
        )["results"]
    for name in ("QSYN", "ws", "an", "ap", "up"):
        top = max(
            row["value"] for row in served if row["dataset"] == name and row["main"] and row["ranking"] != "related"
        )
        assert top == pytest.approx(max(float(row[name]) for row in rows), abs=1e-4)


def test_the_held_out_estimate_sees_through_luck():
    generator = np.random.default_rng(0)
    hashes = generator.integers(2**32, size=100)
    outcomes = [
        running.Outcome("map", "mean", table.mean(), 1, table, hashes) for table in generator.random((200, 100, 1))
    ]
    assert max(outcome.value for outcome in outcomes) - _held_out(outcomes) > 0.03
