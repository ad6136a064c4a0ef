"""Back up the embedded database while it is in use, and restore it whole or not at all."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psycopg
from psycopg.types.json import Json

from termspace.errors import InvalidInputError, NotFoundError, TermspaceError, UnavailableError
from termspace.store.database import Database
from termspace.store.embedded.programs import programs
from termspace.store.embedded.server import EmbeddedServer, data_folder
from termspace.store.queries import QUERIES
from termspace.store.tokens import Token, read_tokens


def back_up(home: Path, path: Path) -> None:
    """The schema is left as it is, so that this can come before an upgrade."""
    if not data_folder(home).exists():
        raise NotFoundError(f"{home} holds no database; is TERMSPACE_HOME set as usual?")
    if path.is_dir() or not path.parent.is_dir():
        raise InvalidInputError(f"{path}: name a file in a folder that exists, as in termspace.dump")
    with _running(home) as server, TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
        draft = Path(scratch, "dump")
        draft.touch(0o600)
        _run("pg_dump", "--format=custom", "--file", draft, server.dsn)
        draft.replace(path)


class Restored(NamedTuple):
    former: Path | None
    """The home to which the former database was moved."""
    former_was_read: bool
    """Otherwise nothing is known of its revocations, so every token is revoked."""
    valid_tokens: list[Token]


def restore(home: Path, path: Path, *, replace: bool = False) -> Restored:
    """The former database need not be able to start. What was revoked in it stays revoked."""
    _check_dump(path)
    former = None
    if data_folder(home).exists():
        if not replace:
            raise InvalidInputError(f"{home} has a database; add --replace to set it aside and use the backup")
        former = home / f"replaced-{datetime.now():%Y%m%d-%H%M%S}"
    former_tokens = _tokens_in(home) if former else []

    with EmbeddedServer(home).stopped(), TemporaryDirectory(dir=home, prefix="restoring-") as scratch:
        with _running(Path(scratch)) as server:
            _run("pg_restore", "--no-owner", "--no-privileges", "--exit-on-error", "--dbname", server.dsn, path)
            with Database(server.dsn) as database:  # which migrates an older backup, and refuses a newer one
                if former_tokens is None:
                    database.rows("revoke_all_tokens")
                else:
                    database.rows("keep_revocations", tokens=Json(former_tokens))
                database.rows("analyse_all")
                valid = [token for token in read_tokens(database).values() if not token.revoked]
        if former:
            data_folder(former).parent.mkdir(parents=True)
            data_folder(home).rename(data_folder(former))
        data_folder(Path(scratch)).rename(data_folder(home))
    return Restored(former, former_tokens is not None, valid)


def _tokens_in(home: Path) -> list[dict[str, Any]] | None:
    """The rows as they are, without migrating them. None if the database is too broken to say."""
    try:
        with _running(home) as server, psycopg.connect(server.dsn) as connection:
            return [row for (row,) in connection.execute(QUERIES["token_rows"])]
    except (UnavailableError, psycopg.Error):
        return None


def _check_dump(path: Path) -> None:
    if not path.is_file():
        raise InvalidInputError(f"{path}: no such file")
    listing = subprocess.run([programs() / "pg_restore", "--list", path.absolute()], capture_output=True, check=False)
    if b" termspace_version " not in listing.stdout:
        raise InvalidInputError(f"{path}: not a backup; make one with: termspace backup FILE")


@contextmanager
def _running(home: Path) -> Iterator[EmbeddedServer]:
    server = EmbeddedServer(home)
    try:
        server.start()
        yield server
    finally:
        server.leave()


def _run(program: str, *arguments: str | Path) -> None:
    whole = [argument.absolute() if isinstance(argument, Path) else argument for argument in arguments]
    done = subprocess.run([programs() / program, *whole], capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise TermspaceError(f"{' '.join(done.stderr.split())[:500]}; nothing was changed")
