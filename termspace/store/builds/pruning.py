"""Delete the builds that are no longer wanted, and give their room back, even on a full disk."""

from collections.abc import Sequence
from typing import Any

from psycopg import Connection
from psycopg.sql import SQL, Literal

from termspace.store.builds.listing import BUILDS_LOCK, BuildInfo, index_name
from termspace.store.builds.reclaiming import Reclaimer
from termspace.store.database import Database
from termspace.store.queries import QUERIES

_SHARED = {table: QUERIES[f"unused_{table}"] for table in ("parts", "corpora", "passages")}
"""The tables whose rows builds share, each with the condition under which a row is no build's."""


def prune(database: Database, space: str, keep: int) -> list[int]:
    """Delete all but the active build and the `keep` newest others, say which, and shrink the tables.

    The readers of all spaces wait while a table is rewritten.
    """
    full = not database.has_room()
    with database.using_reserve() as tight:
        with database.change(BUILDS_LOCK) as connection:
            doomed = _spare_builds(connection, space)[keep:]
            delete_builds(connection, doomed, tight=tight)
        if doomed or full or tight:  # a build that failed for lack of room has left rows behind too
            with database.connection() as connection:
                Reclaimer(connection, tight=tight).give_back(["builds", *_SHARED], urgent=full or tight)
    return doomed


def retire_builds(connection: Connection[Any], space: str, keep: int) -> None:
    """Of the builds that are not in use, delete those that read a removed file, and all but the `keep` newest others.

    The tables keep the room for later builds, so no reader waits. The caller holds BUILDS_LOCK.
    """
    erased = {id_ for (id_,) in connection.execute(QUERIES["builds_with_erased_files"], {"space": space})}
    spare = _spare_builds(connection, space)
    kept = [id_ for id_ in spare if id_ not in erased][:keep]
    if doomed := [id_ for id_ in spare if id_ not in kept]:
        delete_builds(connection, doomed)


def delete_builds(connection: Connection[Any], builds: Sequence[int], *, tight: bool = False) -> None:
    """With all that no other build shares."""
    indexed = connection.execute(QUERIES["indexes_only_of"], {"builds": builds}).fetchall()
    reclaimer = Reclaimer(connection, tight=tight)
    reclaimer.delete("builds", SQL("id = ANY({}::integer[])").format(Literal(builds)))
    for table, unused in _SHARED.items():
        reclaimer.delete(table, unused)
    for (model,) in indexed:  # last, as it holds up readers until the commit
        connection.execute(QUERIES["drop_index"].format(index=index_name(model)))


def database_bytes(database: Database) -> int:
    [(size,)] = database.rows("database_size")
    return int(size)


def _spare_builds(connection: Connection[Any], space: str) -> list[int]:
    """Those that are neither active nor about to be, the newest first."""
    builds = map(BuildInfo._make, connection.execute(QUERIES["builds"]))
    return [build.id for build in builds if build.space == space and not (build.active or build.coming)]
