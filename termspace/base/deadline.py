"""The time by which a call must be answered."""

import time
from contextvars import ContextVar

from termspace.errors import DeadlineError

deadline: ContextVar[float | None] = ContextVar("deadline", default=None)
"""By `time.monotonic`. Postgres cancels a statement that runs past it."""


def seconds_left() -> float | None:
    """As a timeout: never negative, and None where there is no deadline."""
    until = deadline.get()
    return None if until is None else max(0, until - time.monotonic())


def check_deadline() -> None:
    """For long loops, which Postgres cannot cancel."""
    if (until := deadline.get()) is not None and time.monotonic() > until:
        raise DeadlineError("the deadline passed, and the work was dropped")
