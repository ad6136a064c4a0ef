"""A build's cache holds the text of its documents, so it goes when one of them is removed."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from termspace.base.home import caches
from termspace.store.database import Database
from termspace.store.projects.uploads import Upload

_CONTENTS = "uploads.txt"
"""In a cache's folder: the digests of the uploads whose text may be in it."""


def cache_folder(space: str) -> Path:
    return caches() / space


def prepare_cache(space: str, uploads: Iterable[Upload]) -> None:
    """For a job that is about to read these."""
    digests = {upload.digest for upload in uploads}
    with _turn():
        _clear_unless_within(space, digests)
        cache_folder(space).mkdir(exist_ok=True)
        (cache_folder(space) / _CONTENTS).write_text("\n".join(digests))


def clear_if_stale(database: Database, space: str) -> None:
    """The cache on this machine."""
    if cache_folder(space).exists():
        with _turn():
            _clear_unless_within(space, {digest for (digest,) in database.rows("upload_digests", space=space)})


def clear_stale_caches(database: Database) -> None:
    """For a worker, whose machine may be another than that on which a document was removed."""
    for contents in list(caches().glob(f"*/{_CONTENTS}")):
        clear_if_stale(database, contents.parent.name)


def _clear_unless_within(space: str, digests: set[str]) -> None:
    contents = cache_folder(space) / _CONTENTS
    if not (contents.exists() and digests.issuperset(contents.read_text().split())):
        shutil.rmtree(cache_folder(space), ignore_errors=True)


def _turn() -> FileLock:
    return FileLock(caches().with_suffix(".lock"))
