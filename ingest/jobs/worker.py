"""Take jobs from the queue. Each runs in a process of its own, so that it can be stopped and gives its memory back."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress

from procrastinate import App, JobContext, PsycopgConnector
from procrastinate.exceptions import ConnectorException, JobAborted
from procrastinate.jobs import Status

from ingest.compute.workers import die_with_parent
from termspace.base.command import err
from termspace.errors import TermspaceError, UnavailableError
from termspace.store.database import Database
from termspace.store.projects.jobs import SECONDS_OF_SILENCE, TASK, end_job

_TRIES = 3
_HEARTBEAT_SECONDS = 2


def work(*, attached: bool) -> None:
    """An `attached` worker stops when its standard input closes."""
    if attached:
        threading.Thread(target=_stop_with_input, daemon=True).start()
    with Database() as database:
        err.print("Waiting for builds")
        try:
            asyncio.run(_work(database))
        except ConnectorException:
            raise UnavailableError("the database cannot be reached; start the worker again when it is back") from None


async def _work(database: Database) -> None:
    app = App(connector=PsycopgConnector(conninfo=database.dsn, min_size=1, max_size=3))

    @app.task(name=TASK, pass_context=True, retry=_TRIES)
    async def build(context: JobContext, space: str) -> None:
        await _run(database, context.job.id or 0, space)

    async with app.open_async():
        rescuer = asyncio.create_task(_rescue(app, database))
        await app.run_worker_async(
            shutdown_graceful_timeout=0.1,
            update_heartbeat_interval=_HEARTBEAT_SECONDS,
            abort_job_polling_interval=_HEARTBEAT_SECONDS,
        )
        rescuer.cancel()


async def _run(database: Database, job: int, space: str) -> None:
    process = multiprocessing.get_context("spawn").Process(target=_build, args=(job, space))
    process.start()
    try:
        await asyncio.to_thread(process.join)
    except asyncio.CancelledError:
        raise JobAborted from None  # the queue drops a job that someone cancelled, and keeps one whose worker stops
    finally:
        process.kill()
    if process.exitcode:
        end_job(
            database, job, error="the build stopped short, perhaps for lack of memory; the worker's log may say why"
        )


def _build(job: int, space: str) -> None:
    from ingest.jobs.building import build_uploads

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the worker decides what becomes of the job
    die_with_parent()
    with Database() as database:
        try:
            end_job(database, job, build=build_uploads(database, job, space))
        except (TermspaceError, OSError) as error:
            end_job(database, job, error=str(error))


async def _rescue(app: App, database: Database) -> None:
    """Queue the jobs of dead workers again. They resume from their finished stages."""
    while True:
        for job in await app.job_manager.get_stalled_jobs(task_name=TASK, seconds_since_heartbeat=SECONDS_OF_SILENCE):
            with suppress(ConnectorException):  # another worker was quicker
                if job.attempts + 1 < _TRIES:
                    await app.job_manager.retry_job(job)
                else:
                    end_job(
                        database, job.id or 0, error=f"its worker died {_TRIES} times; the worker's log may say why"
                    )
                    await app.job_manager.finish_job(job, Status.FAILED, delete_job=False)
        await asyncio.sleep(_HEARTBEAT_SECONDS)


def _stop_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
