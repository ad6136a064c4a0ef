"""Store each part of a build once, however many builds have it."""

import hashlib
import pickle
from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace
from typing import Any

from psycopg import Connection

from termspace.store.copying import copy_rows
from termspace.store.queries import QUERIES


def add_part(connection: Connection[Any], contents: object, write: Callable[[int], None]) -> int:
    """`write` stores the contents under the new part's number. It is not called where a part has them already."""
    named = {"digest": _digest(contents)}
    if known := connection.execute(QUERIES["find_part"], named).fetchone():
        return int(known[0])
    [(part,)] = connection.execute(QUERIES["add_part"], named)
    write(part)
    return int(part)


def add_rows(connection: Connection[Any], table: str, types: str, rows: Iterable[Sequence[Any]]) -> int:
    """`types` and `rows` leave out the table's first column, which is the part."""
    listed = list(rows)

    def write(part: int) -> None:
        copy_rows(connection, table, f"int4 {types}", ((part, *row) for row in listed))

    return add_part(connection, (table, listed), write)


def _digest(contents: object) -> bytes:
    digest = hashlib.sha256()
    pickler = pickle.Pickler(SimpleNamespace(write=digest.update), protocol=5)
    pickler.fast = True  # so that it does not matter which equal values are one object
    pickler.dump(contents)
    return digest.digest()
