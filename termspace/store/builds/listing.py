"""List and activate builds."""

import time
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from psycopg.sql import Identifier

from termspace.base.spaces import choose_space
from termspace.errors import NotFoundError
from termspace.store.builds.summary import Summary
from termspace.store.database import Database
from termspace.store.queries import QUERIES

BUILDS_LOCK = "builds"
"""One for all spaces, since they share passages and parts."""

_SECONDS_FOR_SERVICES = 60


class BuildInfo(NamedTuple):
    id: int
    space: str
    language: str
    termbase: str
    corpus: int | None
    """None in a space of imported vectors alone."""
    created_at: datetime
    preliminary: bool
    active: bool
    coming: bool
    """Whether it is about to become active."""

    @property
    def version(self) -> tuple[int, int | None]:
        """A build changes only when a file is removed, which gives it another corpus."""
        return self.id, self.corpus


def list_builds(database: Database) -> list[BuildInfo]:
    """By space, newest first."""
    return [BuildInfo(*row) for row in database.rows("builds")]


def active_build(database: Database, space: str) -> BuildInfo | None:
    return next((build for build in list_builds(database) if build.space == space and build.active), None)


def read_summaries(database: Database, builds: Iterable[BuildInfo]) -> dict[int, Summary]:
    """By build. They can be long, so they are read only for those who show them."""
    rows = database.rows("summaries", builds=[build.id for build in builds])
    return {id_: Summary.model_validate(summary) for id_, summary in rows}


def find_build(database: Database, space: str | None, id_: int | None) -> BuildInfo:
    """Without a number, the active build of the space."""
    builds = list_builds(database)
    if space or id_ is None:
        space = choose_space(space, {build.space for build in builds})
    for build in builds:
        if space in (None, build.space) and (build.active if id_ is None else build.id == id_):
            return build
    raise NotFoundError(f"there is no {f'build {id_}' if id_ is not None else 'active build'}; see: ingest builds")


def activate(database: Database, space: str, build: int) -> None:
    """Running services load the build first, so that no caller waits for that. One that is too slow is not awaited."""
    _point_at(database, "announce_build", space, build)
    until = time.monotonic() + _SECONDS_FOR_SERVICES
    while database.rows("services_without_build", build=build) and time.monotonic() < until:
        time.sleep(0.05)
    _point_at(database, "activate", space, build)


def _point_at(database: Database, query: str, space: str, build: int) -> None:
    with database.change(BUILDS_LOCK) as connection:
        if not connection.execute(QUERIES["build_exists"], {"build": build}).fetchone():
            raise NotFoundError(f"build {build} has just been pruned; see: ingest builds")
        connection.execute(QUERIES[query], {"space": space, "build": build})


def index_name(model: int) -> Identifier:
    return Identifier(f"dense_vectors_hnsw_{model}")
