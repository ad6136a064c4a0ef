"""Back up and restore the embedded database."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from service.commands.tokens import print_tokens
from termspace.base.command import out
from termspace.base.home import home
from termspace.errors import InvalidInputError
from termspace.store import backup as backups

app = Typer()

Dump = Annotated[Path, Argument(metavar="FILE", help="Such as termspace.dump.")]


@app.command()
def backup(path: Dump) -> None:
    """Write the whole embedded database to one file. The service may keep running."""
    _refuse_another_server("pg_dump")
    backups.back_up(home(), path)
    out.print(f"Wrote {path} ({path.stat().st_size / 2**20:,.1f} MB).")


@app.command()
def restore(
    path: Dump,
    replace: Annotated[bool, Option("--replace", help="Set aside the database that is there.")] = False,
) -> None:
    """Make a backup the embedded database. Stop the service first."""
    _refuse_another_server("pg_restore")
    restored = backups.restore(home(), path, replace=replace)
    out.print(f"Restored {path} into {home()}.")
    if restored.former:
        out.print(f"The former database is in {restored.former}. Use that as TERMSPACE_HOME to open it, or delete it.")
    if not restored.former_was_read:
        out.print("Its revocations could not be read, so every token is revoked. See: termspace token create")
    if restored.valid_tokens:
        advice = "" if restored.former else " Revoke again any that were revoked after the backup was made."
        out.print(f"These tokens are valid now.{advice}")
        print_tokens(restored.valid_tokens)


def _refuse_another_server(program: str) -> None:
    if os.environ.get("TERMSPACE_DSN"):
        raise InvalidInputError(f"this is for the embedded database, but TERMSPACE_DSN names another; use {program}")
