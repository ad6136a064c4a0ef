"""The history of nightly runs, and the baselines that they are held to."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Literal, NamedTuple

from psycopg import Connection
from psycopg.types.json import Json

from termspace.store.database import Database
from termspace.store.queries import QUERIES

Status = Literal["pass", "regression", "accepted", "unreachable", "error"]


class Evaluation(NamedTuple):
    run_at: datetime
    status: Status
    cause: str = ""
    """Why the night has no scores, if it has none."""
    build: int = 0
    latency_ms: float = 0
    results: Sequence[Mapping[str, Any]] = ()
    """The rows of `termspace-eval run --json`."""

    @property
    def passed(self) -> bool:
        return self.status in ("pass", "accepted")


class Record:
    """A space's runs and baselines, within one transaction."""

    def __init__(self, connection: Connection[Any], space: str) -> None:
        self._connection = connection
        self._space = space

    def add(self, run: Evaluation) -> None:
        self._execute("add_evaluation", **run._asdict() | {"results": Json(run.results)})

    def baselines(self) -> dict[int, Mapping[str, Any]]:
        return dict(self._execute("baselines"))

    def pin(self, sheets: Sequence[Mapping[str, Any]], *, replacing: Collection[int]) -> None:
        self._execute("delete_baselines", ids=list(replacing))
        for sheet in sheets:
            self._execute("add_baseline", sheet=Json(sheet))

    def latency(self) -> float | None:
        return next((float(latency_ms) for (latency_ms,) in self._execute("latency_baseline")), None)

    def pin_latency(self, latency_ms: float) -> None:
        self._execute("pin_latency", latency_ms=latency_ms)

    def _execute(self, query: str, **parameters: Any) -> list[Any]:
        cursor = self._connection.execute(QUERIES[query], {"space": self._space, **parameters})
        return cursor.fetchall() if cursor.description else []


@contextmanager
def open_record(database: Database, space: str) -> Iterator[Record]:
    """Runs of one space take turns, so that each sees the baselines that the last one left."""
    with database.connection() as connection, connection.transaction():
        connection.execute(QUERIES["lock"], {"name": f"evaluations {space}"})
        yield Record(connection, space)


def read_evaluations(database: Database, space: str, limit: int = 90) -> list[Evaluation]:
    """The latest runs, oldest first."""
    return [Evaluation(*row) for row in reversed(database.rows("evaluations", space=space, limit=limit))]
