"""The builds and tokens that the database holds now, if it is there. Postgres announces each change."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from service.builds.holding import HeldBuilds
from service.builds.snapshot import Snapshot
from service.builds.view import View
from service.options import DEFAULT_MEGABYTES
from termspace.errors import DiskFullError, UnavailableError
from termspace.store.builds.listing import BuildInfo, list_builds
from termspace.store.database import Database
from termspace.store.termbase import join_termbases
from termspace.store.tokens import read_tokens

_log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 1
_RETRY_SECONDS = 0.25
_SECONDS_BETWEEN_DISK_CHECKS = 5


class Catalogue:
    def __init__(self, database: Database, megabytes: int = DEFAULT_MEGABYTES) -> None:
        self.database = database
        self.held = HeldBuilds(database, megabytes * 2**20)
        self.on_health: Callable[[bool], None] = lambda _: None
        self.has_tokens = False
        self.disk_is_full = False
        self._next_disk_check = 0.0
        self._view: View | None = None
        self._generations = count()
        self._refreshing = threading.Lock()
        self.refreshed, self.stopped = threading.Event(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def start(self) -> None:
        self.refresh()
        self._watcher.start()

    def stop(self) -> None:
        self.stopped.set()
        self._watcher.join(2 * _HEARTBEAT_SECONDS)

    @property
    def view(self) -> View:
        if (view := self._view) is None:
            if self.disk_is_full:
                raise DiskFullError()
            raise UnavailableError("the database cannot be reached; the service recovers when it is back")
        return view

    def refresh(self) -> None:
        with suppress(DiskFullError):  # questions are still answered, and the next refresh tries again
            join_termbases(self.database)
        with self._refreshing:
            self._view = View(next(self._generations), list_builds(self.database), read_tokens(self.database))
            self.has_tokens = bool(self._view.tokens)
            self.held.keep_only(self._view.builds.values())
        self.refreshed.set()

    def edited(self, termbase: str) -> None:
        """Call it after a write, so that the writer's next answer does not wait for Postgres to announce it."""
        with self._refreshing:
            if self._view:
                self._view.edits[termbase] = next(self._generations)

    def report_disk(self, *, full: bool) -> None:
        """Health fails while nothing can be saved, though questions are still answered."""
        if full and not self.disk_is_full:
            _log.error("disk full", extra={"cause": str(DiskFullError())})
        self.disk_is_full = full
        self._next_disk_check = time.monotonic() + _SECONDS_BETWEEN_DISK_CHECKS
        self.on_health(self._view is not None and not full)

    def snapshot(self, build: BuildInfo) -> Snapshot:
        return self.held.snapshot(build)

    def _watch(self) -> None:
        while not self.stopped.is_set():
            try:
                for changed in self.database.changes(_HEARTBEAT_SECONDS):
                    if self.stopped.is_set():
                        return
                    for termbase in changed - {""}:
                        self.edited(termbase)
                    if "" in changed:
                        self.refresh()
                        self._next_disk_check = 0
                    if time.monotonic() >= self._next_disk_check:
                        self.report_disk(full=not self.database.has_room())
            except Exception as error:  # whatever it was, the view can no longer be trusted
                if self._view:
                    _log.error("database lost", extra={"cause": str(error)})
                with self._refreshing:
                    self._view = None
                self.report_disk(full=isinstance(error, DiskFullError))
                self.stopped.wait(_RETRY_SECONDS)
