"""Connections, with the driver's errors translated in one place."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self

import psycopg
from pgvector.psycopg import register_vector
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import ConnectionPool

from termspace.base.deadline import deadline
from termspace.base.home import home
from termspace.errors import DeadlineError, DiskFullError, InvalidInputError, TermspaceError, UnavailableError
from termspace.store.embedded.server import EmbeddedServer
from termspace.store.queries import QUERIES
from termspace.store.schema import migrate

_CONNECTIONS = 8
_SECONDS_TO_CONNECT = 5


class Database:
    """The server at `dsn` or TERMSPACE_DSN, or else the embedded one. Opening it applies any migrations."""

    def __init__(self, dsn: str | None = None) -> None:
        dsn = dsn or os.environ.get("TERMSPACE_DSN")
        self._embedded: EmbeddedServer | None = None
        with ExitStack() as opened, _translated():
            if not dsn:
                self._embedded = EmbeddedServer(home())
                opened.callback(self._embedded.leave)
                self._embedded.start()
                dsn = self._embedded.dsn
            self.dsn = _with_defaults(dsn)
            self._pgvector_schema = migrate(self.dsn)
            self._pool = ConnectionPool(
                self.dsn,
                min_size=1,
                max_size=_CONNECTIONS,
                kwargs={"autocommit": True},
                configure=self._configure,
                check=ConnectionPool.check_connection,
                timeout=_SECONDS_TO_CONNECT,
                open=True,
            )
            opened.callback(self._pool.close)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @contextmanager
    def connection(self) -> Iterator[psycopg.Connection[Any]]:
        with _translated(self._embedded), self._pool.connection() as connection:
            until = deadline.get()
            milliseconds = 0 if until is None else max(1, int((until - time.monotonic()) * 1000))
            connection.execute(QUERIES["limit_time"], {"milliseconds": milliseconds})
            yield connection

    @contextmanager
    def session(self) -> Iterator[psycopg.Connection[Any]]:
        """A connection outside the pool, for what lasts as long as it does."""
        with _translated(self._embedded), psycopg.connect(self.dsn, autocommit=True) as connection:
            yield connection

    @contextmanager
    def change(self, lock: str, *, termbase: str = "") -> Iterator[psycopg.Connection[Any]]:
        """A transaction that waits for others with the same `lock`, and that running services hear of.

        Name the `termbase` where nothing else changes, and they keep the answers that do not depend on it.
        """
        with self.connection() as connection, connection.transaction():
            connection.execute(QUERIES["lock"], {"name": lock})
            yield connection
            connection.execute(QUERIES["announce_change"], {"termbase": termbase})

    def rows(self, query: str, /, **parameters: Any) -> list[Any]:
        with self.connection() as connection:
            cursor = connection.execute(QUERIES[query], parameters, binary=True)
            return cursor.fetchall() if cursor.description else []

    def changes(self, seconds: float) -> Iterator[set[str]]:
        """Yields the `termbase` of each `change`, and an empty set every so often while the server lives.

        The empty name stands for any other change, and also comes first.
        """
        if self._embedded:
            self._embedded.start()
        with self.session() as connection:
            connection.execute(QUERIES["listen"])
            self._pool.drain()  # after a restart, all of its connections are dead
            yield {""}
            while True:
                yield {notice.payload for notice in connection.notifies(timeout=seconds, stop_after=1)}
                connection.execute("")

    def has_room(self) -> bool:
        """Another server's disk cannot be seen, but it can be tried."""
        if self._embedded:
            return not self._embedded.reserve.disk_is_full
        try:
            with self.connection() as connection, connection.transaction():
                connection.execute(QUERIES["use_some_disk"], prepare=False)
        except DiskFullError:
            return False
        return True

    @contextmanager
    def using_reserve(self) -> Iterator[bool]:
        """For work that frees room, but needs some first. Says whether the embedded server has had to give it some."""
        if not (self._embedded and self._embedded.reserve.disk_is_tight):
            yield False
            return
        self._embedded.reserve.release_to_prune()
        yield True
        self._embedded.reserve.fill()

    def _configure(self, connection: psycopg.Connection[Any]) -> None:
        connection.execute(QUERIES["extend_search_path"], {"schema": self._pgvector_schema})
        register_vector(connection)


def _with_defaults(dsn: str) -> str:
    try:
        given = conninfo_to_dict(dsn)
    except psycopg.ProgrammingError:  # its message would quote the password
        raise InvalidInputError("TERMSPACE_DSN is malformed; write postgresql://USER:PASSWORD@HOST/DATABASE") from None
    defaults: dict[str, str | int] = {
        "connect_timeout": _SECONDS_TO_CONNECT,
        "tcp_user_timeout": 10_000,
        "client_encoding": "UTF8",
    }
    return make_conninfo(dsn, **{key: value for key, value in defaults.items() if key not in given})


@contextmanager
def _translated(server: EmbeddedServer | None = None) -> Iterator[None]:
    try:
        yield
    except psycopg.errors.QueryCanceled:
        raise DeadlineError("the deadline passed, and the database's work was cancelled") from None
    except psycopg.errors.DiskFull:
        raise DiskFullError() from None
    except psycopg.OperationalError as error:
        if server and server.reserve.disk_is_full:  # Postgres stops when it cannot write its log
            raise DiskFullError() from None
        raise UnavailableError(f"the database cannot be reached: {str(error).splitlines()[0]}") from None
    except psycopg.errors.InsufficientPrivilege as error:
        raise TermspaceError(f"the database refuses: {error.diag.message_primary}; ask its administrator") from None
