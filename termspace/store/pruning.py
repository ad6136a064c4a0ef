"""Delete the builds that are no longer wanted."""

from typing import Any

from psycopg import Connection

from termspace.store.builds import BUILDS_LOCK, BuildInfo, index_name
from termspace.store.database import Database
from termspace.store.queries import QUERIES


def prune(database: Database, space: str, keep: int) -> list[int]:
    """Delete all but the active build and the `keep` newest others, and say which."""
    with database.change(BUILDS_LOCK) as connection:
        builds = (BuildInfo(*row) for row in connection.execute(QUERIES["builds"]))
        doomed = [build.id for build in builds if build.space == space and not build.active][keep:]
        indexed = [model for build in doomed for model in _indexed_models(connection, build)]
        connection.execute(QUERIES["delete_builds"], {"builds": doomed})
        connection.execute(QUERIES["delete_unused_corpora"])
        connection.execute(QUERIES["delete_unused_passages"])
        for model in indexed:  # last, as it holds up readers until the commit
            connection.execute(QUERIES["drop_index"].format(index=index_name(model)))
    return doomed


def _indexed_models(connection: Connection[Any], build: int) -> list[int]:
    return [id_ for id_, *_, approximate in connection.execute(QUERIES["models"], {"build": build}) if approximate]
