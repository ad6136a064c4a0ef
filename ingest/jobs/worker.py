"""Take jobs from the queue. Each runs in a process of its own, so that it can be stopped and gives its memory back."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

from procrastinate import App, JobContext, PsycopgConnector, RetryStrategy
from procrastinate.exceptions import ConnectorException, JobAborted
from procrastinate.jobs import Job, Status
from procrastinate.manager import JobManager
from psycopg.conninfo import make_conninfo

from ingest.compute.workers import die_with_parent
from termspace.base.command import err
from termspace.errors import TermspaceError, UnavailableError
from termspace.store.database import Database
from termspace.store.projects import attempts
from termspace.store.projects.attempts import Attempt, AttemptDatabase
from termspace.store.projects.caches import clear_if_stale, clear_stale_caches
from termspace.store.projects.jobs import SECONDS_OF_SILENCE, TASK, WORKER_WITH_ENCODER, encoder_is_installed

_TRIES = 3
_HEARTBEAT_SECONDS = 2
_SECONDS_BETWEEN_CACHE_CHECKS = 30

# To stop its worker is no fault of a job's, so it uses up no tries.
_AFTER_ANY_STOP = RetryStrategy(retry_exceptions=[JobAborted, UnavailableError])


def work(*, attached: bool) -> None:
    """An `attached` worker stops when its standard input closes."""
    if attached:
        threading.Thread(target=_stop_with_input, daemon=True).start()
    with Database() as database:
        err.print("Waiting for builds")
        try:
            asyncio.run(_Worker(database).run())
        except ConnectorException:
            raise UnavailableError("the database cannot be reached; start the worker again when it is back") from None


class _Worker:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._running: Attempt | None = None
        name = WORKER_WITH_ENCODER if encoder_is_installed() else "termspace worker"
        dsn = make_conninfo(database.dsn, application_name=name)
        self._app = App(connector=PsycopgConnector(conninfo=dsn, min_size=1, max_size=3))
        self._app.job_manager = _LatestAttemptsOnly(self._app, database)

        @self._app.task(name=TASK, pass_context=True, retry=_AFTER_ANY_STOP)
        async def build(context: JobContext, space: str) -> None:
            await self._attempt(_attempt_at(context.job))

    async def run(self) -> None:
        async with self._app.open_async():
            chores = [asyncio.create_task(self._rescue()), asyncio.create_task(self._clear_caches())]
            await self._app.run_worker_async(
                shutdown_graceful_timeout=0.1, update_heartbeat_interval=_HEARTBEAT_SECONDS
            )
            for chore in chores:
                chore.cancel()

    async def _attempt(self, attempt: Attempt) -> None:
        process = multiprocessing.get_context("spawn").Process(target=_build, args=(attempt,))
        process.start()
        self._running = attempt
        try:
            while await asyncio.to_thread(attempts.holds_job, self._database, attempt):
                if not process.is_alive():
                    cause = "the build stopped short, perhaps for lack of memory; the worker's log may say why"
                    attempts.fail(self._database, attempt, cause)  # unless it has an outcome
                    return
                await asyncio.to_thread(process.join, 1)
        except asyncio.CancelledError:
            pass
        finally:
            process.kill()
            process.join()
            self._running = None
        clear_if_stale(self._database, attempt.space)  # it may have written of a file after that was removed
        raise JobAborted  # the queue drops a job that someone cancelled, and keeps one whose worker stops

    async def _rescue(self) -> None:
        """Queue the jobs of dead workers again. They resume from their finished stages."""
        manager = self._app.job_manager
        while True:
            with suppress(ConnectorException, UnavailableError):  # another worker was quicker, or the database is down
                for job in await manager.get_stalled_jobs(task_name=TASK, seconds_since_heartbeat=SECONDS_OF_SILENCE):
                    if _attempt_at(job) != self._running:  # a worker that has slept finds its own job stalled
                        await self._retry_or_fail(job)
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    async def _retry_or_fail(self, job: Job) -> None:
        attempt = _attempt_at(job)
        if attempts.count_lost(self._database, attempt) < _TRIES:
            await self._app.job_manager.retry_job(job)
        else:
            attempts.fail(self._database, attempt, f"its worker died {_TRIES} times; the worker's log may say why")
            await self._app.job_manager.finish_job(job, Status.FAILED, delete_job=False)

    async def _clear_caches(self) -> None:
        while True:
            with suppress(UnavailableError):
                await asyncio.to_thread(clear_stale_caches, self._database)
            await asyncio.sleep(_SECONDS_BETWEEN_CACHE_CHECKS)


class _LatestAttemptsOnly(JobManager):
    """A worker that wakes up must not end or requeue a job that another has taken over."""

    def __init__(self, app: App, database: Database) -> None:
        super().__init__(app.connector)
        self._database = database

    async def finish_job(self, job: Job, status: Status, delete_job: bool) -> None:
        if attempts.is_latest(self._database, _attempt_at(job)):
            await super().finish_job(job, status, delete_job)

    async def retry_job(self, job: Job, *arguments: Any, **options: Any) -> None:
        if attempts.is_latest(self._database, _attempt_at(job)):
            await super().retry_job(job, *arguments, **options)


def _attempt_at(job: Job) -> Attempt:
    return Attempt(job.id or 0, job.attempts, str(job.task_kwargs["space"]))


def _build(attempt: Attempt) -> None:
    from ingest.jobs.building import build_uploads

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the worker decides what becomes of the job
    die_with_parent()
    with AttemptDatabase(attempt) as database:
        try:
            build_uploads(database)
        except (TermspaceError, OSError) as error:
            attempts.fail(database, attempt, str(error))


def _stop_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
