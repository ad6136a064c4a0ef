"""On one machine the service keeps a worker for its builds. It starts one when there is work, and again if it dies."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from termspace.errors import TermspaceError
from termspace.store.database import Database
from termspace.store.projects.jobs import has_work

_log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 1
_SECONDS_TO_STOP = 10
_COMMAND = [sys.executable, "-P", "-m", "ingest", "worker", "--attached"]


@contextmanager
def keeping_a_worker(database: Database) -> Iterator[None]:
    stopped = threading.Event()
    keeper = threading.Thread(target=_keep, args=(database, stopped), daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopped.set()
        keeper.join()


def _keep(database: Database, stopped: threading.Event) -> None:
    worker: subprocess.Popen[bytes] | None = None
    while not stopped.wait(_SECONDS_BETWEEN_LOOKS):
        with suppress(TermspaceError):  # the catalogue reports a database that is down
            if (worker is None or worker.poll() is not None) and has_work(database):
                # Its input closes however the service ends, and it stops then.
                worker = subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
                _log.info("worker started", extra={"worker": worker.pid})
    if worker:
        try:
            worker.communicate(timeout=_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            worker.kill()
