"""Run the commands under test, and measure them from outside."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PROGRAMS = Path(sys.executable).parent


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak resident memory of all its Python processes together."""


def cost_of_build(config: Path) -> Cost:
    started, peak = time.monotonic(), 0
    with psutil.Popen([PROGRAMS / "ingest", "build", "--config", config], stdout=sys.stderr) as build:
        while build.poll() is None:
            with suppress(psutil.NoSuchProcess):
                ours = (process for process in (build, *build.children(recursive=True)) if process.name() != "postgres")
                peak = max(peak, sum(process.memory_info().rss for process in ours))
            time.sleep(0.25)
    if build.returncode:
        raise SystemExit(build.returncode)
    return Cost(time.monotonic() - started, peak / 1e9)


@contextmanager
def listening(*command: str | Path, environment: Mapping[str, str] | None = None) -> Iterator[str]:
    """Yields the gRPC address that the command prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def service() -> AbstractContextManager[str]:
    return listening(PROGRAMS / "termspace", "serve", "--port", "0", "--http-port", "0", "--log-level", "warning")


class Release(NamedTuple):
    """An installed Termspace and its home: this one by default."""

    programs: Path = PROGRAMS
    home: Path | None = None

    @property
    def environment(self) -> dict[str, str]:
        own = {"TERMSPACE_HOME": str(self.home), "TERMSPACE_DSN": ""} if self.home else {}
        return {**os.environ, **own}

    def service(self, *options: str) -> AbstractContextManager[str]:
        quiet = ("--port", "0", "--http-port", "0", "--log-level", "warning")
        return listening(self.programs / "termspace", "serve", *quiet, *options, environment=self.environment)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
