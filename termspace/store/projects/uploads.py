"""Uploaded documents. They are kept in Postgres, so that a dump stays a whole backup."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

from psycopg import Connection

from termspace.errors import InvalidInputError
from termspace.store.builds.summary import FileReport
from termspace.store.database import Database
from termspace.store.projects.listing import holding_space
from termspace.store.queries import QUERIES

MB = 10**6
MOST_FILE_BYTES = 200 * MB
MOST_SPACE_BYTES = 2000 * MB
MOST_FILES = 5000

_ENDING = re.compile(r"(\.\w{1,8})?(\.(gz|bz2|xz))?$", re.IGNORECASE | re.ASCII)


class Upload(NamedTuple):
    name: str
    digest: str
    size: int
    uploaded_at: datetime
    words: int | None
    """None until a job has read it."""
    problem: str


class Added(NamedTuple):
    new: list[str]
    unchanged: list[str]


def ending_of(name: str) -> str:
    """What tells a file's format: `.jsonl.xz`."""
    return found[0] if (found := _ENDING.search(name)) else ""


def read_uploads(database: Database, space: str, after: str = "") -> list[Upload]:
    """By name."""
    with holding_space(database, space) as connection:
        return _uploads(connection, space, after)


def upload_data(database: Database, space: str, upload: Upload) -> bytes | None:
    """None if it has been deleted meanwhile."""
    rows = database.rows("upload_data", space=space, name=upload.name, digest=upload.digest)
    return bytes(rows[0][0]) if rows else None


def add_uploads(database: Database, space: str, files: Iterable[tuple[str, bytes]]) -> Added:
    """All or none. A file never replaces another: it gets a number."""
    added = Added([], [])
    with holding_space(database, space) as connection:
        present = _uploads(connection, space)
        digests = {upload.name: upload.digest for upload in present}
        total = sum(upload.size for upload in present)
        for wanted, data in files:
            digest = hashlib.sha256(data).hexdigest()
            name = next(name for name in _names(wanted) if digests.get(name, digest) == digest)
            if name in digests:
                added.unchanged.append(name)
                continue
            digests[name] = digest
            total += len(data)
            if len(digests) > MOST_FILES or total > MOST_SPACE_BYTES:
                raise InvalidInputError(
                    f"a space may have {MOST_FILES:,} files of {MOST_SPACE_BYTES // MB:,} MB in all; remove some"
                )
            row = {"space": space, "name": name, "digest": digest, "size": len(data), "data": data}
            connection.execute(QUERIES["add_upload"], row)
            added.new.append(name)
        if added.new:
            connection.execute(QUERIES["revise_space"], {"space": space})
    return added


def report_uploads(database: Database, space: str, reports: Iterable[tuple[Upload, FileReport]]) -> None:
    rows = (
        {"space": space, "name": upload.name, "digest": upload.digest, "words": report.words, "problem": report.problem}
        for upload, report in reports
    )
    with holding_space(database, space) as connection:
        connection.cursor().executemany(QUERIES["report_upload"], rows)


def add_part(database: Database, space: str, upload: str, start: int, data: bytes) -> None:
    """Any but the last part of a file. Those of a file that is never finished go after an hour."""
    with holding_space(database, space) as connection:
        connection.execute(QUERIES["forget_old_upload_parts"])
        part = {"space": space, "upload": upload, "start": start, "data": data}
        [(before, unfinished)] = connection.execute(QUERIES["upload_parts_held"], part)
        _check_order(before, start)
        if unfinished + len(data) > MOST_SPACE_BYTES:
            raise InvalidInputError("too many uploads are unfinished; finish them, or try again in an hour")
        connection.execute(QUERIES["add_upload_part"], part)


@contextmanager
def earlier_parts(database: Database, space: str, upload: str, start: int) -> Iterator[bytes]:
    """All that came before `start`. They are dropped once they have been used."""
    with holding_space(database, space) as connection:
        parts = connection.execute(
            QUERIES["upload_parts"], {"space": space, "upload": upload, "start": start}, binary=True
        )
        data = b"".join(part for (part,) in parts)
    _check_order(len(data), start)
    yield data
    database.rows("delete_upload_parts", space=space, upload=upload)


def _check_order(received: int, start: int) -> None:
    if received != start:
        raise InvalidInputError(
            f"a part begins at byte {start:,}, but {received:,} came before it; send the file again"
        )


def _uploads(connection: Connection[Any], space: str, after: str = "") -> list[Upload]:
    return list(map(Upload._make, connection.execute(QUERIES["uploads"], {"space": space, "after": after})))


def _names(name: str) -> Iterator[str]:
    ending = ending_of(name)
    yield name
    yield from (f"{name.removesuffix(ending)} ({number}){ending}" for number in count(2))
