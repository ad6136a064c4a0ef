"""Score the live service, and compare it with the last good run."""

import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import Field

from evaluation.datasets import read_gold
from evaluation.measures import chance_of_no_loss
from evaluation.scoring import STATISTICS
from evaluation.served import score_service
from termspace import Client, pb
from termspace.settings import Paths, RelativePath, Settings
from termspace.store.evaluations import Evaluation

_TIMED_QUERIES = 200
_MOVERS = 5


class Limits(Settings):
    """How much worse a run may be."""

    score: float = Field(default=0.01, ge=0)
    significance: float = Field(default=0.05, gt=0, le=1)
    coverage: float = Field(default=0.01, ge=0)
    latency_factor: float = Field(default=2.0, ge=1)
    latency_floor_ms: float = Field(default=5.0, ge=0)


class NightlyConfig(Settings):
    gold: Paths = Field(min_length=1)
    space: str | None = None
    address: str | None = None
    triples: RelativePath | None = None
    exact: bool = False
    out: RelativePath = Field(Path("reports"), validate_default=True)
    limits: Limits = Limits()


class Check(NamedTuple):
    dataset: str
    name: str
    before: float | None = None
    after: float | None = None
    """For a score, both are over the items that the two runs cover."""
    failure: str = ""
    movers: Sequence[tuple[str, float]] = ()
    """The items that changed most, and by how much."""


def measure(client: Client, config: NightlyConfig) -> Evaluation:
    datasets = read_gold(config.gold, client.pin().language, config.triples)
    scores = list(score_service(client, datasets, exact=config.exact))
    return Evaluation(
        build=client.build,
        run_at=datetime.now(UTC),
        passed=True,
        latency_ms=_latency(client),
        results=[score.row(dataset, ranking) for dataset, ranking, score in scores],
        items=[{"statistic": score.statistic, "items": score.items} if score.main else {} for _, _, score in scores],
    )


def compare(before: Evaluation | None, after: Evaluation, limits: Limits) -> list[Check]:
    if before is None:
        return [
            Check(r["dataset"], f"{r['ranking']} {r['measure']}", after=r["value"]) for r in after.results if r["main"]
        ]
    old, new = (
        {(r["dataset"], r["ranking"]): {**r, **i} for r, i in zip(run.results, run.items, strict=True) if r["main"]}
        for run in (before, after)
    )
    checks = [check for key in new if key in old for check in _compare_rows(old[key], new[key], limits)]
    for dataset in dict.fromkeys(dataset for dataset, _ in new):
        # Callers who name no model get the first, whatever it is called now.
        was, now = (next((row for key, row in rows.items() if key[0] == dataset), None) for rows in (old, new))
        if was and now and was["ranking"] != now["ranking"]:
            checks += _compare_rows(was, now | {"ranking": f"default model ({now['ranking']})"}, limits)
    slow = after.latency_ms > max(before.latency_ms * limits.latency_factor, limits.latency_floor_ms)
    failure = f"the median query took {after.latency_ms:.2f} ms, up from {before.latency_ms:.2f}" * slow
    return [*checks, Check("service", "latency in ms", before.latency_ms, after.latency_ms, failure)]


def _compare_rows(old: Mapping[str, Any], new: Mapping[str, Any], limits: Limits) -> Iterator[Check]:
    dataset = new["dataset"]
    name = f"{new['ranking']} {new['measure']}"
    statistic = STATISTICS[new["statistic"]]
    if shared := [item for item in new["items"] if item in old["items"]]:
        before, after = (np.array([row["items"][item] for item in shared]) for row in (old, new))
        was, now, changes = statistic(before), statistic(after), after[:, -1] - before[:, -1]
        chance = chance_of_no_loss(statistic, before, after) if was - now > limits.score else 1
        failure = f"{name} fell from {was:.3f} to {now:.3f} on {len(shared)} items (p = {chance:.3f})" * (
            was - now > limits.score and chance <= limits.significance
        )
        moved = [at for at in np.argsort(-np.abs(changes), kind="stable")[:_MOVERS] if abs(changes[at]) > 1e-4]
        yield Check(dataset, name, was, now, failure, [(shared[at], float(changes[at])) for at in moved])
    # Queries that a ranker has since learnt from are left out, which says nothing of coverage.
    if old["total"] and new["total"] and old["learnt"] == new["learnt"]:
        was, now = (row["covered"] / row["total"] for row in (old, new))
        failure = f"{new['ranking']} coverage fell from {was:.1%} to {now:.1%}" * (was - now > limits.coverage)
        yield Check(dataset, f"{new['ranking']} coverage", was, now, failure)


def _latency(client: Client) -> float:
    """The median, in milliseconds, over the most frequent terms."""
    terms = [term.term for term in client.call(client.stub.Complete, pb.CompleteRequest(limit=_TIMED_QUERIES)).terms]
    times = []
    for term in [result.term for result in client.batch(terms, limit=1) if result.status == pb.STATUS_OK]:
        started = time.perf_counter()
        client.neighbours(term)
        times.append(time.perf_counter() - started)
    return statistics.median(times or [0]) * 1000
