"""The queue of builds, on procrastinate. The service adds and cancels jobs, and `ingest worker` runs them."""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from termspace.errors import InvalidInputError
from termspace.store.database import Database
from termspace.store.projects.listing import holding_space
from termspace.store.queries import QUERIES

if TYPE_CHECKING:
    from procrastinate import App

TASK = "termspace.build"
SECONDS_OF_SILENCE = 10
"""After so long without a heartbeat, a worker counts as dead."""


class Job(NamedTuple):
    id: int
    space: str
    state: str
    """queued, running, interrupted, done, failed or cancelled."""
    stage: str
    progress: float | None
    error: str
    build: int
    created_at: datetime


def queue_build(database: Database, space: str) -> None:
    """A job that waits already will read the latest uploads, so no second one is added."""
    with holding_space(database, space) as connection:
        if not connection.execute(QUERIES["uploads"], {"space": space}).fetchone():
            raise InvalidInputError("there is nothing to build from; add some documents first")
        if not any(waits for _, waits in connection.execute(QUERIES["unfinished_jobs"], {"space": space})):
            id_ = _queue().configure_task(TASK, lock=space, connection=connection).defer(space=space)
            connection.execute(QUERIES["add_job"], {"id": id_, "space": space})


def cancel_builds(database: Database, space: str) -> None:
    with holding_space(database, space) as connection:
        for id_, _ in connection.execute(QUERIES["unfinished_jobs"], {"space": space}).fetchall():
            _queue().job_manager.cancel_job_by_id(id_, abort=True, connection=connection)


def current_jobs(database: Database) -> dict[str, Job]:
    """By space, its running job or else its latest."""
    return {job.space: job for job in map(Job._make, database.rows("current_jobs", silence=SECONDS_OF_SILENCE))}


def has_work(database: Database) -> bool:
    return bool(database.rows("any_unfinished_job"))


def has_worker(database: Database) -> bool:
    return bool(database.rows("living_worker", silence=SECONDS_OF_SILENCE))


def begin_job(database: Database, id_: int) -> None:
    database.rows("begin_job", id=id_)


def report_job(database: Database, id_: int, stage: str, progress: float | None) -> None:
    database.rows("report_job", id=id_, stage=stage, progress=progress)


def end_job(database: Database, id_: int, *, build: int | None = None, error: str = "") -> None:
    """The first outcome stands."""
    database.rows("end_job", id=id_, build=build, error=error)


def _queue() -> "App":
    """It has no connections of its own: each call is lent the caller's, and so joins her transaction."""
    from procrastinate import App, SyncPsycopgConnector

    return App(connector=SyncPsycopgConnector())
