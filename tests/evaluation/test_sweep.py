import csv
import json
from collections import Counter

import numpy as np
import pytest

from evaluation.scoring import accuracy, correlation
from ingest.config import load_config
from ingest.sweep import run_sweep, running
from ingest.sweep.contest import Contest
from ingest.sweep.grid import read_sweep
from termspace import InvalidInputError
from tests.support import GOLD, ROOT, toy_text


@pytest.mark.parametrize(
    ("name", "sizes"), [("sweep-2016", {"bow": 320, "word2vec": 360}), ("sweep-2014", {"bow": 36, "word2vec": 48})]
)
def test_the_examples_are_the_papers_grids(name, sizes):
    path = ROOT / f"examples/{name}.toml"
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
    scored, score = [], running.Scorer.__call__

    def interrupted_once(self, vectors):
        scored.append(vectors)
        if len(scored) == 4:
            raise KeyboardInterrupt
        return score(self, vectors)

    monkeypatch.setattr(running.Scorer, "__call__", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run_sweep(config, site.folder / "out")
    table, report, best = run_sweep(config, site.folder / "out")
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert (len(rows), len(scored)) == (8, 9)
    assert list(rows[0])[:9] == ["kind", "window", "weighting", "dimensions", "QSYN", "ws", "an", "ap", "up"]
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


def test_a_model_that_covers_little_cannot_win(site):
    # With two contexts, only the terms beside the commonest words have a vector, and those are all alike.
    easy = "\n\n".join(f"Alpha {noun} beta {number}." for noun in ("tin", "zinc") for number in range(300))
    site.write("gold.csv", GOLD + "tin,zinc,synonym\nzinc,tin,synonym\n")
    sweep = {"gold": "gold.csv", "bow": {"contexts": [2, 3000], "weighting": "none"}}
    config = site.configure("\n\n".join([easy, toy_text(sentences=90), toy_text(1, 60, scrambled=True)]), sweep=sweep)
    table, report, best = run_sweep(config, site.folder / "out")
    crippled, whole = csv.DictReader(table.read_text().splitlines())
    assert float(crippled["QSYN"]) > float(whole["QSYN"])
    assert float(crippled["QSYN coverage"]) < 0.05 < 0.95 < float(whole["QSYN coverage"])
    assert [model.contexts for model in load_config(best).models.values()] == [3000]
    page = report.read_text()
    assert page.partition("<h2>")[2].startswith("The overall choice: bow, contexts 3000, weighting none</h2>")
    assert "near-synonyms" in page
    assert all("replace the default ones" in text and "rankers" in text for text in (page, best.read_text()))

    site.write("gold.csv", "term,related,relation\npluie,neige,synonym\n")
    with pytest.raises(InvalidInputError, match="no model covers"):
        run_sweep(config, site.folder / "out")


def test_a_pair_that_one_model_lacks_has_a_cosine_of_zero_and_one_that_all_lack_is_left_out():
    cosines = [[0.1, 0.3, 0.2, 0.4, None], [0.1, 0.2, 0.3, None, None]]
    outcomes = [running._outcome(correlation("spearman", "abcde", range(1, 6), some)) for some in cosines]
    assert [outcome.value for outcome in outcomes] == pytest.approx([0.8, 1])
    assert Contest(outcomes).scores == pytest.approx([0.8, -0.2])


def test_the_held_out_estimate_sees_through_luck():
    names = [f"item {number}" for number in range(100)]
    luck = np.random.default_rng(0).random((200, 100))
    winner = Contest([running._outcome(accuracy(names, names, outcomes)) for outcomes in luck]).winner()
    assert winner.maximum - winner.held_out > 0.03
