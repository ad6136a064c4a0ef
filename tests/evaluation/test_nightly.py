import json
import math
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from evaluation import nightly
from evaluation.cli import app
from evaluation.datasets.relations import Relations
from evaluation.nightly.config import Limits
from evaluation.nightly.judging import check_latency, judge
from evaluation.nightly.reports import trends
from evaluation.nightly.sheets import ScoreSheet, sheets_of
from evaluation.scoring import Ranked, accuracy, correlation, remark
from termspace import pb
from termspace.relations.kinds import Relation
from termspace.store.database import Database
from termspace.store.evaluations import Evaluation, open_record, read_evaluations
from tests.released import restore_released
from tests.support import GOLD, eventually, toy_text

WORDS = [f"w{number}" for number in range(40)]


class Nights:
    """Judges one night after another, and moves the baselines as the job does."""

    def __init__(self):
        self.baselines = {}
        self.notes = []

    def __call__(self, score, *, dataset="gold", model="m", accept=False):
        """The failures."""
        judgement = judge(list(sheets_of(1, [(dataset, model, score)])), self.baselines, Limits(), accept=accept)
        failures = [check.failure for check in judgement.checks if check.failure]
        if accept or not failures:
            kept = [sheet for id_, sheet in self.baselines.items() if id_ not in judgement.replaced]
            self.baselines = dict(enumerate([*kept, *judgement.pinned]))
        self.notes = judgement.notes
        return failures


@pytest.fixture
def night():
    return Nights()


def scored(outcomes, words=WORDS):
    return accuracy(words, words, outcomes if isinstance(outcomes, list) else [outcomes] * len(words))


def ranked(gold, ranks):
    class Subject:
        def ranks(self, queries, *_):
            return [Ranked([ranks.get(target, 0) for target in targets], targets) for targets in queries.values()]

    return next(Relations("QSYN", Relation.SYNONYM, gold).score(Subject()))


def test_small_falls_add_up_and_only_an_improvement_or_acceptance_moves_the_baseline(night):
    assert [bool(night(scored(0.8 - 0.009 * nights))) for nights in range(4)] == [False, False, True, True]
    assert night(scored(0.9)) == []
    assert "fell from 0.900 to 0.800" in night(scored(0.8))[0]
    assert night(scored(0.5), accept=True)
    assert night(scored(0.5)) == []
    assert len(night.baselines) == 2  # the model's, and the default model's


@pytest.mark.parametrize("dataset", ["gold", "another"])
def test_a_run_on_other_gold_leaves_the_baseline(night, dataset):
    night(scored(0.9))
    assert night(scored(0.2, ["x", "y", "z"]), dataset=dataset, accept=True) == []
    assert "fell from 0.900 to 0.200" in night(scored(0.2))[0]


def test_neither_editing_the_gold_nor_renaming_anything_forgives_a_fall(night):
    night(scored(0.9))
    assert night(scored(0.891, [*WORDS, "one"])) == []
    assert "fell from 0.900 to 0.882" in night(scored(0.882, [*WORDS, "one", "two"]))[0]
    assert night(scored(0.5), dataset="renamed")
    assert night(scored(0.5), model="renamed")[0].startswith("default model (renamed) accuracy fell")
    assert "'m' has a baseline, but is not in this build" in night.notes[-1]
    night(scored(0.5), model="renamed", accept=True)
    assert {sheet.model for sheet in night.baselines.values()} == {"renamed"}


def test_a_line_added_above_the_ratings_hides_no_fall(night):
    ratings = list(range(40))
    night(correlation("spearman", WORDS, ratings, ratings))
    assert "on 40 items" in night(correlation("spearman", ["new", *WORDS], [5, *ratings], [5, *ratings[::-1]]))[0]


def test_pairs_added_to_the_gold_are_no_regression_and_are_mentioned(night):
    gold = {word: ["near"] for word in WORDS}
    ranks = {"near": 1, "far": 900}
    night(ranked(gold, ranks))
    grown = gold | {word: ["near", "far", "unknown"] for word in WORDS[:10]} | {"new": ["unknown"]}
    assert night(ranked(grown, ranks)) == []
    assert night.notes == ["gold: the gold changed; only the 30 items that are as before were compared."]
    assert night(ranked(grown, ranks | {"far": 0}))[0].startswith("m coverage fell")


def test_queries_that_the_shipped_weights_have_seen_count_and_are_declared():
    class Subject:
        def ranks(self, *_):
            return [Ranked([1], ["x"], seen=True), Ranked([2], ["x"]), Ranked([1], ["x"], learnt=True, seen=True)]

    row = next(Relations("QSYN", Relation.SYNONYM, dict.fromkeys("abc", "x")).score(Subject())).row("QSYN", "related")
    assert row["value"] == 0.75
    assert remark(row).startswith("1 learnt queries left out; the shipped weights were fitted on 1 of these")


def test_covering_nothing_fails_even_on_the_first_night(night):
    assert "covers none of the 40 items" in night(scored(None))[0]
    night(scored(None), accept=True)
    assert night(scored(None)) == ["the build covers none of it"]


def test_coverage_and_latency_can_fail_a_run_and_noise_cannot(night):
    night(scored([1, 0] * 20))
    assert night(scored([0, 1] * 19 + [0, 0])) == []
    assert night(scored([1, 0] * 15 + [None] * 10))[0].startswith("m coverage fell from 100.0% to 75.0%")
    assert [bool(check_latency(*times, Limits()).failure) for times in ((4, 9), (4, 7), (1, 4))] == [True, False, False]


def test_the_trend_follows_a_renamed_model_and_breaks_where_a_model_was_absent():
    def run(model, value):
        row = {"dataset": "QSYN", "ranking": model, "value": value, "covered": 1, "main": True}
        return Evaluation(datetime.now(UTC), "pass", results=[row])

    outage = Evaluation(datetime.now(UTC), "unreachable")
    lines = trends([run("old", 0.9), run("new", 0.2), run("old", 0.8), outage])["QSYN"]
    assert {name: [None if math.isnan(y) else y for y in line.values()] for name, line in lines.items()} == {
        "old": [0.9, None, 0.8, None],
        "new": [None, 0.2, None, None],
        "default model": [0.9, 0.2, 0.8, None],
    }


@pytest.mark.parametrize(("release", "space", "builds"), [("bac53d3", "energy", set()), ("dda2b09", "wind-en", {3})])
def test_of_released_baselines_those_with_questions_stay(site, release, space, builds):
    restore_released(site.dsn, release)
    with Database(site.dsn) as database, open_record(database, space) as record:
        assert {ScoreSheet.model_validate(sheet).build for sheet in record.baselines().values()} == builds
        assert record.latency() == read_evaluations(database, space)[-1].latency_ms


def test_every_kind_of_night_is_reported_and_remembered(site, monkeypatch):
    monkeypatch.setenv("TERMSPACE_DSN", site.dsn)
    reports = site.folder / "nights"

    def run(*flags, status):
        """What it prints, once its exit status and all three files agree on `status`."""
        result = CliRunner().invoke(app, ["nightly", "--config", str(config), *flags], catch_exceptions=False)
        assert result.exit_code == {"pass": 0, "accepted": 0, "error": 1, "regression": 3, "unreachable": 4}[status]
        assert_reported(status)
        return result.output

    def assert_reported(status):
        assert json.loads((reports / "report.json").read_text())["status"] == status
        assert f": {status}</h1>" in (reports / "report.html").read_text()
        assert (ElementTree.parse(reports / "junit.xml").find("testcase/failure") is None) == (status == "pass")

    site.build()
    gold = site.write("gold.csv", GOLD)
    with site.serve() as service:
        settings = f'gold = "gold.csv"\nout = "nights"\naddress = "{service.address}"\nlimits.latency_floor_ms = 1000\n'
        config = site.write("nightly.toml", settings)
        assert "no baseline yet" in run(status="pass")
        config.write_text(settings + "[broken")
        assert "not valid TOML" in run(status="error")
        config.write_text(settings)
        gold.unlink()
        assert "gold.csv" in run(status="error")
        gold.write_text(GOLD)

        worse = site.build(toy_text(scrambled=True))
        eventually(lambda: service.client.neighbours("rain").build == worse)
        for _ in range(2):  # a failed run does not become the baseline
            assert "QSYN: narrow map fell from 1.000" in run(status="regression")
        run("--accept", status="accepted")
        run(status="pass")
        assert "accepted regression" in (reports / "report.html").read_text()
        with monkeypatch.context() as patch:
            patch.setattr(nightly, "score_service", None)
            with pytest.raises(TypeError):
                nightly.run_night(config)
        assert_reported("unfinished")
        runs = service.client.call(service.client.stub.ListEvaluations, pb.ListEvaluationsRequest()).runs
        assert [run.status for run in runs if run.passed] == ["pass", "accepted", "pass"]

    monkeypatch.setenv("TERMSPACE_DSN", f"host={site.folder}")  # the database is down too
    assert "no service answers" in run(status="unreachable")
    monkeypatch.setenv("TERMSPACE_DSN", site.dsn)
    run(status="unreachable")
    with Database(site.dsn) as database:
        history = " ".join(night.status for night in read_evaluations(database, "toy"))
    assert history == "pass error error regression regression accepted pass unreachable unreachable"
