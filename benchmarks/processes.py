"""Run the commands under test, and measure them from outside."""

import subprocess
import sys
import time
from collections.abc import Iterator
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
def listening(*command: str | Path) -> Iterator[str]:
    """Yields the gRPC address that the command prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def service() -> AbstractContextManager[str]:
    return listening(PROGRAMS / "termspace", "serve", "--port", "0", "--http-port", "0", "--log-level", "warning")
