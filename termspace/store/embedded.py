"""The Postgres server that runs by itself when TERMSPACE_DSN names none."""

import asyncio
import fcntl
import hashlib
import os
import pwd
import shutil
import signal
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from filelock import FileLock
from platformdirs import site_cache_path, user_cache_path
from psycopg.conninfo import make_conninfo

from termspace.command import err
from termspace.errors import UnavailableError

_MAJOR_VERSION = 18
_SECONDS_TO_START = 120


class EmbeddedServer:
    """Processes share it, and the last one to `leave` stops it."""

    def __init__(self, home: Path) -> None:
        self._folder = home.resolve() / "postgres"
        self._folder.mkdir(parents=True, exist_ok=True)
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
            if self._answers():
                return
            self._own(self._folder)
            self._make_socket_folder()
            if not (self._folder / "data").exists():
                self._initialise()
            deadline = time.monotonic() + _SECONDS_TO_START
            server = self.launch("postgres", "data", "-h", "", "-p", "5432", "-k", str(self._sockets))
            while not self._answers():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise self._failure()
                time.sleep(0.02)

    def stop(self) -> None:
        pid_file = self._folder / "data" / "postmaster.pid"
        if self._answers():
            os.kill(int(pid_file.read_text().split()[0]), signal.SIGINT)
            deadline = time.monotonic() + _SECONDS_TO_START
            while pid_file.exists() and time.monotonic() < deadline:
                time.sleep(0.02)

    def leave(self) -> None:
        with self._turn, self._presence:
            try:
                fcntl.flock(self._presence, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            self.stop()
            shutil.rmtree(self._sockets, ignore_errors=True)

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

    def _initialise(self) -> None:
        shutil.rmtree(self._folder / "draft", ignore_errors=True)
        if self.launch("initdb", "draft", "--locale=C.UTF-8", "-E", "UTF8", "-U", "termspace", "-A", "trust").wait():
            raise self._failure()
        (self._folder / "draft").rename(self._folder / "data")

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
        ours = self._sockets.exists() and self._sockets.lstat().st_uid == self._folder.stat().st_uid
        return ours and psycopg.pq.PGconn.ping(self.dsn.encode()) == psycopg.pq.Ping.OK

    def _failure(self) -> UnavailableError:
        log = self._folder.with_suffix(".log")
        last = " ".join(log.read_text(errors="replace").strip().splitlines()[-3:])
        return UnavailableError(f"the embedded Postgres did not start: {last} (see {log})")


def programs() -> Path:
    """The folder of Postgres's programs, installed on first use where its user can read them."""
    cache = (site_cache_path if os.geteuid() == 0 else user_cache_path)("termspace")
    prefix = cache / f"postgresql-{_MAJOR_VERSION}"
    umask = os.umask(0o022)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if not (prefix / "complete").exists():
                err.print("Installing PostgreSQL and pgvector from conda-forge, once")
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(prefix))
                (prefix / "complete").touch()
    finally:
        os.umask(umask)
    return prefix / "bin"


async def _install(prefix: Path) -> None:
    from rattler import VirtualPackage, install, solve

    try:
        wanted = [f"postgresql {_MAJOR_VERSION}.*", "pgvector >=0.8"]
        records = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
        with TemporaryDirectory(dir=prefix.parent) as downloads:
            await install(records, prefix, cache_dir=Path(downloads), show_progress=False)
    except Exception as error:  # py-rattler's errors share no base class
        raise UnavailableError(
            f"cannot install Postgres from conda-forge ({error}); connect, or name a server in TERMSPACE_DSN"
        ) from None
