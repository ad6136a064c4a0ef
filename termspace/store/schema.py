"""Bring a database to the schema that this release uses."""

from importlib.resources import files

import psycopg

from termspace.errors import InvalidInputError
from termspace.store.queries import QUERIES

_MIGRATIONS = files("termspace.sql") / "migrations"
_REVISIONS = sorted(file.name[:4] for file in (_MIGRATIONS / "versions").iterdir() if file.name.endswith(".py"))


def migrate(dsn: str) -> str:
    """Returns the name of the schema that holds pgvector."""
    with psycopg.connect(dsn, autocommit=True) as connection:
        if _revision(connection) != _REVISIONS[-1]:
            with connection.transaction():
                connection.execute(QUERIES["lock"], {"name": "schema"})
                _upgrade(dsn)
        return _pgvector_schema(connection)


def _revision(connection: psycopg.Connection) -> str | None:
    try:
        [(revision,)] = connection.execute("SELECT version_num FROM termspace_version").fetchall()
    except psycopg.errors.UndefinedTable:
        return None
    if revision not in _REVISIONS:
        raise InvalidInputError(
            f"the database is newer than this Termspace (schema {revision}, not {_REVISIONS[-1]}); upgrade Termspace"
        )
    return str(revision)


def _pgvector_schema(connection: psycopg.Connection) -> str:
    if found := connection.execute(QUERIES["find_pgvector"]).fetchone():
        return str(found[0])
    try:
        connection.execute("CREATE EXTENSION vector")
    except (psycopg.errors.InsufficientPrivilege, psycopg.NotSupportedError):
        raise InvalidInputError(
            f"the database '{connection.info.dbname}' lacks pgvector; "
            "an administrator must install it and run: CREATE EXTENSION vector;"
        ) from None
    return _pgvector_schema(connection)


def _upgrade(dsn: str) -> None:
    import sqlalchemy
    from alembic import command
    from alembic.config import Config

    with psycopg.connect(dsn) as connection:
        connection.execute(QUERIES["extend_search_path"], {"schema": _pgvector_schema(connection)})
        connection.commit()
        role, config = connection.info.user, Config()
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        try:
            with sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: connection).begin() as bound:
                config.attributes["connection"] = bound
                command.upgrade(config, "head")
        except sqlalchemy.exc.DBAPIError as error:
            if isinstance(error.orig, psycopg.errors.InsufficientPrivilege):
                raise InvalidInputError(
                    f"the role '{role}' may not create Termspace's tables; "
                    f'an administrator must run: GRANT CREATE ON SCHEMA public TO "{role}";'
                ) from None
            raise error.orig or error from None
