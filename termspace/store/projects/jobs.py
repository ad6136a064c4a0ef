"""The queue of builds, on procrastinate. The service adds and cancels jobs, and `ingest worker` runs them."""

from datetime import datetime
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

from psycopg import Connection

from termspace.errors import InvalidInputError
from termspace.store.database import Database
from termspace.store.projects.listing import holding_space
from termspace.store.queries import QUERIES

if TYPE_CHECKING:
    from procrastinate import App

TASK = "termspace.build"
SECONDS_OF_SILENCE = 10
"""After so long without a heartbeat, a worker counts as dead."""

WORKER_WITH_ENCODER = "termspace worker with encoder"
"""The application name under which such a worker connects."""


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
        if not connection.execute(QUERIES["upload_digests"], {"space": space}).fetchone():
            raise InvalidInputError("there is nothing to build from; add some documents first")
        if not any(waits for _, waits in connection.execute(QUERIES["unfinished_jobs"], {"space": space})):
            add_job(connection, space)


def cancel_builds(database: Database, space: str) -> None:
    with holding_space(database, space) as connection:
        cancel_jobs(connection, space)


def add_job(connection: Connection[Any], space: str) -> None:
    """The caller holds the space."""
    id_ = _queue().configure_task(TASK, lock=space, connection=connection).defer(space=space)
    connection.execute(QUERIES["add_job"], {"id": id_, "space": space})


def cancel_jobs(connection: Connection[Any], space: str) -> bool:
    """Says whether there were any. The caller holds the space."""
    unfinished = connection.execute(QUERIES["unfinished_jobs"], {"space": space}).fetchall()
    for id_, _ in unfinished:
        _queue().job_manager.cancel_job_by_id(id_, abort=True, connection=connection)
    return bool(unfinished)


def current_jobs(database: Database) -> dict[str, Job]:
    """By space, its running job or else its latest. A failure counts until the documents or options change."""
    return {job.space: job for job in map(Job._make, database.rows("current_jobs", silence=SECONDS_OF_SILENCE))}


def has_work(database: Database) -> bool:
    return bool(database.rows("any_unfinished_job"))


def has_worker(database: Database) -> bool:
    return bool(database.rows("living_worker", silence=SECONDS_OF_SILENCE))


def can_encode(database: Database) -> bool:
    """Whether a living worker has the encoder. Without any, the service would start one of its own."""
    if has_worker(database):
        return bool(database.rows("connected_application", name=WORKER_WITH_ENCODER))
    return encoder_is_installed()


def encoder_is_installed() -> bool:
    return find_spec("sentence_transformers") is not None


def _queue() -> "App":
    """It has no connections of its own: each call is lent the caller's, and so joins her transaction."""
    from procrastinate import App, SyncPsycopgConnector

    return App(connector=SyncPsycopgConnector())
