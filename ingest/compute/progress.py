"""Progress with time left, on standard error: a bar in a terminal, occasional lines in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from termspace.base.command import err

_SECONDS_BETWEEN_LINES = 20

watchers: list[Callable[[str, float | None], None]] = []
"""Each hears of a stage's name, and of the share of it that is done where that is known."""


@contextmanager
def stage(name: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with each amount of `total` that is done."""
    started = spoke = time.monotonic()
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=err,
        transient=True,
        disable=not err.is_terminal,
        speed_estimate_period=120,
    )
    task_id = bar.add_task(name, total=total)
    task = bar.tasks[0]

    def advance(amount: float) -> None:
        nonlocal spoke
        bar.advance(task_id, amount)
        _tell(name, task.percentage / 100)
        now = time.monotonic()
        if bar.disable and now - spoke > _SECONDS_BETWEEN_LINES and 0 < task.percentage < 100:
            spoke = now
            left = timedelta(seconds=round((now - started) * (100 / task.percentage - 1)))
            err.print(f"{name}: {task.percentage:.0f}%, {left} left")

    _tell(name, 0 if total else None)
    with bar:
        yield advance
    err.print(f"{name}: {time.monotonic() - started:.1f} s")


def _tell(name: str, share: float | None) -> None:
    for watcher in watchers:
        watcher(name, share)
