"""Structured logs and Prometheus metrics. Neither ever holds a request's text, so neither holds a token."""

import logging
import os
import time
from functools import cache

from prometheus_client import REGISTRY, CollectorRegistry, Histogram, generate_latest, multiprocess
from pythonjsonlogger.json import JsonFormatter

SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"

_log = logging.getLogger("service.calls")

_SECONDS = Histogram(
    "termspace_call_seconds",
    "Time taken by calls",
    ["method", "status"],
    buckets=[0.0002, 0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
)
_series = cache(_SECONDS.labels)


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    names = {"levelname": "level", "name": "logger"}
    handler.setFormatter(
        JsonFormatter("{levelname}{name}{process}{message}", style="{", rename_fields=names, timestamp=True)
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("service").setLevel(level.upper())


def observe(method: str, status: str, started: float) -> None:
    seconds = time.monotonic() - started
    _series(method, status).observe(seconds)
    if _log.isEnabledFor(logging.DEBUG):
        _log.debug("call", extra={"method": method, "status": status, "seconds": round(seconds, 6)})


def metrics() -> bytes:
    """Of all worker processes together."""
    if SHARED_METRICS not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
