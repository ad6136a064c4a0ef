"""Run the commands under test, and measure them from outside."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import psutil
import tomli_w

from termspace.base.command import print_table

_PROGRAMS = Path(sys.executable).parent


class Measurement(NamedTuple):
    """A measurement beside its peer's, from the same run."""

    work: str
    ours: float
    peer: float
    unit: str
    against: str


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak resident memory of all its Python processes together."""
    seconds_to_answers: float
    """Until a preliminary build was active, or else the full one."""


class Listening(NamedTuple):
    address: str
    process: Any


class Installation(NamedTuple):
    """Termspace with a home of its own, or else with the environment's database."""

    home: Path | None = None

    @property
    def environment(self) -> dict[str, str]:
        own = {"TERMSPACE_HOME": str(self.home), "TERMSPACE_DSN": ""} if self.home else {}
        return {**os.environ, **own}

    def run(self, program: str, *arguments: object) -> None:
        command = [str(_PROGRAMS / program), *map(str, arguments)]
        subprocess.run(command, env=self.environment, stdout=subprocess.DEVNULL, check=True)

    def build(self, config: Path) -> Cost:
        command = [_PROGRAMS / "ingest", "build", "--config", config]
        started, peak = time.monotonic(), 0
        with (
            psutil.Popen(command, env=self.environment, stdout=sys.stderr, stderr=subprocess.PIPE, text=True) as build,
            ThreadPoolExecutor(1) as watcher,
        ):
            answering = watcher.submit(_first_answers, build.stderr)
            while build.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, sum(process.memory_info().rss for process in python_processes(build)))
                time.sleep(0.1)
            ended = time.monotonic()
        if build.returncode:
            raise SystemExit(build.returncode)
        return Cost(ended - started, peak / 1e9, (answering.result() or ended) - started)

    def service(self, *options: str) -> AbstractContextManager[Listening]:
        quiet = ("--port", "0", "--http-port", "0", "--log-level", "warning")
        return listening(_PROGRAMS / "termspace", "serve", *quiet, *options, environment=self.environment)


def _first_answers(log: IO[str]) -> float | None:
    moment = None
    for line in log:
        sys.stderr.write(line)
        if "answers from the count models" in line:
            moment = time.monotonic()
    return moment


def python_processes(parent: Any) -> list[Any]:
    return [process for process in (parent, *parent.children(recursive=True)) if process.name() != "postgres"]


@contextmanager
def listening(*command: str | Path, environment: Mapping[str, str] | None = None) -> Iterator[Listening]:
    """The command must print its gRPC address."""
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Listening(process.stdout.readline().split()[-1], process)
        finally:
            process.terminate()


def configure(folder: Path, table: Mapping[str, Any]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "termspace.toml"
    path.write_text(tomli_w.dumps(table), encoding="utf-8")
    return path


def print_measurements(rows: Iterable[Measurement]) -> None:
    print_table(["work", "ours", "peer", "unit", "the peer is", "ratio"], ((*row, row.ours / row.peer) for row in rows))


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
