"""One run of a job. It may act only while it holds the job, which a cancellation or another worker can take away."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from psycopg import Connection

from termspace.errors import TermspaceError
from termspace.store.builds.pruning import retire_builds
from termspace.store.database import Database
from termspace.store.queries import QUERIES

_BUILDS_KEPT = 5


class Attempt(NamedTuple):
    job: int
    number: int
    """How many came before it."""
    space: str


class JobLostError(TermspaceError):
    """The job was cancelled, or given to another worker while this one was silent."""


class AttemptDatabase(Database):
    """The database as a job sees it. Whatever it publishes or activates is rolled back unless it holds the job."""

    def __init__(self, attempt: Attempt, dsn: str | None = None) -> None:
        super().__init__(dsn)
        self.attempt = attempt
        [(self._newest_earlier_build,)] = self.rows("newest_build", space=attempt.space)

    def begin(self) -> None:
        self.rows("begin_job", **self.attempt._asdict())

    def report(self, stage: str, progress: float | None) -> None:
        self.rows("report_job", **self.attempt._asdict(), stage=stage, progress=progress)

    @contextmanager
    def change(self, lock: str, *, termbase: str = "") -> Iterator[Connection[Any]]:
        """The change that activates the full build also ends the job, so that no cancellation comes between."""
        attempt = {**self.attempt._asdict(), "after": self._newest_earlier_build}
        with super().change(lock, termbase=termbase) as connection:
            yield connection
            connection.execute(QUERIES["hold_project_space"], attempt)  # as a cancellation does
            if connection.execute(QUERIES["attempt_is_wanted"], attempt).fetchone() != (True,):
                raise JobLostError
            if connection.execute(QUERIES["record_active_build"], attempt).rowcount:
                retire_builds(connection, self.attempt.space, _BUILDS_KEPT)


def is_latest(database: Database, attempt: Attempt) -> bool:
    """Whether the queue still counts it as the job's running attempt, be the job cancelled or not."""
    return bool(database.rows("attempt_is_wanted", **attempt._asdict()))


def holds_job(database: Database, attempt: Attempt) -> bool:
    return database.rows("attempt_is_wanted", **attempt._asdict()) == [(True,)]


def fail(database: Database, attempt: Attempt, error: str) -> None:
    """The first outcome stands."""
    database.rows("fail_job", **attempt._asdict(), error=error)


def count_lost(database: Database, attempt: Attempt) -> int:
    """Records that its worker has died, and says how often that has happened to the job."""
    return max((count for (count,) in database.rows("lose_attempt", **attempt._asdict())), default=0)
