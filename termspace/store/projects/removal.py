"""Remove documents, and delete whole projects, from everywhere that holds their text."""

from collections.abc import Sequence

from termspace.errors import NotFoundError
from termspace.store.builds.erasing import erase_files
from termspace.store.builds.listing import BUILDS_LOCK
from termspace.store.builds.pruning import delete_builds, retire_builds
from termspace.store.database import Database
from termspace.store.projects import jobs
from termspace.store.projects.caches import clear_if_stale
from termspace.store.projects.listing import hold_space
from termspace.store.queries import QUERIES
from termspace.store.termbase.turns import lock_of


def remove_files(database: Database, space: str, names: Sequence[str]) -> None:
    """Their sentences leave every build now. Those builds still have their words, and go after the next one."""
    with database.change(BUILDS_LOCK) as connection:
        hold_space(connection, space)
        deleted = connection.execute(QUERIES["delete_uploads"], {"space": space, "names": list(names)})
        removed = [name for (name,) in deleted]
        if not removed:
            return
        connection.execute(QUERIES["revise_space"], {"space": space})
        erase_files(connection, space, removed)
        was_building = jobs.cancel_jobs(connection, space)  # a running job has read the files
        if not connection.execute(QUERIES["upload_digests"], {"space": space}).fetchone():
            retire_builds(connection, space, keep=0)  # no next build is due, and the termbase needs the active one
        elif was_building:
            jobs.add_job(connection, space)
    clear_if_stale(database, space)


def delete_project(database: Database, name: str) -> None:
    """Its termbase and every space that uses it, with all that they hold. Their tokens are revoked."""
    name = name.replace("\0", " ")  # which Postgres would refuse, and no name has
    with database.change(BUILDS_LOCK) as connection:
        for lock in ("projects", lock_of(name)):
            connection.execute(QUERIES["lock"], {"name": lock})
        spaces = [space for (space,) in connection.execute(QUERIES["spaces_of_project"], {"project": name})]
        if not spaces:
            raise NotFoundError(f"no project is named {name[:63]!r}")
        project = {"project": name, "spaces": spaces}
        connection.execute(QUERIES["hold_project_spaces"], project)
        connection.execute(QUERIES["deactivate_spaces"], project)
        delete_builds(connection, [id_ for (id_,) in connection.execute(QUERIES["builds_of_spaces"], project)])
        connection.execute(QUERIES["delete_project"], project)
    for space in spaces:
        clear_if_stale(database, space)
