"""The builds that are in memory. Each is loaded when it is asked for, and those that were used last stay."""

import logging
import threading
from collections.abc import Iterable
from contextvars import Context
from typing import NamedTuple

from cachetools import LRUCache

from service.builds.snapshot import Snapshot
from termspace.store.builds.listing import BuildInfo, read_summaries
from termspace.store.database import Database

_log = logging.getLogger(__name__)

# A little more than a default build takes once it has answered every kind of question, mapped files included.
_BYTES_FOR_ANY_BUILD = 4 * 2**20
_BYTES_A_TERM = 24_000
_BYTES_A_TOKEN = 20


class _Held(NamedTuple):
    snapshot: Snapshot
    size: int


class HeldBuilds:
    def __init__(self, database: Database, most_bytes: int) -> None:
        self._database = database
        # However large they are, two fit: an answer about translations needs both.
        self._held = LRUCache[tuple[int, int | None], _Held](most_bytes, lambda held: min(held.size, most_bytes // 2))
        self._using, self._loading = threading.Lock(), threading.Lock()

    def __contains__(self, build: BuildInfo) -> bool:
        with self._using:
            return build.version in self._held

    def snapshot(self, build: BuildInfo) -> Snapshot:
        if snapshot := self._find(build):
            return snapshot
        with self._loading:
            return self._find(build) or Context().run(self._load, build)  # free of the caller's deadline

    def keep_only(self, builds: Iterable[BuildInfo]) -> None:
        with self._using:
            for version in set(self._held) - {build.version for build in builds}:
                del self._held[version]

    def _find(self, build: BuildInfo) -> Snapshot | None:
        with self._using:
            held = self._held.get(build.version)
        return held.snapshot if held else None

    def _load(self, build: BuildInfo) -> Snapshot:
        tokens = sum(summary.tokens for summary in read_summaries(self._database, [build]).values())
        snapshot = Snapshot(self._database, build)
        size = _BYTES_FOR_ANY_BUILD + _BYTES_A_TERM * len(snapshot.terms) + _BYTES_A_TOKEN * tokens
        with self._using:
            self._held[build.version] = _Held(snapshot, size)
        _log.info("build loaded", extra={"space": build.space, "build": build.id})
        return snapshot
