"""Hold large arrays in mapped files, which the service's processes share and the system may page out."""

import os
import weakref
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import joblib
from filelock import FileLock

from termspace.store.database import Database

T = TypeVar("T")

SHARED_FOLDER = "TERMSPACE_SHARED_FOLDER"
"""The supervisor names it to its workers."""

_in_use = weakref.WeakValueDictionary[tuple[str, str], Any]()


def mapped(database: Database, name: str, load: Callable[[], T]) -> T:
    """`name` must stand for the value in the database. Builds that ask under one name get one value."""
    value: T | None = _in_use.get((database.dsn, name))
    if value is None:
        value = _in_use[database.dsn, name] = _from_a_file(name, load)
    return value


def _from_a_file(name: str, load: Callable[[], T]) -> T:
    try:
        if shared := os.environ.get(SHARED_FOLDER):
            return _map(Path(shared, name), load)
        with TemporaryDirectory() as folder:  # a mapping outlives its file, so a killed service leaves nothing
            return _map(Path(folder, name), load)
    except OSError:  # questions are answered on a full disk too
        return load()


def _map(path: Path, load: Callable[[], T]) -> T:
    with FileLock(f"{path}.lock"):
        if not path.exists():
            draft = path.with_suffix(".draft")
            try:
                joblib.dump(load(), draft)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        value: T = joblib.load(path, mmap_mode="c")
    weakref.finalize(value, path.unlink, missing_ok=True)
    return value
