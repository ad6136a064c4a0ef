"""Run tasks on local processes or on a Dask cluster. Tasks are the same functions either way."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any, Self, TypeVar

from joblib import cpu_count
from threadpoolctl import threadpool_limits

from ingest.compute.cache import Slot
from ingest.compute.progress import stage
from termspace.errors import InvalidInputError, TermspaceError, UnavailableError

A = TypeVar("A")
R = TypeVar("R")

_QUEUED_PER_PROCESS = 4


class Workers:
    def __init__(self, scheduler: str | None = None, processes: int | None = None) -> None:
        self.scheduler = scheduler
        self.processes: int = processes or cpu_count()
        self._executor: Executor | None = None
        self._in_flight = self.processes * _QUEUED_PER_PROCESS
        self._open = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Give back the workers' memory. They start again when needed."""
        self._open.close()
        self._executor = None

    def map(self, task: Callable[[A], R], items: Sequence[A], name: str) -> Iterator[R]:
        """Results in order. Few tasks run ahead of the reader, so results do not pile up."""
        if not items:
            return
        here = not self.scheduler and (self.processes == 1 or len(items) == 1)
        with stage(name, len(items)) as advance:
            for result in map(task, items) if here else self._results(task, items):
                advance(1)
                yield result

    def fill(self, jobs: Mapping[Slot[R], Callable[[], R]], name: str) -> int:
        """Compute the slots that are still empty, and say how many those were."""
        missing = [(slot, compute) for slot, compute in jobs.items() if not slot.filled]
        return sum(1 for _ in self.map(_fill, missing, name))

    def _results(self, task: Callable[[A], R], items: Sequence[A]) -> Iterator[R]:
        if self._executor is None:
            self._executor = self._cluster() if self.scheduler else self._pool()
        pending: deque[Future[R]] = deque()
        try:
            for item in items:
                pending.append(self._executor.submit(task, item))
                if len(pending) >= self._in_flight:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise TermspaceError(
                "a worker process died, perhaps for lack of memory; run the command again to resume, "
                "with fewer 'processes' under [compute] if it recurs"
            ) from None
        finally:
            for future in pending:
                future.cancel()

    def _pool(self) -> Executor:
        pool = ProcessPoolExecutor(self.processes, multiprocessing.get_context("spawn"), _start_worker)
        self._open.callback(partial(pool.shutdown, cancel_futures=True))
        return pool

    def _cluster(self) -> Executor:
        try:
            from distributed import Client
        except ImportError:
            raise InvalidInputError(
                "a scheduler needs Dask; in Termspace's folder run: pip install '.[dask]'"
            ) from None
        try:
            client: Any = self._open.enter_context(Client(self.scheduler, timeout=10))  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise UnavailableError(f"no Dask scheduler answers at {self.scheduler}: {error}") from None
        self._in_flight = max(self._in_flight, sum(client.nthreads().values()) * _QUEUED_PER_PROCESS)
        executor: Executor = client.get_executor(pure=False)
        return executor


def _fill(job: tuple[Slot[R], Callable[[], R]]) -> None:
    slot, compute = job
    slot.save(compute())


def _start_worker() -> None:
    # Each process has a core to itself, in the libraries loaded by now and in those loaded later.
    threadpool_limits(1)
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    die_with_parent()


def die_with_parent() -> None:
    threading.Thread(target=_outlive_no_parent, daemon=True).start()


def _outlive_no_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
