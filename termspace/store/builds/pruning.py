"""Delete the builds that are no longer wanted, and give their room back, even on a full disk."""

from psycopg.sql import SQL, Literal

from termspace.store.builds.listing import BUILDS_LOCK, BuildInfo, index_name
from termspace.store.builds.reclaiming import Reclaimer
from termspace.store.database import Database
from termspace.store.queries import QUERIES


def prune(database: Database, space: str, keep: int) -> list[int]:
    """Delete all but the active build and the `keep` newest others, and say which."""
    full = not database.has_room()
    with database.using_reserve() as tight:
        with database.change(BUILDS_LOCK) as connection:
            builds = (BuildInfo(*row) for row in connection.execute(QUERIES["builds"]))
            doomed = [build.id for build in builds if build.space == space and not (build.active or build.coming)][
                keep:
            ]
            indexed = connection.execute(QUERIES["indexes_only_of"], {"builds": doomed}).fetchall()
            unwanted = {
                "builds": SQL("id = ANY({}::integer[])").format(Literal(doomed)),
                "parts": QUERIES["unused_parts"],
                "corpora": QUERIES["unused_corpora"],
                "passages": QUERIES["unused_passages"],
            }
            for table, condition in unwanted.items():
                Reclaimer(connection, tight=tight).delete(table, condition)
            for (model,) in indexed:  # last, as it holds up readers until the commit
                connection.execute(QUERIES["drop_index"].format(index=index_name(model)))
        if doomed or full or tight:  # a build that failed for lack of room has left rows behind too
            with database.connection() as connection:
                Reclaimer(connection, tight=tight).give_back(unwanted, urgent=full or tight)
    return doomed


def database_bytes(database: Database) -> int:
    [(size,)] = database.rows("database_size")
    return int(size)
