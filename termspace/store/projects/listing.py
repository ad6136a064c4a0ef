"""Projects: a termbase, with a space of uploaded documents for each of its languages."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from psycopg import Connection

from termspace.base.spaces import name_from
from termspace.base.text import normalise
from termspace.errors import InvalidInputError, NotFoundError
from termspace.store.database import Database
from termspace.store.queries import QUERIES

MOST_LANGUAGES = 12


class Options(NamedTuple):
    vocabulary_size: int = 10_000
    encoder: bool = False


class ProjectSpace(NamedTuple):
    name: str
    project: str
    language: str
    files: int
    outdated: bool
    """Whether its documents or options have changed since its active build."""


class Project(NamedTuple):
    name: str
    title: str
    options: Options
    spaces: Sequence[ProjectSpace]


def read_projects(database: Database) -> dict[str, Project]:
    """By name, the oldest first."""
    with database.connection() as connection:
        return _projects(connection)


def save_project(database: Database, name: str, title: str, languages: Sequence[str], options: Options | None) -> str:
    """Without a name it is a new one. Returns the name."""
    with database.change("projects") as connection:
        projects = _projects(connection)
        if name and name not in projects:
            raise NotFoundError(f"no project is named {name[:63]!r}")
        if any(normalise(other.title) == normalise(title) and other.name != name for other in projects.values()):
            raise InvalidInputError(f"a project is called '{title}' already; choose another title")
        used = {used for (used,) in connection.execute(QUERIES["names_in_use"])}
        before = projects.get(name) or Project(_unused(name_from(title), used), title, Options(), ())

        project = {"name": before.name, "title": title or before.title, **(options or before.options)._asdict()}
        connection.execute(QUERIES["save_project"], project)
        if options and options != before.options:
            connection.execute(QUERIES["revise_project"], {"project": before.name})
        _add_spaces(connection, before, languages, used)
    return before.name


@contextmanager
def holding_space(database: Database, space: str) -> Iterator[Connection[Any]]:
    """A transaction for which others who change the space's uploads or jobs wait."""
    with database.connection() as connection, connection.transaction():
        hold_space(connection, space)
        yield connection


def hold_space(connection: Connection[Any], space: str) -> None:
    if "\0" in space or not connection.execute(QUERIES["hold_project_space"], {"space": space}).fetchone():
        raise NotFoundError(f"no project has a space of uploaded documents named {space[:63]!r}")


def _projects(connection: Connection[Any]) -> dict[str, Project]:
    spaces = list(map(ProjectSpace._make, connection.execute(QUERIES["project_spaces"])))
    return {
        name: Project(name, title, Options(*options), [space for space in spaces if space.project == name])
        for name, title, *options in connection.execute(QUERIES["projects"])
    }


def _add_spaces(connection: Connection[Any], project: Project, languages: Sequence[str], used: Collection[str]) -> None:
    present = {space.language for space in project.spaces}
    if not 0 < len(present.union(languages)) <= MOST_LANGUAGES:
        raise InvalidInputError(f"a project has 1 to {MOST_LANGUAGES} languages")
    for language in dict.fromkeys(languages):
        if language not in present:
            row = {"space": _unused(f"{project.name}-{language}", used), "project": project.name, "language": language}
            connection.execute(QUERIES["add_space"], row)
            connection.execute(QUERIES["add_project_space"], row)


def _unused(name: str, used: Collection[str]) -> str:
    """So that a project never takes over another's space, termbase or tokens."""
    if name not in used:
        return name
    return next(numbered for number in count(2) if (numbered := f"{name}-{number}") not in used)
