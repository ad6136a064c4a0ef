"""Finished work on disk, keyed by what it was made from: how a build resumes and how workers share data."""

import hashlib
import os
import pickle
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_RELEASE = version("termspace")
_KEPT_UNUSED = timedelta(days=30)


@dataclass(frozen=True, repr=False)
class Slot(Generic[T]):
    """The place of one value. It is small, so tasks pass slots instead of data."""

    path: Path

    def __repr__(self) -> str:
        return self.path.name

    @property
    def filled(self) -> bool:
        try:
            os.utime(self.path)  # marks it as in use
        except FileNotFoundError:
            return False
        return True

    def load(self) -> T:
        with self.path.open("rb") as file:
            value: T = pickle.load(file)
        return value

    def save(self, value: T) -> None:
        """The slot holds all of the value or nothing, whenever the process dies."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(f"draft-{uuid.uuid4().hex}")
        try:
            with draft.open("wb") as file:
                pickle.dump(value, file, protocol=5)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def get(self, compute: Callable[[], T]) -> T:
        if self.filled:
            return self.load()
        value = compute()
        self.save(value)
        return value


@dataclass(frozen=True)
class Cache:
    folder: Path

    def slot(self, stage: str, *inputs: object) -> Slot[Any]:
        """The `repr` of the inputs must settle the value. That of a slot stands for its own inputs."""
        return Slot(self.folder / f"{stage}-{digest(repr((_RELEASE, inputs)).encode())}")

    def forget_unused(self) -> None:
        oldest = time.time() - _KEPT_UNUSED.total_seconds()
        for path in self.folder.glob(f"*-{'[0-9a-f]' * 32}"):
            if path.stat().st_mtime < oldest:
                path.unlink(missing_ok=True)


def digest(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
