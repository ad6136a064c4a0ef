"""Mend a data folder that was copied, moved, or left by a server that was killed."""

import os
import uuid
from pathlib import Path

import psycopg
from psycopg.conninfo import make_conninfo

from termspace.errors import UnavailableError

_SOCKETS_LINE = 4


def mend_permissions(data: Path, owner: tuple[int, int] | None) -> None:
    """Postgres must own its folder, and nobody else may read it. `owner` stands in for root."""
    found = data.stat().st_uid
    if owner and found == 0:
        for path in (*data.rglob("*"), data):  # the folder last, so that an interruption is made good next time
            os.chown(path, *owner, follow_symlinks=False)
    elif found != (owner[0] if owner else os.geteuid()):
        raise UnavailableError(f"{data} belongs to another user; run as that user, or take it over with chown -R")
    data.chmod(0o700)


def served_from_elsewhere(data: Path, dsn: str) -> bool:
    """Whether the server in postmaster.pid runs on this very folder, as after a move, and not on its original."""
    lines = (data / "postmaster.pid").read_text(errors="replace").splitlines()
    if len(lines) <= _SOCKETS_LINE or not lines[_SOCKETS_LINE]:
        return False
    marker = data / f"marker-{uuid.uuid4().hex}"
    marker.touch()
    try:
        with psycopg.connect(make_conninfo(dsn, host=lines[_SOCKETS_LINE], connect_timeout=5)) as connection:
            [(seen,)] = connection.execute("SELECT (pg_stat_file(%s, true)).size IS NOT NULL", [marker.name])
            return bool(seen)
    except psycopg.OperationalError:
        return False
    finally:
        marker.unlink()
