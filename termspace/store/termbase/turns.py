"""A termbase's writers take turns. They wait here, so that a queue for one termbase holds up no other."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from psycopg import Connection

from termspace.base.deadline import deadline
from termspace.errors import DeadlineError, OverloadedError
from termspace.store.database import Database

_PATIENT_WRITERS = 8
_BRIEF_SECONDS = 1.0

_locks = defaultdict[tuple[str, str], threading.Lock](threading.Lock)
_long_waits = threading.Semaphore(_PATIENT_WRITERS)


def lock_of(termbase: str) -> str:
    return f"termbase {termbase}"


@contextmanager
def writing(database: Database, termbase: str) -> Iterator[Connection[Any]]:
    """A transaction in which nobody else writes to the termbase, so that what was checked stays true.

    Only the writer whose turn it is takes a connection, with which it may still wait for another process.
    """
    lock = _locks[database.dsn, termbase]
    if not lock.acquire(timeout=_BRIEF_SECONDS):
        _wait_long(lock, termbase)
    try:
        with database.change(lock_of(termbase), termbase=termbase) as connection:
            yield connection
    finally:
        lock.release()


def _wait_long(lock: threading.Lock, termbase: str) -> None:
    """Few may, since each keeps one of the service's threads."""
    if not _long_waits.acquire(blocking=False):
        raise OverloadedError(f"many writers are waiting for the termbase '{termbase}'; try again shortly")
    try:
        until = deadline.get()
        if not lock.acquire(timeout=-1 if until is None else max(0, until - time.monotonic())):
            raise DeadlineError("the deadline passed while another write to the termbase was under way")
    finally:
        _long_waits.release()
