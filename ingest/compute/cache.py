"""Finished work on disk, keyed by what it was made from: how a build resumes and how workers share data."""

import os
import pickle
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, Generic, TypeVar

from ingest.compute.fingerprints import code_digest, digest

T = TypeVar("T")

_END = b"end of slot"
_KEPT_UNUSED = timedelta(days=30)


@dataclass(frozen=True, repr=False)
class Slot(Generic[T]):
    """The place of one value. It is small, so tasks pass slots instead of data."""

    path: Path

    def __repr__(self) -> str:
        return self.path.name

    @property
    def filled(self) -> bool:
        """A file that was cut short, as by a crash or a full disk, lacks its end and counts as none."""
        try:
            os.utime(self.path)  # marks it as in use
            with self.path.open("rb") as file:
                file.seek(max(0, self.path.stat().st_size - len(_END)))
                return file.read() == _END
        except FileNotFoundError:
            return False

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
                file.write(_END)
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

    def slot(self, module: str, stage: str, *inputs: object) -> Slot[Any]:
        """The code of `module`, with all that it imports, and the `repr` of the inputs must settle the value.

        A slot's `repr` stands for its own code and inputs, so it can be an input in turn.
        """
        key = digest(repr((code_digest(module), inputs)).encode())
        return Slot(self.folder / f"{stage}-{key}")

    def forget_unused(self) -> None:
        oldest = time.time() - _KEPT_UNUSED.total_seconds()
        for path in self.folder.glob(f"*-{'[0-9a-f]' * 32}"):
            if path.stat().st_mtime < oldest:
                path.unlink(missing_ok=True)
