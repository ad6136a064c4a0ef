"""Delete rows and shrink their tables, where there may be next to no room to do it in."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from psycopg import Connection
from psycopg.errors import DiskFull, LockNotAvailable
from psycopg.sql import SQL, Composable, Identifier

from termspace.store.queries import QUERIES

_BYTES_AT_ONCE = 4 * 2**20
_PAGES_AT_ONCE = 512
_LOG_BETWEEN_CHECKPOINTS = 12 * 2**20
_QUICK_TO_REWRITE = 2**30


class Reclaimer:
    """Postgres logs each page that it deletes from, and again when it first reads the page afterwards.

    So freeing a gigabyte takes another first. On a `tight` disk the work goes a little at a time, with checkpoints
    between, which let the log's room be used again. That takes a superuser, as on the embedded server.
    """

    def __init__(self, connection: Connection[Any], *, tight: bool) -> None:
        self._connection = connection
        self._tight = tight

    def delete(self, name: str, condition: Composable) -> None:
        """With the rows that depend on them."""
        table = Identifier(name)
        if not self._tight:
            self._connection.execute(SQL("DELETE FROM {} WHERE {}").format(table, condition))
            return
        self._read_through(name)
        for child, column, key in self._ask("dependent_tables", table=name):
            parts = (Identifier(column), Identifier(key), table, condition)
            self.delete(child, SQL("{} IN (SELECT {} FROM {} WHERE {})").format(*parts))
        found = self._connection.execute(QUERIES["row_places"].format(table=table, condition=condition))
        places = [place for (place,) in found]
        step = max(1, ceil(len(places) * _BYTES_AT_ONCE / self._size(name)))
        for start in range(0, len(places), step):
            self._connection.execute(QUERIES["delete_rows"].format(table=table), [places[start : start + step]])
            self._reuse_log()

    def give_back(self, roots: Iterable[str], *, urgent: bool) -> None:
        """Only a rewritten table shrinks on disk. Smallest first, since each makes room for the next one's copy.

        Readers wait for a rewrite, so a long one must be `urgent`. Any other table keeps its room for later builds.
        """
        names = {name for root in roots for name in self._family(root)}
        for size, name in sorted((self._size(name), name) for name in names):
            if self._tight:
                self._read_through(name)
            [(indexed,)] = self._ask("has_vector_index", table=name)
            quick = size <= _QUICK_TO_REWRITE and not indexed
            rewritten = (quick or urgent) and self._vacuum("rewrite_table", name)
            if not rewritten:
                self._vacuum("vacuum_table", name)
        if self._tight:
            self._connection.execute("CHECKPOINT")

    def _vacuum(self, query: str, name: str) -> bool:
        """A table that a build is writing is passed over, since readers would queue behind our wait."""
        self._connection.execute("SET lock_timeout = '2s'")
        try:
            self._connection.execute(QUERIES[query].format(table=Identifier(name)))
        except (DiskFull, LockNotAvailable):
            return False
        finally:
            if not self._connection.broken:
                self._connection.execute("RESET lock_timeout")
        return True

    def _read_through(self, name: str) -> None:
        for schema, relation, pages in self._ask("table_pages", table=name):
            query = QUERIES["read_pages"].format(table=Identifier(schema, relation))
            for first in range(0, pages, _PAGES_AT_ONCE):
                self._connection.execute(query, [f"({first},0)", f"({first + _PAGES_AT_ONCE},0)"])
                self._reuse_log()

    def _reuse_log(self) -> None:
        [(logged,)] = self._ask("log_since_checkpoint")
        if logged > _LOG_BETWEEN_CHECKPOINTS:
            self._connection.execute("CHECKPOINT")

    def _family(self, name: str) -> Iterator[str]:
        yield name
        for child, _, _ in self._ask("dependent_tables", table=name):
            yield from self._family(child)

    def _size(self, name: str) -> int:
        [(size,)] = self._ask("table_size", table=name)
        return int(size)

    def _ask(self, query: str, **parameters: str) -> list[Any]:
        return self._connection.execute(QUERIES[query], parameters).fetchall()
