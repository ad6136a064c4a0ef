"""List, activate and prune builds."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from psycopg import Connection
from psycopg.sql import Identifier

from termspace.errors import NotFoundError
from termspace.spaces import choose_space
from termspace.store.database import Database
from termspace.store.queries import QUERIES

BUILDS_LOCK = "builds"
"""One for all spaces, since they share passages."""


class BuildInfo(NamedTuple):
    id: int
    space: str
    language: str
    created_at: datetime
    summary: Mapping[str, Any]
    active: bool


def list_builds(database: Database) -> list[BuildInfo]:
    """By space, newest first."""
    return [BuildInfo(*row) for row in database.rows("builds")]


def find_build(database: Database, space: str | None, id_: int | None) -> BuildInfo:
    """Without a number, the active build of the space."""
    builds = list_builds(database)
    if space or id_ is None:
        space = choose_space(space, {build.space for build in builds})
    for build in builds:
        if space in (None, build.space) and (build.active if id_ is None else build.id == id_):
            return build
    raise NotFoundError(f"there is no {f'build {id_}' if id_ is not None else 'active build'}; see: ingest builds")


def activate(database: Database, build: BuildInfo) -> None:
    with database.change(BUILDS_LOCK) as connection:
        if not connection.execute(QUERIES["build_exists"], {"build": build.id}).fetchone():
            raise NotFoundError(f"build {build.id} has just been pruned; see: ingest builds")
        connection.execute(QUERIES["activate"], {"space": build.space, "build": build.id})


def prune(database: Database, space: str, keep: int) -> list[int]:
    """Delete all but the active build and the `keep` newest others, and say which."""
    with database.change(BUILDS_LOCK) as connection:
        builds = (BuildInfo(*row) for row in connection.execute(QUERIES["builds"]))
        doomed = [build.id for build in builds if build.space == space and not build.active][keep:]
        indexed = [model for build in doomed for model in _indexed_models(connection, build)]
        connection.execute(QUERIES["delete_builds"], {"builds": doomed})
        connection.execute(QUERIES["delete_unused_passages"])
        for model in indexed:  # last, as it holds up readers until the commit
            connection.execute(QUERIES["drop_index"].format(index=index_name(model)))
    return doomed


def index_name(model: int) -> Identifier:
    return Identifier(f"dense_vectors_hnsw_{model}")


def _indexed_models(connection: Connection[Any], build: int) -> list[int]:
    return [id_ for id_, *_, approximate in connection.execute(QUERIES["models"], {"build": build}) if approximate]
