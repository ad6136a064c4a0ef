"""The history of nightly runs."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from psycopg.types.json import Json

from termspace.store.database import Database


class Evaluation(NamedTuple):
    build: int
    run_at: datetime
    passed: bool
    latency_ms: float
    results: Sequence[Mapping[str, Any]]
    """The rows of `termspace-eval run --json`."""
    items: Sequence[Mapping[str, Any]] = ()
    """For each row, the outcome of each item: what a later run is compared with."""


def add_evaluation(database: Database, space: str, run: Evaluation) -> None:
    database.rows(
        "add_evaluation",
        space=space,
        build=run.build,
        passed=run.passed,
        latency_ms=run.latency_ms,
        results=Json(run.results),
        items=Json(run.items),
    )


def read_evaluations(database: Database, space: str, limit: int = 90) -> list[Evaluation]:
    """The latest runs, oldest first, without their items."""
    return [Evaluation(*row) for row in reversed(database.rows("evaluations", space=space, limit=limit))]


def last_good_evaluation(database: Database, space: str) -> Evaluation | None:
    return next((Evaluation(*row) for row in database.rows("last_good_evaluation", space=space)), None)
