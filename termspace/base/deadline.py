"""The time by which a call must be answered."""

import time
from contextvars import ContextVar

from termspace.errors import DeadlineError

deadline: ContextVar[float | None] = ContextVar("deadline", default=None)
"""By `time.monotonic`. Postgres cancels a statement that runs past it."""


def check_deadline() -> None:
    """For long loops, which Postgres cannot cancel."""
    if (until := deadline.get()) is not None and time.monotonic() > until:
        raise DeadlineError("the deadline passed, and the work was dropped")
