"""Load many rows at once."""

from collections.abc import Iterable, Sequence
from typing import Any

from psycopg import Connection
from psycopg.sql import SQL, Identifier


def copy_rows(connection: Connection[Any], table: str, types: str, rows: Iterable[Sequence[Any]]) -> None:
    """`types` names the types of all the table's columns, with spaces between."""
    with connection.cursor().copy(SQL("COPY {} FROM STDIN (FORMAT BINARY)").format(Identifier(table))) as copy:
        copy.set_types(types.split())
        for row in rows:
            copy.write_row(row)
