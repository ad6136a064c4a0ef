"""Postgres's programs, for the embedded server."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from anyio.from_thread import start_blocking_portal
from filelock import FileLock
from platformdirs import site_cache_path, user_cache_path

from termspace.base.command import err
from termspace.errors import UnavailableError

_MAJOR_VERSION = 18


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
                with start_blocking_portal() as portal:  # the caller's thread may run an event loop already
                    portal.call(_install, prefix)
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
