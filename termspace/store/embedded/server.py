"""The Postgres server that runs by itself when TERMSPACE_DSN names none."""

import fcntl
import hashlib
import os
import pwd
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

from termspace.errors import DiskFullError, InvalidInputError, UnavailableError
from termspace.store.embedded.mending import mend_permissions, served_from_elsewhere
from termspace.store.embedded.programs import programs
from termspace.store.embedded.reserve import Reserve

_SECONDS_TO_START = 120
# The builtin provider knows every script's letters on any system, whereas macOS has no locale C.UTF-8.
_LOCALE = ("--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8")
# With no replica to feed, a table can be rewritten without a second copy in the log.
_SETTINGS = ("--listen_addresses=", "--port=5432", "--wal_level=minimal", "--max_wal_senders=0")


class EmbeddedServer:
    """Processes share it, and the last one to `leave` stops it."""

    def __init__(self, home: Path) -> None:
        self._data = data_folder(home.resolve())
        self._folder = self._data.parent
        self._folder.mkdir(parents=True, exist_ok=True)
        self._pid_file = self._data / "postmaster.pid"
        self.reserve = Reserve(self._folder)
        # Postgres refuses to run as root.
        self._owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        # A socket's path holds about 100 bytes, which rules out the home and TMPDIR.
        self._sockets = Path("/tmp", f"termspace-{hashlib.sha256(bytes(self._folder)).hexdigest()[:16]}")
        self._turn = FileLock(home / "postgres.lock")
        self._presence = (home / "postgres.users").open("a")
        fcntl.flock(self._presence, fcntl.LOCK_SH)
        self.dsn = make_conninfo(host=str(self._sockets), port=5432, user="termspace", dbname="postgres")

    def start(self) -> None:
        """Does nothing if it runs already."""
        with self._turn:
            _wait(lambda: self._ping() != Ping.REJECT)  # while it recovers or stops
            if self._answers():
                return
            self.reserve.release_to_start()
            self._own(self._folder)
            self._make_socket_folder()
            if not self._data.exists():
                self._initialise()
            mend_permissions(self._data, (self._owner.pw_uid, self._owner.pw_gid) if self._owner else None)
            self._clear_the_way()
            if not self._serve():
                self.reserve.release_to_start(recovering=True)
                if not (self.reserve.disk_is_full and self._serve()):
                    raise self._failure()
            self.reserve.fill()

    def stop(self) -> None:
        if self._answers():
            self._shut_down()

    def leave(self) -> None:
        with self._turn, self._presence:
            if self._alone():
                self.stop()
                shutil.rmtree(self._sockets, ignore_errors=True)

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Instead of `start` and `leave`. Meanwhile no other process can use the data folder."""
        with self._turn, self._presence:
            if not self._alone():
                raise InvalidInputError("the database is in use; stop termspace serve and any other command first")
            self.stop()
            yield

    def launch(self, program: str, data: str, *arguments: str) -> subprocess.Popen[bytes]:
        """For root, the data is reached through an open descriptor, so its parents can stay private."""
        descriptor, owner = os.open(self._folder, os.O_RDONLY), self._owner
        folder = f"/proc/self/fd/{descriptor}" if owner else self._folder
        try:
            with self._folder.with_suffix(".log").open("ab") as log:
                return subprocess.Popen(
                    [programs() / program, "-D", f"{folder}/{data}", *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    cwd="/",
                    env={"PATH": os.defpath},
                    pass_fds=[descriptor],
                    start_new_session=True,
                    user=owner.pw_uid if owner else None,
                    group=owner.pw_gid if owner else None,
                    extra_groups=[] if owner else None,
                )
        finally:
            os.close(descriptor)

    def _serve(self) -> bool:
        server = self.launch("postgres", "data", *_SETTINGS, "-k", str(self._sockets))
        _wait(lambda: self._answers() or server.poll() is not None)
        return self._answers()

    def _initialise(self) -> None:
        shutil.rmtree(self._folder / "draft", ignore_errors=True)
        if self.launch("initdb", "draft", *_LOCALE, "-U", "termspace", "-A", "trust").wait():
            raise self._failure()
        (self._folder / "draft").rename(self._data)

    def _clear_the_way(self) -> None:
        """postmaster.pid may be that of a dead server, or of the original of a copy, and its number now anyone's.

        Removing it is safe: Postgres also refuses to start while any process has the folder's shared memory.
        """
        if self._pid_file.exists() and served_from_elsewhere(self._data, self.dsn):
            self._shut_down()
        if self._ping() == Ping.NO_RESPONSE:
            for stale in (self._pid_file, *self._sockets.iterdir()):
                stale.unlink(missing_ok=True)

    def _shut_down(self) -> None:
        os.kill(int(self._pid_file.read_text().split()[0]), signal.SIGINT)
        _wait(lambda: not self._pid_file.exists())

    def _alone(self) -> bool:
        try:
            fcntl.flock(self._presence, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _make_socket_folder(self) -> None:
        try:
            self._sockets.mkdir(mode=0o700)
            self._own(self._sockets)
        except FileExistsError:
            if self._sockets.lstat().st_uid != self._folder.stat().st_uid:
                raise UnavailableError(f"{self._sockets} belongs to another user; remove it") from None

    def _own(self, folder: Path) -> None:
        if self._owner:
            os.chown(folder, self._owner.pw_uid, self._owner.pw_gid)

    def _answers(self) -> bool:
        return self._ping() == Ping.OK

    def _ping(self) -> int:
        ours = self._sockets.exists() and self._sockets.lstat().st_uid == self._folder.stat().st_uid
        return PGconn.ping(self.dsn.encode()) if ours else Ping.NO_RESPONSE

    def _failure(self) -> UnavailableError:
        if self.reserve.disk_is_full:
            return DiskFullError()
        log = self._folder.with_suffix(".log")
        last = " ".join(log.read_text(errors="replace").strip().splitlines()[-3:])
        return UnavailableError(f"the embedded Postgres did not start: {last} (see {log})")


def data_folder(home: Path) -> Path:
    return home / "postgres" / "data"


def _wait(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    while not done() and time.monotonic() < deadline:
        time.sleep(0.02)
